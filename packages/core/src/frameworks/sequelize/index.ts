// Sequelize, on its own and with the decorators of sequelize-typescript.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { ASSOCIATION, readAssociation } from './associations.js';
import { readClasses } from './classes.js';
import { readDefinition } from './definitions.js';
import { readQuery } from './queries.js';
import type { Reading } from './reading.js';
import { declareScopes, opened } from './scopes.js';
import { defaultsHooks } from './settings.js';
import { sourceOf } from './source.js';
import { classOf, SEQUELIZE, subjectsOf } from './subjects.js';

const ADDS_HOOK = /^(addHook|(before|after)(Bulk)?(Validate|Create|Update|Save|Destroy|Restore|Upsert|Find))$/;

/** Whoever uses the model may run the hook. One that is written inline has no symbol to say that of. */
function readHook({ file, subjects }: Reading, call: Call): void {
  const [type] = subjects.of(call.receiver).map(classOf);
  const hook = call.args.at(-1);
  if (!type || !hook || (hook.kind === 'function' && hook.isInline)) return;
  const code = file.codeIn(hook);
  for (const symbol of code)
    file.use({ path: type.path, from: type.symbol, line: call.line }, symbol, { isCall: true });
  if (code.length > 0) file.explain(call);
}

function read(file: FrameworkFile): void {
  const reading: Reading = { file, source: sourceOf(file), subjects: subjectsOf(file) };
  readClasses(reading);
  const declared = file.calls.flatMap((call) =>
    call.name === 'define' || call.name === 'init' ? (readDefinition(reading, call) ?? []) : [],
  );
  const own = declared.length === 1 ? declared[0] : undefined;
  for (const call of file.calls) {
    const { name } = call;
    if (ASSOCIATION.test(name)) readAssociation(reading, call, own);
    else if (ADDS_HOOK.test(name)) readHook(reading, call);
    else if (name !== 'addScope') readQuery(reading, call, own ? { on: { model: own } } : undefined);
    else
      for (const subject of reading.subjects.of(call.receiver))
        declareScopes(reading, call, subject, opened(reading, call.args[1]));
  }
}

export const sequelize: Framework = {
  name: 'Sequelize',
  readsData:
    "Models from `define`, `init` and decorators, with associations and scopes. Queries on models and rows, also through a base class's own methods, and the columns of `queryInterface` migrations.",
  languages: ['TypeScript'],
  imports: SEQUELIZE,
  dependencies: ['sequelize', 'sequelize-typescript', '@sequelize/core'],
  read,
  isInert: ({ kind, module }) => kind === 'base' && SEQUELIZE.test(module),
  hooks: { TypeScript: async () => defaultsHooks },
};
