// Prisma's schema files, and the calls of its client.

import { NO_SEMANTICS } from '../../model/semantics.js';
import type { Framework } from '../framework.js';
import { resolveClient } from './generated.js';
import { readModels } from './models.js';

export const prisma: Framework = {
  name: 'Prisma',
  readsData:
    'Models, fields, relations, cascades and indexes of the schema. The fields that each call selects, filters, sorts and writes, in nested arguments too. Types and enums of the generated client count as uses of the schema.',
  languages: ['TypeScript', 'Prisma'],
  loads: /(^|\/)prisma\/seed/,
  read: readModels,
  resolve: resolveClient,
  formats: [
    {
      name: 'Prisma',
      depth: 'data',
      extensions: ['.prisma'],
      definesTables: true,
      semantics: NO_SEMANTICS,
      load: async () => (await import('./schema.js')).extractPrisma,
    },
  ],
  hooks: { TypeScript: async () => (await import('./client.js')).hooks },
};
