import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const top = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
// An install from git also installs every development dependency.
const TIMEOUT_MS = 20 * 60_000;

export default defineConfig({
  root: top(''),
  resolve: { alias: { '#test': top('test-support') } },
  test: {
    include: ['scripts/install-test/*.test.ts'],
    globalSetup: ['scripts/install-test/outside-tools.ts'],
    setupFiles: ['test-support/isolate.ts'],
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
  },
});
