// The operations of a migration, and the columns that each alters.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse } from '../../model/schema.js';
import { memberOf, type Traced } from '../../model/traced.js';
import { foreignName } from '../django/values.js';
import { appLabelOf } from './classes.js';
import { constrainedBy, type Field, fieldOf, isTrue, optionOf } from './fields.js';
import { appFolderOf, Key, tableOf } from './names.js';

const OPERATION =
  /^((Create|Delete|Rename)Model|(Add|Remove|Alter|Rename)Field|(Add|Remove|Rename)Index(Concurrently)?|(Add|Remove)Constraint|Alter(ModelTable|(Unique|Index)Together))$/;

function fieldsOf(file: FrameworkFile, call: Call): Field[] {
  const pairs =
    call.name === 'CreateModel'
      ? file.items(call.argument('fields', 1)).map((pair) => file.items(pair))
      : [[call.argument('name', 1), call.argument('field', 2)]];
  return pairs.flatMap(([name, value]) => fieldOf(file, file.text(name) ?? '', value) ?? []);
}

function columnsOf(file: FrameworkFile, call: Call): ColumnUse {
  const texts = (name: string, position: number): string[] => file.texts(call.argument(name, position));
  const constrained = (value: Traced): string[] => file.items(value).flatMap((item) => constrainedBy(file, item));
  if (call.name === 'RemoveField') return { drops: texts('name', 1) };
  if (call.name === 'RenameField') return { drops: texts('old_name', 1), writes: texts('new_name', 2) };
  const holder = call.name === 'CreateModel' ? call.argument('options', 2) : call.value.keywords;
  const given = ['index', 'indexes', 'constraint', 'constraints', 'unique_together', 'index_together'].map((name) =>
    memberOf(holder, name),
  );
  if (/^Add(Index|Constraint)|Together$/.test(call.name)) given.push(...call.args.slice(1, 2));
  return { constrains: given.flatMap(constrained) };
}

function readOperation(file: FrameworkFile, call: Call): void {
  const { name } = call;
  const tableFor = (model: string): string =>
    file.workspace.providers(Key.table(appFolderOf(file.path), model))[0]?.value ?? tableOf(appLabelOf(file), model);
  const keyword = name === 'RenameModel' ? 'old_name' : /Model|Together/.test(name) ? 'name' : 'model_name';
  const model = file.text(call.argument(keyword, 0));
  const option = (key: string): Traced | undefined =>
    name === 'CreateModel' ? memberOf(call.argument('options', 2), key) : undefined;
  if (!model || isTrue(file, option('proxy'))) return;
  const table = file.text(option('db_table')) ?? tableFor(model);
  const fields = /^(CreateModel|AddField|AlterField)$/.test(name) ? fieldsOf(file, call) : [];
  for (const field of fields) {
    if (field.kind !== 'many' || file.options(optionOf(field.call, 'through')).length > 0) continue;
    const between = file.text(optionOf(field.call, 'db_table')) ?? `${table}_${field.name}`;
    file.query(call, { on: { table: between }, access: name === 'AlterField' ? 'alter' : 'create' });
  }
  const writes = fields.flatMap(({ column }) => column ?? []);
  if (name !== 'CreateModel' && fields.length > 0 && writes.length === 0) return;
  const access = name === 'CreateModel' ? 'create' : 'alter';
  file.query(call, { on: { table }, access, writes, ...columnsOf(file, call), isNarrow: !name.includes('Model') });
  const renamed = name === 'RenameModel' ? file.text(call.argument('new_name', 1)) : undefined;
  if (renamed) file.query(call, { on: { table: tableFor(renamed) }, access });
}

export function readMigrations(file: FrameworkFile): void {
  for (const call of file.calls) {
    const runsCode = call.name === 'RunPython';
    if (!(runsCode || OPERATION.test(call.name)) || !foreignName(call.target).startsWith('django.')) continue;
    // Its functions run with the migration that names them, and at no other time.
    if (runsCode) file.explain(call);
    else readOperation(file, call);
  }
}
