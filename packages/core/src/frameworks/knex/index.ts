// Knex's queries: `knex('users').update(…)`.

import type { Framework } from '../framework.js';

export const knex: Framework = {
  name: 'Knex',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./queries.js')).hooks },
};
