// Finds the tables in one statement. It follows clauses, not a grammar, so dialects and missing parts do no harm.
import { type Clause, isUnfinished, mentionAt, resolveColumns } from './columns.js';
import { Cursor } from './cursor.js';
import { add, addSource, close, enter, open, type Reading, type SqlAccess, startReading } from './reading.js';
import { readRefresh, readStructure } from './structure.js';
import { type Token, wordSet } from './tokens.js';

export type { SqlAccess, SqlVerb } from './reading.js';

const ENDS_TABLE_LIST = wordSet(`where group order having limit offset union intersect except set returning window for
  values conflict duplicate fetch when into qualify loop`);
const MODIFIERS = wordSet('or replace ignore abort fail rollback only low_priority high_priority delayed quick');
const AFTER_INSERTED = wordSet('( values value select with default set as overriding output partition table using');
const AFTER_UPDATED = wordSet('set join inner left right cross , with');
const MAX_LOOKAHEAD = 200;

function readSource(reading: Reading): void {
  const { cursor } = reading;
  reading.level.inTableList = true;
  // A fragment shows only a part of what its query names.
  if (!reading.level.scope) enter(reading, 'filter').isWide = true;
  reading.level.clause = 'filter';
  while (cursor.accept('(')) open(reading, { isQuery: false, inTableList: true });
  cursor.accept('only');
  const name = /^(insert|update|delete)$/.test(cursor.key()) ? undefined : cursor.name();
  const isFunction = cursor.key() === '(';
  if (!name || isFunction) {
    reading.level.scope?.sources.push({ name: '' });
    return;
  }
  const folded = name.name?.toLowerCase() ?? '';
  const isTemporary = (reading.temporary.get(folded) ?? Infinity) <= reading.levels.length;
  const access = isTemporary || folded === 'dual' ? undefined : add(reading, name, 'read');
  addSource(reading, access, cursor.alias());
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
  Object.assign(reading.level, { isQuery: false, inTableList: false, clause: 'none' });
  if (defines && isRecursive) reading.temporary.set(defines, reading.levels.length);
  open(reading, { isQuery: false, inTableList: false, defines });
}

function readTargets(reading: Reading): void {
  if (reading.cursor.accept('(')) open(reading, { isQuery: false, inTableList: false, clause: 'targets' });
}

function readInsert(reading: Reading, verb: string): void {
  const { cursor } = reading;
  cursor.skipAll(MODIFIERS);
  if (cursor.key(-2) === 'then' && verb === 'insert' && reading.level.insert) readTargets(reading);
  if (!cursor.accept('into', 'overwrite')) return;
  cursor.accept('table');
  const name = cursor.name();
  const isAliased = cursor.key() === 'as';
  const alias = verb === 'merge' || isAliased ? cursor.alias() : undefined;
  if (cursor.done || isAliased || AFTER_INSERTED.has(cursor.key()) || cursor.tokens[cursor.at]?.kind === 'computed') {
    reading.level.insert = enter(reading, 'none');
    // A new row has a value in every column, so it also depends on those that it leaves out.
    Object.assign(reading.level.insert, { target: add(reading, name, 'write'), isWide: true });
    addSource(reading, reading.level.insert.target, alias);
    readTargets(reading);
  }
  if (verb === 'merge' && cursor.accept('using')) readSource(reading);
}

function readUpdate(reading: Reading): void {
  const { cursor } = reading;
  if (cursor.key(-3) === 'duplicate') reading.level.clause = 'set';
  if (/^(for|key|on|do|before|after|or|of)$/.test(cursor.key(-2))) return;
  cursor.skipAll(MODIFIERS);
  const name = cursor.name();
  const alias = name && cursor.alias();
  if (!AFTER_UPDATED.has(cursor.key())) return;
  const access = add(reading, name, 'write');
  if (access) {
    enter(reading, 'filter').target = access;
    addSource(reading, access, alias);
  }
  Object.assign(reading.level, { isQuery: true, inTableList: true });
}

function readDelete(reading: Reading): void {
  const { cursor } = reading;
  cursor.skipAll(MODIFIERS);
  if (cursor.accept('from')) {
    cursor.accept('only');
    enter(reading, 'filter');
    addSource(reading, add(reading, cursor.name(), 'write', true), cursor.alias());
    reading.level.isQuery = true;
    if (cursor.accept('using')) readSource(reading);
    return;
  }
  // `DELETE a, b FROM …` names its victims by their aliases.
  const victims = cursor.names();
  if (cursor.key() !== 'from' || !victims.every(({ name }) => isNamedAgain(cursor, name))) return;
  for (const victim of victims) add(reading, victim, 'write', true);
  enter(reading, 'filter');
  reading.level.isQuery = true;
}

function isNamedAgain({ tokens, at }: Cursor, name: string | undefined): boolean {
  return tokens.slice(at, at + MAX_LOOKAHEAD).some(({ text }) => text === name);
}

function readTruncate(reading: Reading): void {
  const { cursor } = reading;
  if (cursor.at > 1 && !/^(begin|then|else)$/.test(cursor.key(-2))) return;
  cursor.accept('table');
  cursor.accept('only');
  const names = cursor.names();
  if (cursor.key() !== '(') for (const name of names) add(reading, name, 'write', true);
}

function readCopy(reading: Reading): void {
  const { cursor } = reading;
  const name = cursor.at === 1 ? cursor.name() : undefined;
  if (!name) return;
  if (cursor.accept('(')) cursor.seek(')', MAX_LOOKAHEAD);
  const isToFile = cursor.tokens[cursor.at + 1]?.kind === 'literal' || /^(stdin|stdout|program)$/.test(cursor.key(1));
  if (isToFile && /^(from|to)$/.test(cursor.key())) add(reading, name, cursor.key() === 'to' ? 'read' : 'write');
}

function readSelect(reading: Reading): void {
  Object.assign(reading.level, { isQuery: true, inTableList: false });
  enter(reading, 'select');
}

function readParenthesis(reading: Reading): void {
  const { cursor, level } = reading;
  // `AS t (a, b)` names results, and `WITH (NOLOCK)` and `USE INDEX (i)` are hints.
  const hasNoColumns = cursor.key(-3) === 'as' || /^(with|index|columns)$/.test(cursor.key(-2));
  const inSet = /^(set|,)$/.test(cursor.key(-2)) ? 'targets' : 'filter';
  const clause = hasNoColumns ? 'none' : level.clause === 'set' ? inSet : level.clause;
  open(reading, { isQuery: false, inTableList: false, clause });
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

const on = <Value>(keywords: string, value: Value): [string, Value][] => keywords.split(' ').map((key) => [key, value]);

const CLAUSES = new Map<string, Clause>([
  ...on<Clause>('where conflict', 'filter'),
  ...on<Clause>('group order having qualify', 'order'),
  ...on<Clause>('returning', 'select'),
  ...on<Clause>('set', 'set'),
  ...on<Clause>('into limit offset loop settings', 'none'),
]);

/** Each starts just after its keyword. */
const READERS = new Map<string, Reader>([
  ...on('(', readParenthesis),
  ...on(')', close),
  ...on(',', readComma),
  ...on('with', readCommonTable),
  ...on('union', readUnion),
  ...on('select perform', readSelect),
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
  const mention = level.scope && mentionAt(cursor.tokens, cursor.at, level.scope, level.clause ?? 'none');
  if (mention) reading.mentions.push(mention);
  cursor.at++;
  if (isColumn) return;
  if (ENDS_TABLE_LIST.has(key)) level.inTableList = false;
  // What follows the rows of an INSERT is about its own table again.
  if (level.insert && /^(conflict|duplicate|returning)$/.test(key)) level.scope = level.insert;
  if (!mention) level.clause = CLAUSES.get(key) ?? level.clause;
  READERS.get(key)?.(reading, key);
}

/** With `hasVariables`, as in a stored function, a bare name need not be a column. */
export function readStatement(tokens: readonly Token[], hasVariables = false): SqlAccess[] {
  const cursor = new Cursor(tokens);
  if (cursor.accept('grant', 'revoke')) return [];
  const reading = startReading(cursor);
  while (!cursor.done) step(reading);
  const { accesses, aliases, scopes, mentions } = reading;
  for (const access of accesses) {
    const meant = access.verb === 'write' ? aliases.get(access.name?.toLowerCase() ?? '') : undefined;
    if (meant) Object.assign(access, meant, { verb: 'write' });
  }
  if (isUnfinished(tokens)) for (const scope of scopes) scope.isWide = true;
  return [...accesses, ...resolveColumns(scopes, mentions, hasVariables)];
}
