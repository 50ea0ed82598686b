// Finds the tables in one statement. It follows clauses, not a grammar, so dialects and missing parts do no harm.
import { Cursor, type WrittenName } from './cursor.js';
import { type Token, wordSet } from './tokens.js';

/** `alter` changes a table's structure, and `create` also declares it. */
export type SqlVerb = 'read' | 'write' | 'alter' | 'create';

export interface SqlAccess extends WrittenName {
  verb: SqlVerb;
}

/** One level of parentheses. */
interface Level {
  /** FROM means tables here, as it does not in `EXTRACT(day FROM x)`. */
  isQuery: boolean;
  /** A comma brings another table. */
  inTableList: boolean;
  /** The common table expression whose body this is. */
  defines?: string;
}

interface Reading {
  cursor: Cursor;
  levels: Level[];
  level: Level;
  accesses: SqlAccess[];
  /** The names of common table expressions in scope, with the depth at which each was declared. */
  temporary: Map<string, number>;
  aliases: Map<string, SqlAccess>;
}

const ENDS_TABLE_LIST = wordSet(`where group order having limit offset union intersect except set returning window for
  values conflict duplicate fetch when into qualify loop`);
const MODIFIERS = wordSet('or replace ignore abort fail rollback only low_priority high_priority delayed quick');
const CREATE_MODIFIERS =
  wordSet(`or replace alter global local temp temporary unlogged virtual foreign external materialized
  recursive unique clustered nonclustered fulltext spatial constraint`);
const CONDITIONS = wordSet('if not exists only concurrently');
const AFTER_INSERTED = wordSet('( values value select with default set as overriding output partition table using');
const AFTER_UPDATED = wordSet('set join inner left right cross , with');
const MAX_LOOKAHEAD = 200;

function add(reading: Reading, name: WrittenName | undefined, verb: SqlVerb): SqlAccess | undefined {
  if (!name) return undefined;
  const access = { ...name, verb };
  reading.accesses.push(access);
  return access;
}

function noteAlias(reading: Reading, access: SqlAccess | undefined): void {
  const alias = reading.cursor.alias();
  if (alias && access) reading.aliases.set(alias, access);
}

function open(reading: Reading, level: Level): void {
  reading.levels.push(reading.level);
  reading.level = level;
}

function close(reading: Reading): void {
  const { defines } = reading.level;
  reading.level = reading.levels.pop() ?? reading.level;
  if (defines) reading.temporary.set(defines, reading.levels.length);
}

function readSource(reading: Reading): void {
  const { cursor } = reading;
  reading.level.inTableList = true;
  while (cursor.accept('(')) open(reading, { isQuery: false, inTableList: true });
  cursor.accept('only');
  const name = /^(insert|update|delete)$/.test(cursor.key()) ? undefined : cursor.name();
  const isFunction = cursor.key() === '(';
  if (!name || isFunction) return;
  const folded = name.name?.toLowerCase() ?? '';
  const isTemporary = (reading.temporary.get(folded) ?? Infinity) <= reading.levels.length;
  noteAlias(reading, isTemporary || folded === 'dual' ? undefined : add(reading, name, 'read'));
}

/** `name (columns) AS (`. Its own body sees the name only if it is recursive, as `WITH users AS (… FROM users)` is not. */
function readCommonTable(reading: Reading): void {
  const { cursor } = reading;
  const start = cursor.at;
  const isRecursive = cursor.accept('recursive');
  const name = cursor.name();
  if (cursor.accept('(')) cursor.seek(')', MAX_LOOKAHEAD);
  const hasAs = cursor.accept('as');
  cursor.accept('not');
  cursor.accept('materialized');
  if (!name || !hasAs || !cursor.accept('(')) {
    cursor.at = start;
    return;
  }
  const defines = name.name?.toLowerCase();
  Object.assign(reading.level, { isQuery: false, inTableList: false });
  if (defines && isRecursive) reading.temporary.set(defines, reading.levels.length);
  open(reading, { isQuery: false, inTableList: false, defines });
}

function readInsert(reading: Reading, verb: string): void {
  const { cursor } = reading;
  cursor.skipAll(MODIFIERS);
  if (!cursor.accept('into', 'overwrite')) return;
  cursor.accept('table');
  const name = cursor.name();
  if (verb === 'merge') cursor.alias();
  if (cursor.done || AFTER_INSERTED.has(cursor.key()) || cursor.tokens[cursor.at]?.kind === 'computed')
    add(reading, name, 'write');
  if (verb === 'merge' && cursor.accept('using')) readSource(reading);
}

function readUpdate(reading: Reading): void {
  const { cursor } = reading;
  if (/^(for|key|on|do|before|after|or|of)$/.test(cursor.key(-2))) return;
  cursor.skipAll(MODIFIERS);
  const name = cursor.name();
  const alias = name && cursor.alias();
  if (!AFTER_UPDATED.has(cursor.key())) return;
  const access = add(reading, name, 'write');
  if (access && alias) reading.aliases.set(alias, access);
  Object.assign(reading.level, { isQuery: true, inTableList: true });
}

function readDelete(reading: Reading): void {
  const { cursor } = reading;
  cursor.skipAll(MODIFIERS);
  if (cursor.accept('from')) {
    cursor.accept('only');
    noteAlias(reading, add(reading, cursor.name(), 'write'));
    reading.level.isQuery = true;
    if (cursor.accept('using')) readSource(reading);
    return;
  }
  // `DELETE a, b FROM …` names its victims by their aliases.
  const victims = readNames(cursor);
  if (cursor.key() !== 'from' || !victims.every(({ name }) => isNamedAgain(cursor, name))) return;
  for (const victim of victims) add(reading, victim, 'write');
  reading.level.isQuery = true;
}

function isNamedAgain({ tokens, at }: Cursor, name: string | undefined): boolean {
  return tokens.slice(at, at + MAX_LOOKAHEAD).some(({ text }) => text === name);
}

function readNames(cursor: Cursor): WrittenName[] {
  const names: WrittenName[] = [];
  for (let name = cursor.name(); name; name = cursor.accept(',') ? cursor.name() : undefined) names.push(name);
  return names;
}

function readStructure(reading: Reading, verb: string): void {
  const { cursor } = reading;
  cursor.skipAll(CREATE_MODIFIERS);
  if (cursor.accept('index', 'trigger', 'policy')) {
    if (!cursor.seek('on', 24)) return;
    cursor.accept('only');
    add(reading, cursor.name(), 'alter');
    return;
  }
  if (!cursor.accept('table', 'view')) return;
  cursor.skipAll(CONDITIONS);
  for (const name of readNames(cursor)) add(reading, name, verb === 'create' ? 'create' : 'alter');
  if (verb === 'alter' && cursor.key() === 'rename' && cursor.key(1) === 'to') cursor.at++;
  if (cursor.accept('to')) add(reading, cursor.name(), 'create');
}

function readTruncate(reading: Reading): void {
  const { cursor } = reading;
  if (cursor.at > 1 && !/^(begin|then|else)$/.test(cursor.key(-2))) return;
  cursor.accept('table');
  cursor.accept('only');
  const names = readNames(cursor);
  if (cursor.key() !== '(') for (const name of names) add(reading, name, 'write');
}

function readCopy(reading: Reading): void {
  const { cursor } = reading;
  const name = cursor.at === 1 ? cursor.name() : undefined;
  if (!name) return;
  if (cursor.accept('(')) cursor.seek(')', MAX_LOOKAHEAD);
  const isToFile = cursor.tokens[cursor.at + 1]?.kind === 'literal' || /^(stdin|stdout|program)$/.test(cursor.key(1));
  if (isToFile && /^(from|to)$/.test(cursor.key())) add(reading, name, cursor.key() === 'to' ? 'read' : 'write');
}

function readRefresh(reading: Reading): void {
  const { cursor } = reading;
  if (!cursor.accept('materialized') || !cursor.accept('view')) return;
  cursor.skipAll(CONDITIONS);
  add(reading, cursor.name(), 'write');
}

function readFrom(reading: Reading): void {
  const { cursor, level } = reading;
  const isComparison = cursor.key(-2) === 'distinct' && /^(is|not)$/.test(cursor.key(-3));
  if (level.isQuery && !isComparison) readSource(reading);
}

function readComma(reading: Reading): void {
  if (reading.level.inTableList) readSource(reading);
  else if (reading.cursor.key(-2) === ')' && !reading.level.isQuery) readCommonTable(reading);
}

/** What follows may name the expression itself, even in dialects that need no RECURSIVE. */
function readUnion({ level, levels, temporary }: Reading): void {
  if (level.defines) temporary.set(level.defines, levels.length - 1);
}

type Reader = (reading: Reading, keyword: string) => unknown;

const on = (keywords: string, reader: Reader): [string, Reader][] => keywords.split(' ').map((key) => [key, reader]);

/** Each starts just after its keyword. */
const READERS = new Map<string, Reader>([
  ...on('(', (reading) => open(reading, { isQuery: false, inTableList: false })),
  ...on(')', close),
  ...on(',', readComma),
  ...on('with', readCommonTable),
  ...on('union', readUnion),
  ...on('select perform', ({ level }) => Object.assign(level, { isQuery: true, inTableList: false })),
  ...on('from', readFrom),
  ...on('join straight_join', readSource),
  ...on('insert replace upsert merge', readInsert),
  ...on('update', readUpdate),
  ...on('delete', readDelete),
  ...on('create alter drop rename', readStructure),
  ...on('truncate', readTruncate),
  ...on('copy', readCopy),
  ...on('refresh', readRefresh),
]);

function step(reading: Reading): void {
  const { cursor, level } = reading;
  const key = cursor.key();
  const isColumn = cursor.key(-1) === '.' && cursor.tokens[cursor.at]?.kind === 'word';
  cursor.at++;
  if (isColumn) return;
  if (ENDS_TABLE_LIST.has(key)) level.inTableList = false;
  READERS.get(key)?.(reading, key);
}

export function readStatement(tokens: readonly Token[]): SqlAccess[] {
  const cursor = new Cursor(tokens);
  if (cursor.accept('grant', 'revoke')) return [];
  // A fragment may begin at its FROM.
  const level = { isQuery: cursor.key() === 'from', inTableList: false };
  const reading: Reading = { cursor, levels: [], level, accesses: [], temporary: new Map(), aliases: new Map() };
  while (!cursor.done) step(reading);
  return reading.accesses.map((access) => {
    const meant = access.verb === 'write' ? reading.aliases.get(access.name?.toLowerCase() ?? '') : undefined;
    return meant ? { ...meant, verb: 'write' } : access;
  });
}
