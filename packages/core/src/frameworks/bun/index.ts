import type { Framework } from '../framework.js';
import { suites } from './suites.js';

export const bun: Framework = {
  name: 'Bun',
  languages: ['TypeScript'],
  runner: {
    name: 'bun',
    reads:
      'Imports of `bun:test`; the scripts that run `bun test`; `root`, `preload` and the ignored paths of `bunfig.toml`',
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
};
