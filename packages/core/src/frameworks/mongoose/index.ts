// Mongoose, on its own and in Nest. A collection is a table, and a path at the top of a schema is a column.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import type { Framework } from '../framework.js';
import { MONGOOSE } from './names.js';
import { readQuery } from './queries.js';
import { readClasses, readFeature, readModel, readSchema } from './schemas.js';

function read(file: FrameworkFile): void {
  readClasses(file);
  for (const call of file.calls) {
    const isOwn = (): boolean => MONGOOSE.test(file.origin(call.value.callee)?.module ?? '');
    if (call.name === 'Schema' && isOwn()) readSchema(file, call);
    else if (call.name === 'model' || call.name === 'discriminator') readModel(file, call);
    else if (call.name.startsWith('forFeature') && isOwn()) readFeature(file, call);
    else readQuery(file, call);
  }
}

/** Hooks, plug-ins and validators are left out, since Mongoose does run those unseen. */
const isInert = ({ kind, module, name }: Receiver): boolean =>
  MONGOOSE.test(module) && (kind === 'base' ? /^(Document|Model)$/ : /^Inject\w+$|createForClass$/).test(name);

export const mongoose: Framework = {
  name: 'Mongoose',
  readsData:
    "Schemas and Nest's schema classes, queries, saved documents, `populate` and `$lookup`. A collection is a table, and a top-level path is a column.",
  languages: ['TypeScript'],
  imports: MONGOOSE,
  dependencies: ['mongoose', '@nestjs/mongoose'],
  read,
  isInert,
  hooks: { TypeScript: async () => (await import('./hooks.js')).hooks },
};
