// What a migration's `Up` does to tables and columns.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse } from '../../model/schema.js';
import { classesIn, foreignName, hasForeignBase } from '../dotnet-code/types.js';
import { pickedBy } from './chains.js';

function columnsOf(file: FrameworkFile, call: Call): ColumnUse | undefined {
  const names = (keyword: string, position?: number): string[] =>
    file.items(call.argument(keyword, position)).flatMap((one) => file.texts(one));
  if (/^(Add|Alter)Column$/.test(call.name)) return { writes: names('name', 0) };
  if (call.name === 'DropColumn') return { drops: names('name', 0) };
  if (call.name === 'RenameColumn') return { drops: names('name', 0), writes: names('newName', 2) };
  const constrains = /^(CreateIndex|Add(ForeignKey|PrimaryKey|UniqueConstraint))$/.test(call.name);
  return constrains ? { constrains: [...names('column', 2), ...names('columns')] } : undefined;
}

function readKey(file: FrameworkFile, call: Call, table: string | undefined): void {
  const action = foreignName(file.settle(call.argument('onDelete')));
  const parent = file.text(call.argument('principalTable'));
  const column = pickedBy(file.settle(call.argument('column')));
  if (table && parent && /^(Cascade|SetNull)$/.test(action))
    file.cascade(table, { parent, column, onDelete: action === 'Cascade' ? 'delete' : 'write' });
}

export function readMigration(file: FrameworkFile): void {
  const ups = classesIn(file).flatMap((type) => (hasForeignBase(file, type, /^Migration$/) ? `${type.symbol}.Up` : []));
  let created: string | undefined;
  for (const call of file.calls.filter(({ from }) => ups.includes(from))) {
    const columns = columnsOf(file, call);
    if (call.name === 'CreateTable') {
      const [table, build] = [call.argument('name', 0), file.settle(call.argument('columns', 1))];
      const entries = build.kind === 'function' ? file.entries(build.returns) : [];
      const writes = entries.map(
        ([key, column]) =>
          (column.kind === 'call' && file.text(file.entries(column.keywords).find(([name]) => name === 'name')?.[1])) ||
          key,
      );
      created = file.text(table);
      file.query(call, { on: { table }, access: 'create', writes });
    } else if (/^(Drop|Rename)Table$/.test(call.name))
      file.query(call, { on: { table: call.argument('name', 0) }, access: 'alter' });
    else if (/^(Insert|Update|Delete)Data$/.test(call.name))
      file.query(call, {
        on: { table: call.argument('table', 0) },
        access: call.name === 'DeleteData' ? 'delete' : 'write',
      });
    else if (columns) file.query(call, { on: { table: call.argument('table', 1) }, access: 'alter', ...columns });
    if (call.name.endsWith('ForeignKey'))
      readKey(file, call, call.name === 'ForeignKey' ? created : file.text(call.argument('table', 1)));
  }
}
