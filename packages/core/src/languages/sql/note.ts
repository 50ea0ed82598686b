// Records table accesses in a file's facts. Every language's extractor comes through here.
import type { FileFacts } from '../../model/facts.js';
import { plainName, type TableAccess, TableKey } from '../../model/tables.js';
import { readSql, type SqlSetting } from './read.js';
import type { SqlAccess, SqlVerb } from './statement.js';

export { mayBeSql } from './read.js';
export { HOLE } from './tokens.js';

/** A line, and the symbol that it belongs to. */
export interface Place {
  from: string;
  line: number;
}

const provided = new WeakMap<FileFacts, Set<string>>();

export function provide(facts: FileFacts, key: string, value: string): void {
  const known = provided.get(facts) ?? new Set();
  provided.set(facts, known);
  if (known.size < known.add(`${key}\0${value}`).size) facts.provides.push([key, value]);
}

export function declareTable(facts: FileFacts, name: string): void {
  provide(facts, TableKey.declared(name), plainName(name));
}

/** `exactCase` unless the database would fold the name, as it does a bare one in SQL. */
export function noteTable(facts: FileFacts, place: Place, name: string, verb: SqlVerb, exactCase = true): void {
  if (verb === 'create') declareTable(facts, exactCase || name !== name.toUpperCase() ? name : name.toLowerCase());
  else if (exactCase && name !== name.toLowerCase()) provide(facts, TableKey.spelled(name), plainName(name));
  noteTableBy(facts, place, { name }, verb);
}

export function noteTableBy(
  facts: FileFacts,
  place: Place,
  table: TableAccess['table'],
  verb: SqlVerb,
  tentative = false,
): void {
  const access: TableAccess = { from: place.from, line: place.line, access: verb === 'read' ? 'read' : 'write', table };
  if (verb === 'alter' || verb === 'create') access.structural = true;
  if (tentative) access.tentative = true;
  facts.tables.push(access);
}

export const computedTableReason = (isRead: boolean): string =>
  `${isRead ? 'reads' : 'writes'} a table whose name is computed`;

export function noteComputedTable(facts: FileFacts, line: number, verb: SqlVerb): void {
  facts.unknowns.push({ code: 'computed_table', line, reason: computedTableReason(verb === 'read'), scope: 'tables' });
}

export function noteUnreadOrm(facts: FileFacts, line: number, orm: string): void {
  const reason = `uses ${orm}, whose table accesses are not read`;
  if (!facts.unknowns.some((known) => known.reason === reason))
    facts.unknowns.push({ code: 'unread_orm', line, reason, scope: 'tables' });
}

export function noteAccess(facts: FileFacts, start: Place, { name, verb, quoted, line }: SqlAccess): void {
  if (name === undefined) noteComputedTable(facts, start.line + line, verb);
  else noteTable(facts, { from: start.from, line: start.line + line }, name, verb, quoted);
}

/** For any string: `text` has `HOLE` for each interpolated part, and a line feed wherever the source has one. */
export function noteSql(facts: FileFacts, start: Place, text: string, setting?: SqlSetting): void {
  for (const access of readSql(text, setting)) noteAccess(facts, start, access);
}
