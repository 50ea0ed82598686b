// Knex's queries: `knex('users').update(…)`.

import type { Framework } from '../framework.js';

export const knex: Framework = {
  name: 'Knex',
  readsData: 'The table of each chain, the columns that its clauses name, and the columns and keys of migrations.',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
