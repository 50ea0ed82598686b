import type { Language } from '../../model/language.js';

export const SCHEMA_LANGUAGES: readonly Language[] = [
  {
    name: 'SQL',
    depth: 'data',
    extensions: ['.sql', '.psql', '.pgsql'],
    load: async () => (await import('./file.js')).extractSql,
  },
  {
    name: 'Prisma',
    depth: 'data',
    extensions: ['.prisma'],
    load: async () => (await import('../../frameworks/prisma/schema.js')).extractPrisma,
  },
];
