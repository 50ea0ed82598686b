// Prisma's schema files, and the calls of its client.

import { NO_SEMANTICS } from '../../model/semantics.js';
import type { Framework } from '../framework.js';

export const prisma: Framework = {
  name: 'Prisma',
  languages: ['TypeScript'],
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
