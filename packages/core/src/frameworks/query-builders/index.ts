// SQL in strings, and the clauses that all query builders share: `from`, `join`, `createTable`.
// The plug-ins of the single builders build on this folder.

import type { Framework } from '../framework.js';

export const queryBuilders: Framework = {
  name: 'SQL and query builders',
  readsData:
    "SQL in strings, and migrations of node-pg-migrate and `queryInterface`. A table's name that is a function's parameter is found at the callers.",
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./hooks.js')).hooks },
};
