import type { Language } from '../../model/language.js';
import { NO_SEMANTICS } from '../../model/semantics.js';

export const SCHEMA_LANGUAGES: readonly Language[] = [
  {
    name: 'SQL',
    depth: 'data',
    definesTables: true,
    semantics: NO_SEMANTICS,
    extensions: ['.sql', '.psql', '.pgsql'],
    load: async () => (await import('./file.js')).extractSql,
  },
  {
    name: 'Prisma',
    depth: 'data',
    definesTables: true,
    semantics: NO_SEMANTICS,
    extensions: ['.prisma'],
    load: async () => (await import('../../frameworks/prisma/schema.js')).extractPrisma,
  },
];
