import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { readScenario } from './src/scenario/read/index.ts';

/** Nothing from or to another origin, and no code made from text. The editor and the charts write their own styles. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Only in the build: the development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(/<meta charset.*/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`),
};

/**
 * Chromium fetches the tab's icon again at each change of address. Such a fetch, just as a new release is asked for,
 * wakes the old service worker and keeps the new one waiting.
 */
const inlineIcon: Plugin = {
  name: 'inline-icon',
  transformIndexHtml(html) {
    const icon = readFileSync(new URL('./public/icon.svg', import.meta.url), 'base64');
    return html.replace(/(rel="icon" href=")[^"]*/, `$1data:image/svg+xml;base64,${icon}`);
  },
};

/** `file.yaml?scenario` is read at build time, so the first screen does not wait for the parser and the validator. */
const scenarioFiles: Plugin = {
  name: 'scenario-files',
  load(id) {
    if (!id.endsWith('.yaml?scenario')) return;
    const file = id.slice(0, -'?scenario'.length);
    this.addWatchFile(file);
    const { scenario, problems } = readScenario(readFileSync(file, 'utf8'));
    const error = problems.find(({ severity }) => severity === 'error');
    if (error) this.error(`${file}:${error.line}: ${error.message}`);
    return {
      code: `export default ${JSON.stringify(scenario)};`,
      moduleType: 'js',
    };
  },
};

/** Keeps the whole build for use offline. src/ui/offline registers it. */
const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Podfit',
    short_name: 'Podfit',
    theme_color: '#3b5bdb',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  includeManifestIcons: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,woff2}'],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // Other pages under the same path are not Podfit's to answer.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

export default defineConfig({
  // Relative addresses let the build work under any sub-path.
  base: './',
  plugins: [react(), contentSecurityPolicy, inlineIcon, scenarioFiles, offline],
  // V8 compiles the engine's loops better when its scratch arrays stay constants.
  worker: { format: 'es', rolldownOptions: { output: { topLevelVar: false } } },
  build: { outDir: 'dist/app', modulePreload: { polyfill: false } },
  test: { include: ['{src,conformance,docs}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
});
