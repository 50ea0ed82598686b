// SQL in strings, and the clauses that all query builders share: `from`, `join`, `createTable`.
// The plug-ins of the single builders build on this folder.

import type { Framework } from '../framework.js';

export const queryBuilders: Framework = {
  name: 'SQL and query builders',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => (await import('./hooks.js')).hooks },
};
