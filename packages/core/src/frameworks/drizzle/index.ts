// Drizzle's table definitions, its builders and its relational queries.

import type { Framework } from '../framework.js';
import { readModels } from './models.js';

export const drizzle: Framework = {
  name: 'Drizzle',
  readsData:
    'Tables with their columns, keys, cascades and indexes. Each `users.email`, the keys of `values` and `set`, and relational queries.',
  languages: ['TypeScript'],
  read: readModels,
  // What a definition is given runs for those who use the table.
  isInert: ({ kind, module }) => kind === 'argument' && module.startsWith('drizzle-orm'),
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
