import { defineConfig } from 'vite';

// The library and the command line, for Node.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/lib',
    // V8 compiles the engine's loops better when its scratch arrays stay constants.
    rolldownOptions: { input: { index: 'src/index.ts', cli: 'src/cli/main.ts' }, output: { topLevelVar: false } },
  },
});
