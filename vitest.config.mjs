import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const TESTS = ['{packages,apps}/*/test/**/*.test.ts', 'scripts/test/*.test.ts'];
const ISOLATED = [
  'packages/core/test/frameworks/plug-ins.test.ts',
  'packages/core/test/analysis/columns.test.ts',
  'packages/core/test/languages/tree.test.ts',
];

export default defineConfig({
  // Tests use the built library, as users do: its workers exist only there.
  resolve: {
    alias: {
      '@cograph/core/internal-browser': here('packages/core/dist/internal-browser.js'),
      '@cograph/core/internal': here('packages/core/dist/internal.js'),
      '@cograph/core': here('packages/core/dist/index.js'),
      '#test': here('test-support'),
    },
  },
  test: {
    server: { deps: { external: [/\/dist\//] } },
    setupFiles: ['test-support/isolate.ts'],
    // Vitest would leave a core to its own process, which has next to nothing to do.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Files share their processes, so that the parsers are loaded and warmed up once. One that mocks a module, or that
    // starts the parsers' runtime in a memory of its own, cannot.
    projects: [
      { extends: true, test: { name: 'shared', include: TESTS, exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
