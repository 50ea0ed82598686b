// `npm test -- --config packages/core/runner-test/vitest.config.mjs` runs real test runners on small projects.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import everyday from '../../../vitest.config.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('../../..', import.meta.url)),
  resolve: everyday.resolve,
  test: {
    server: everyday.test.server,
    include: ['packages/core/runner-test/*.test.ts'],
    setupFiles: ['packages/core/runner-test/isolate.ts'],
    maxWorkers: '100%',
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
