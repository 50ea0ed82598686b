// Records table accesses in a file's facts. Every language's extractor comes through here.
import type { FileFacts } from '../../model/facts.js';
import type { CodePlace } from '../../model/sites.js';
import { computedTableReason, plainName, type TableFact, TableKey } from '../../model/tables.js';
import { readSql, type SqlSetting } from './read.js';
import type { SqlAccess, SqlVerb } from './statement.js';

export { mayBeSql } from './read.js';

export function provide(facts: FileFacts, key: string, value: string): void {
  facts.provides.push([key, value]);
}

export function declareTable(facts: FileFacts, name: string): void {
  provide(facts, TableKey.declared(name), plainName(name));
}

/** `exactCase` unless the database would fold the name, as it does a bare one in SQL. */
export function noteTable(facts: FileFacts, place: CodePlace, name: string, verb: SqlVerb, exactCase = true): void {
  if (verb === 'create') declareTable(facts, exactCase || name !== name.toUpperCase() ? name : name.toLowerCase());
  else if (exactCase && name !== name.toLowerCase()) provide(facts, TableKey.spelled(name), plainName(name));
  noteTableBy(facts, place, { name }, verb);
}

export function noteTableBy(
  facts: FileFacts,
  place: CodePlace,
  table: TableFact['table'],
  verb: SqlVerb,
  tentative = false,
): void {
  const access: TableFact = { from: place.from, line: place.line, access: verb === 'read' ? 'read' : 'write', table };
  if (verb === 'alter' || verb === 'create') access.structural = true;
  if (tentative) access.tentative = true;
  facts.tables.push(access);
}

export function noteComputedTable(facts: FileFacts, line: number, verb: SqlVerb): void {
  facts.unknowns.push({ code: 'computed_table', line, reason: computedTableReason(verb === 'read'), scope: 'tables' });
}

export function noteAccess(facts: FileFacts, start: CodePlace, access: SqlAccess): void {
  const { name, verb, quoted, line, columns, deletes, cascade, signature } = access;
  if (name === undefined) {
    noteComputedTable(facts, start.line + line, verb);
    return;
  }
  noteTable(facts, { from: start.from, line: start.line + line }, name, verb, quoted);
  const traits = Object.entries({ columns, deletes, cascade, signature }).filter(([, value]) => value !== undefined);
  Object.assign(facts.tables.at(-1) as TableFact, Object.fromEntries(traits));
}

/** For any string: `text` has `HOLE` for each interpolated part, and a line feed wherever the source has one. */
export function noteSql(facts: FileFacts, start: CodePlace, text: string, setting?: SqlSetting): void {
  for (const access of readSql(text, setting)) noteAccess(facts, start, access);
}
