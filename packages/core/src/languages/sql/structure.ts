// The statements that change a table's structure.
import { alteredTable, createdIndex, createdTable, type Definition } from './definitions.js';
import { add, type Reading, type SqlAccess } from './reading.js';
import { wordSet } from './tokens.js';

const CREATE_MODIFIERS =
  wordSet(`or replace alter global local temp temporary unlogged virtual foreign external materialized
  recursive unique clustered nonclustered fulltext spatial constraint`);
const CONDITIONS = wordSet('if not exists only concurrently');

function define(reading: Reading, table: SqlAccess | undefined, definitions: readonly Definition[]): void {
  if (!table?.name || definitions.length === 0) return;
  const { name, quoted } = table;
  for (const { tokens, columns, cascade } of definitions) {
    if (!columns) continue;
    const signature = tokens.map(({ key, text }) => key || text).join(' ');
    const line = Math.max(table.line, tokens[0]?.line ?? 0);
    const traits = { columns: { ...columns, isNarrow: true }, cascade, signature, signed: tokens };
    reading.accesses.push({ name, quoted, line, verb: 'alter', ...traits });
  }
  if (table.verb !== 'alter' || !definitions.every(({ columns }) => columns)) return;
  table.columns = { isNarrow: true };
  // The statement says nothing more, so one that comes or goes changes only its columns.
  if (/^(alter|create)$/.test(reading.cursor.tokens[0]?.key ?? '')) table.signed = reading.cursor.tokens;
}

export function readStructure(reading: Reading, verb: string): void {
  const { cursor } = reading;
  cursor.skipAll(CREATE_MODIFIERS);
  const kind = cursor.key();
  if (cursor.accept('index', 'trigger', 'policy')) {
    if (!cursor.seek('on', 24)) return;
    cursor.accept('only');
    const table = add(reading, cursor.name(), 'alter');
    if (kind === 'index' && verb === 'create') define(reading, table, createdIndex(cursor));
    return;
  }
  if (!cursor.accept('table', 'view')) return;
  cursor.skipAll(CONDITIONS);
  const [table] = cursor.names().map((name) => add(reading, name, verb === 'create' ? 'create' : 'alter'));
  if (kind === 'table' && verb === 'create') define(reading, table, createdTable(cursor));
  if (kind === 'table' && verb === 'alter') define(reading, table, alteredTable(cursor));
  if (verb === 'alter' && cursor.key() === 'rename' && cursor.key(1) === 'to') cursor.at++;
  if (cursor.accept('to')) add(reading, cursor.name(), 'create');
}

export function readRefresh(reading: Reading): void {
  const { cursor } = reading;
  if (!cursor.accept('materialized') || !cursor.accept('view')) return;
  cursor.skipAll(CONDITIONS);
  add(reading, cursor.name(), 'write');
}
