import type { Framework } from '../framework.js';
import { suites } from './suites.js';

export const cypress: Framework = {
  name: 'Cypress',
  languages: ['TypeScript'],
  runner: {
    name: 'cypress',
    reads: '`specPattern`, `excludeSpecPattern` and `supportFile`, for end-to-end and component tests',
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
};
