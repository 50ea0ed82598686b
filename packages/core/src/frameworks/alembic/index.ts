// Alembic's migrations: `op.*`, and the same within `batch_alter_table`.

import type { Framework } from '../framework.js';
import { readOperations } from './operations.js';

export const alembic: Framework = {
  name: 'Alembic',
  readsData: 'The operations of `op` and `batch_alter_table`, down to the column, with the foreign keys that cascade.',
  languages: ['Python'],
  loads: /(^|\/)(alembic\w*\/|versions\/|env\.py$)/,
  imports: /^alembic\b/,
  read: readOperations,
};
