// Kysely's queries: `db.selectFrom('users')`.

import type { Framework } from '../framework.js';

export const kysely: Framework = {
  name: 'Kysely',
  readsData: 'The tables of each chain, the columns that its clauses name, and the columns and keys of migrations.',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
