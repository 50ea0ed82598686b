import type { Framework } from '../framework.js';
import { suites } from './suites.js';

export const playwright: Framework = {
  name: 'Playwright',
  languages: ['TypeScript'],
  runner: {
    name: 'playwright',
    reads: '`projects` and their `dependencies`, `testDir`, `testMatch`, `testIgnore`, global set-up',
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
};
