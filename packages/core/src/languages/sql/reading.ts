// What is known while one statement is read.
import type { CascadeFact, ColumnUse } from '../../model/schema.js';
import { withoutSchema } from '../../model/tables.js';
import type { Clause, Mention, Scope } from './columns.js';
import type { Cursor, WrittenName } from './cursor.js';
import type { Token } from './tokens.js';

/** `alter` changes a table's structure, and `create` also declares it. */
export type SqlVerb = 'read' | 'write' | 'alter' | 'create';

/** A table may have several in one statement: one for each definition, and for names that need not be its own. */
export interface SqlAccess extends WrittenName {
  verb: SqlVerb;
  columns?: ColumnUse;
  deletes?: boolean;
  cascade?: CascadeFact;
  signature?: string;
  /** The tokens that signatures stand for. */
  signed?: readonly Token[];
}

/** One level of parentheses. */
interface Level {
  /** FROM means tables here, as it does not in `EXTRACT(day FROM x)`. */
  isQuery: boolean;
  /** A comma brings another table. */
  inTableList: boolean;
  /** The common table expression whose body this is. */
  defines?: string;
  scope?: Scope;
  /** That of the INSERT or MERGE at this level. */
  insert?: Scope;
  clause?: Clause;
}

export interface Reading {
  cursor: Cursor;
  levels: Level[];
  level: Level;
  accesses: SqlAccess[];
  /** The names of common table expressions in scope, with the depth at which each was declared. */
  temporary: Map<string, number>;
  aliases: Map<string, SqlAccess>;
  scopes: Scope[];
  mentions: Mention[];
}

export function startReading(cursor: Cursor): Reading {
  // A fragment may begin at its FROM.
  const level = { isQuery: cursor.key() === 'from', inTableList: false };
  return {
    cursor,
    levels: [],
    level,
    accesses: [],
    temporary: new Map(),
    aliases: new Map(),
    scopes: [],
    mentions: [],
  };
}

export function add(
  reading: Reading,
  name: WrittenName | undefined,
  verb: SqlVerb,
  deletes = false,
): SqlAccess | undefined {
  if (!name) return undefined;
  const access = { ...name, verb, ...(deletes && { deletes }) };
  reading.accesses.push(access);
  return access;
}

export function addSource(reading: Reading, access: SqlAccess | undefined, alias: string | undefined): void {
  if (alias && access) reading.aliases.set(alias, access);
  reading.level.scope?.sources.push({ name: alias ?? withoutSchema(access?.name ?? '').toLowerCase(), access });
}

/** Begins a query at this level. */
export function enter(reading: Reading, clause: Clause): Scope {
  const scope: Scope = { outer: reading.levels.at(-1)?.scope, sources: [], aliases: new Set(), isWide: false };
  reading.scopes.push(scope);
  Object.assign(reading.level, { scope, clause });
  return scope;
}

export function open(reading: Reading, level: Level): void {
  const { scope, clause } = reading.level;
  reading.levels.push(reading.level);
  reading.level = { scope, clause, ...level };
}

export function close(reading: Reading): void {
  const { defines } = reading.level;
  reading.level = reading.levels.pop() ?? reading.level;
  if (defines) reading.temporary.set(defines, reading.levels.length);
}
