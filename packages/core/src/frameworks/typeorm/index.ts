// TypeORM, on its own and in Nest.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import { foreignName } from '../containers/values.js';
import type { Framework } from '../framework.js';
import { readBuilders } from './builders.js';
import { readEntities, readEntitySchema } from './entities.js';
import { readMigration } from './migrations.js';
import { MIGRATION_METHODS, TYPEORM } from './names.js';
import { readQuery } from './queries.js';

function read(file: FrameworkFile): void {
  readEntities(file);
  readBuilders(file);
  for (const call of file.calls) {
    if (call.name === 'EntitySchema' && foreignName(call.target, TYPEORM)) readEntitySchema(file, call);
    else if (MIGRATION_METHODS.includes(call.name)) readMigration(file, call);
    else readQuery(file, call);
  }
}

/** Migrations and subscribers are left out, since TypeORM does run those unseen. */
function isInert({ kind, module, name }: Receiver): boolean {
  if (!TYPEORM.test(module)) return false;
  if (kind === 'base') return /^(BaseEntity|\w*Repository)$/.test(name);
  if (kind === 'decorator') return /^(Inject\w+|EntityRepository)$/.test(name);
  return /(^|\.)(get\w*Repository\w*|forFeature|transaction|create|createQueryBuilder|Brackets|Raw)$/.test(name);
}

export const typeOrm: Framework = {
  name: 'TypeORM',
  readsData:
    'Entities with their columns, relations and cascades; repositories, entity managers, active records, the query builder and migrations. Names follow the default strategy, or the snake-case one if `typeorm-naming-strategies` is installed.',
  languages: ['TypeScript'],
  imports: TYPEORM,
  dependencies: ['typeorm', '@nestjs/typeorm'],
  read,
  isInert,
  hooks: { TypeScript: async () => (await import('./hooks.js')).hooks },
};
