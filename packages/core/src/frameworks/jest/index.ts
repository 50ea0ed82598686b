// What Jest has beyond the conventions of all JavaScript runners.

import type { Framework } from '../framework.js';
import { suites } from './suites.js';

export const jest: Framework = {
  name: 'Jest',
  languages: ['TypeScript'],
  // A manual mock stands in for a module without any import naming it.
  governs: (path) => (path.includes('__mocks__/') ? 'package' : undefined),
  runner: {
    name: 'jest',
    reads:
      '`projects`, `preset`, `rootDir`, `roots`, `testMatch`, `testRegex`, the ignored paths, set-up files; react-scripts',
    records: true,
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
  hooks: { TypeScript: async () => ({ directives: /jest-environment/ }) },
};
