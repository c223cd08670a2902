import { defineConfig } from '@playwright/test';
import { chooseBrowser } from './e2e/support/browser.ts';

const port = Number(process.env.E2E_PORT ?? 4180);
const baseURL = `http://127.0.0.1:${port}/some/sub/path/`;

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  // Only the offline tests wait for the app to be stored.
  use: { baseURL, serviceWorkers: 'block', viewport: { width: 1440, height: 900 }, ...chooseBrowser() },
  // The production build, under a sub-path. `npm run build:app` makes it.
  webServer: { command: `npx tsx e2e/support/serve.ts ${baseURL}`, url: baseURL },
});
