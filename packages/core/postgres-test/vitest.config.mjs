// `npm test -- --config packages/core/postgres-test/vitest.config.mjs` tests the team store against a real PostgreSQL.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import everyday from '../../../vitest.config.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('../../..', import.meta.url)),
  resolve: everyday.resolve,
  test: {
    server: everyday.test.server,
    include: ['packages/core/postgres-test/*.test.ts'],
    setupFiles: everyday.test.setupFiles,
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
