// The query runner's own methods. The SQL that it is given is read as any other is.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse } from '../../model/schema.js';
import type { Given, Traced, Tracer } from '../../model/traced.js';
import { nameOf, optionOf, textOption, textsIn } from '../model-values/values.js';
import { TYPEORM } from './names.js';

/** What `new Table({…})` and its like are given, or the name in `getTable('users')`. */
function plain(tracer: Tracer, value: Given): Traced[] {
  return tracer
    .items(value)
    .map(tracer.settle)
    .flatMap((one) =>
      one.kind === 'call' && /^(Table\w*|getTable)$/.test(nameOf(one)) ? one.args.slice(0, 1) : [one],
    );
}

const namesIn = (tracer: Tracer, value: Given): string[] =>
  plain(tracer, value).flatMap((one) => textOption(tracer, one, 'name') ?? tracer.text(one) ?? []);

const columnsIn = (tracer: Tracer, value: Given): string[] =>
  plain(tracer, value).flatMap((one) => textsIn(tracer, optionOf(tracer, one, 'columnNames')));

function useOf(tracer: Tracer, { name, args: [, second, third] }: Call, table: Given): ColumnUse {
  if (name === 'createTable') {
    const constrains = ['indices', 'uniques', 'foreignKeys'].flatMap((key) =>
      columnsIn(tracer, optionOf(tracer, table, key)),
    );
    return { writes: namesIn(tracer, optionOf(tracer, table, 'columns')), constrains };
  }
  if (name.startsWith('addColumn')) return { writes: namesIn(tracer, second) };
  if (name.startsWith('dropColumn')) return { drops: namesIn(tracer, second) };
  if (!name.endsWith('Column'))
    return { constrains: name === 'createPrimaryKey' ? textsIn(tracer, second) : columnsIn(tracer, second) };
  const writes = namesIn(tracer, third);
  const before = namesIn(tracer, second);
  return writes.length > 0 ? { writes, drops: before.filter((old) => !writes.includes(old)) } : { writes: before };
}

export function readMigration(file: FrameworkFile, call: Call): void {
  const { name, receiver, args } = call;
  if (nameOf(receiver) !== 'queryRunner' && !TYPEORM.test(file.origin(receiver)?.module ?? '')) return;
  const [given] = plain(file, args[0]);
  const table = optionOf(file, given, 'name') ?? given;
  const access = name === 'createTable' ? 'create' : name === 'clearTable' ? 'delete' : 'alter';
  file.query(call, { on: { table }, access, ...useOf(file, call, given), isNarrow: !name.endsWith('Table') });
  if (name === 'renameTable') file.query(call, { on: { table: args[1] }, access: 'create' });
  const own = file.text(table);
  for (const key of plain(file, name.startsWith('createForeignKey') ? args[1] : optionOf(file, given, 'foreignKeys'))) {
    const [parent, onDelete] = [textOption(file, key, 'referencedTableName'), textOption(file, key, 'onDelete') ?? ''];
    if (own && parent && /^(cascade|set )/i.test(onDelete))
      file.cascade(own, {
        parent,
        onDelete: /^c/i.test(onDelete) ? 'delete' : 'write',
        column: columnsIn(file, key)[0],
      });
  }
}
