// The models and queries of SQLAlchemy, with Flask-SQLAlchemy and SQLModel.

import type { Framework } from '../framework.js';

export const sqlAlchemy: Framework = {
  name: 'SQLAlchemy',
  languages: ['Python'],
  hooks: { Python: async () => (await import('./hooks.js')).hooks },
};
