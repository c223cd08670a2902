import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative addresses let the build work under any sub-path.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app' },
  test: { include: ['{src,conformance,docs}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
});
