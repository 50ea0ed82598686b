import type { Framework } from '../framework.js';
import { suites } from './suites.js';

export const nodeTest: Framework = {
  name: "Node's test runner",
  languages: ['TypeScript'],
  runner: {
    name: 'node',
    reads: 'Imports of `node:test`; the patterns, loaders and flags of the scripts that run `node --test`',
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
};
