// Drizzle's table definitions, its builders and its relational queries.

import type { Framework } from '../framework.js';

export const drizzle: Framework = {
  name: 'Drizzle',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
