import { expect, test } from 'vitest';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

test('it takes the tests that use its fixtures, and a project that others depend on governs them', async () => {
  const { commands, governedBy } = await suiteOf(
    {
      'package.json': manifest({ test: 'vitest' }),
      'playwright.config.ts': `import { defineConfig, devices } from '@playwright/test';
        export default defineConfig({ testDir: './e2e', testIgnore: '*.old.*', globalSetup: require.resolve('./seed'), projects: [
          { name: 'login', testMatch: /login\\.ts/ },
          { name: 'chrome', use: { ...devices['Desktop Chrome'] }, dependencies: ['login'] },
        ] });`,
      'seed.ts': SETUP,
      'e2e/login.ts': "import { test as step } from '@playwright/test'; step('in', () => {});",
      'e2e/fixtures.ts': "export { test } from '@playwright/test';",
    },
    {
      'e2e/[id].spec.ts': "import { test } from './fixtures';",
      'e2e/a.old.spec.ts': "import '@playwright/test';",
      'a.test.ts': '',
    },
  );
  expect(commands).toEqual([
    '.: npx --no -- playwright test /e2e/\\[id\\]\\.spec\\.ts$',
    '.: npx --no -- vitest run a.test.ts',
  ]);
  expect(await governedBy('e2e/login.ts')).toEqual(['e2e/[id].spec.ts', 'e2e/login.ts']);
  expect(await governedBy('seed.ts')).toEqual(['e2e/[id].spec.ts', 'e2e/login.ts']);
});
