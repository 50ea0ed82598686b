import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse } from '../../model/schema.js';
import { type Given, HOLE, joined, memberOf, type Traced, type TracedCall } from '../../model/traced.js';
import { actionOf, tableOfKey } from '../sqlalchemy/notes.js';

/** Each one's parameters, as `op` has them. Within a batch, the table and the schema go without saying. */
const OPERATIONS = new Map(
  Object.entries({
    create_table: 'table_name',
    drop_table: 'table_name',
    rename_table: 'old_table_name new_table_name',
    add_column: 'table_name column',
    drop_column: 'table_name column_name',
    alter_column: 'table_name column_name',
    create_index: 'index_name table_name columns',
    drop_index: 'index_name table_name',
    create_unique_constraint: 'constraint_name table_name columns',
    create_primary_key: 'constraint_name table_name columns',
    create_check_constraint: 'constraint_name table_name condition',
    create_foreign_key: 'constraint_name source_table referent_table local_cols remote_cols',
    drop_constraint: 'constraint_name table_name',
    bulk_insert: 'table rows',
  }).map(([name, parameters]) => [name, parameters.split(' ')]),
);
const TABLE = /^(table|(old_)?table_name|source_table)$/;

interface Operation {
  call: Call;
  table: Traced;
  argument(name: string): Traced;
}

const nameOf = ({ callee }: TracedCall): string =>
  callee.kind === 'member' || callee.kind === 'foreign' ? (callee.name.split('.').at(-1) ?? '') : '';

const callsAmong = (file: FrameworkFile, values: readonly Traced[], names: RegExp): TracedCall[] =>
  values
    .flatMap(file.items)
    .flatMap(file.options)
    .filter((value): value is TracedCall => value.kind === 'call' && names.test(nameOf(value)));

const namesIn = (file: FrameworkFile, value: Given): string[] =>
  file
    .items(value)
    .flatMap(file.texts)
    .filter((name) => !name.includes(HOLE));

function inSchema(file: FrameworkFile, table: Traced, schema: Given): Traced {
  const name = file.text(schema);
  return name ? joined(name, '.', table) : table;
}

/** A project's own folder called `alembic` hides the package, so the name has to do. */
function isOp(file: FrameworkFile, value: Traced): boolean {
  if (value.kind === 'unknown') return value.written === 'op';
  return file.origin(value)?.module.startsWith('alembic') ?? false;
}

function operationOf(file: FrameworkFile, call: Call, written: readonly string[]): Operation | undefined {
  const [batch] = callsAmong(file, [call.receiver], /^batch_alter_table$/);
  if (!batch && !isOp(file, call.receiver)) return undefined;
  const parameters = batch ? written.filter((name) => !TABLE.test(name)) : written;
  const argument = (name: string): Traced =>
    call.argument(name, parameters.includes(name) ? parameters.indexOf(name) : undefined);
  const table = batch
    ? inSchema(file, batch.args[0] ?? memberOf(batch.keywords, 'table_name'), memberOf(batch.keywords, 'schema'))
    : inSchema(file, argument(written.find((name) => TABLE.test(name)) ?? ''), argument('schema'));
  return table.kind === 'absent' ? undefined : { call, table, argument };
}

function sayKey(
  file: FrameworkFile,
  { call, table }: Operation,
  key: { parent?: string; column?: string; action: Given },
): void {
  const [child, onDelete] = [file.text(table), actionOf(file.text(key.action))];
  // A downgrade puts back what no longer holds.
  if (child && key.parent && onDelete && !call.from.startsWith('downgrade'))
    file.cascade(child, { parent: tableOfKey(key.parent), onDelete, column: key.column });
}

/** The columns and constraints that `create_table` or `add_column` is given. */
function definitionsIn(file: FrameworkFile, operation: Operation, items: readonly Traced[]): ColumnUse {
  const columns = callsAmong(file, items, /^Column$/);
  const constraints = callsAmong(file, items, /^(Index|(Unique|PrimaryKey|ForeignKey)Constraint)$/);
  const isKey = (constraint: TracedCall): boolean => nameOf(constraint) === 'ForeignKeyConstraint';
  for (const { args } of columns)
    for (const key of callsAmong(file, args.slice(1), /^ForeignKey$/)) {
      const action = memberOf(key.keywords, 'ondelete');
      sayKey(file, operation, { parent: file.text(key.args[0]), column: file.text(args[0]), action });
    }
  for (const { args, keywords } of constraints.filter(isKey)) {
    const [[column], [parent]] = [namesIn(file, args[0]), namesIn(file, args[1])];
    sayKey(file, operation, { parent, column, action: memberOf(keywords, 'ondelete') });
  }
  return {
    writes: columns.flatMap(({ args, keywords }) => namesIn(file, args[0] ?? memberOf(keywords, 'name'))),
    constrains: constraints
      .flatMap((one) => (isKey(one) ? one.args.slice(0, 1) : one.args.slice(nameOf(one) === 'Index' ? 1 : 0)))
      .flatMap((value) => namesIn(file, value)),
  };
}

function columnsOf(file: FrameworkFile, operation: Operation): ColumnUse {
  const { call, argument } = operation;
  const names = (parameter: string): string[] => namesIn(file, argument(parameter));
  switch (call.name) {
    case 'add_column':
      return definitionsIn(file, operation, [argument('column')]);
    case 'drop_column':
      return { drops: names('column_name') };
    case 'alter_column': {
      const renamed = names('new_column_name');
      return renamed.length > 0 ? { drops: names('column_name'), writes: renamed } : { writes: names('column_name') };
    }
    case 'create_foreign_key': {
      const constrains = names('local_cols');
      const [parent] = names('referent_table');
      sayKey(file, operation, { parent: parent && `${parent}.`, column: constrains[0], action: argument('ondelete') });
      return { constrains };
    }
    default:
      return { constrains: names('columns') };
  }
}

function readOperation(file: FrameworkFile, operation: Operation): void {
  const { call, table, argument } = operation;
  const on = { table };
  if (call.name === 'create_table')
    file.query(call, { on, access: 'create', ...definitionsIn(file, operation, call.args.slice(1)) });
  else if (call.name === 'bulk_insert') {
    const [made] = callsAmong(file, [table], /^([tT]able|create_table)$/);
    const writes = file.items(argument('rows')).flatMap((row) => file.entries(row).map(([key]) => key));
    const type = table.kind === 'member' && table.name === '__table__' ? table.holder : undefined;
    const target = type?.kind === 'symbol' ? { model: type } : { table: made?.args[0] ?? table };
    file.query(call, { on: target, access: 'write', writes });
  } else {
    const use = columnsOf(file, operation);
    // With no column to name, as for a dropped table or constraint, it bears on the whole table.
    const isNarrow = Object.values(use).flat().length > 0;
    file.query(call, { on, access: 'alter', ...use, isNarrow });
    if (call.name === 'rename_table') file.query(call, { on: { table: argument('new_table_name') }, access: 'create' });
  }
}

export function readOperations(file: FrameworkFile): void {
  for (const call of file.calls) {
    const parameters = OPERATIONS.get(call.name);
    const operation = parameters && operationOf(file, call, parameters);
    if (operation) readOperation(file, operation);
  }
}
