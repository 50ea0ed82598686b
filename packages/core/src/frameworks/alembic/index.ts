import type { Framework } from '../framework.js';

export const alembic: Framework = { name: 'alembic', languages: [] };
