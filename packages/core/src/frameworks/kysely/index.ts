// Kysely's queries: `db.selectFrom('users')`.

import type { Framework } from '../framework.js';

export const kysely: Framework = {
  name: 'Kysely',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
