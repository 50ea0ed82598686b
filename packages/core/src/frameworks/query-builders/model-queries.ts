// Queries that go by a model and take an object, as Prisma's and Drizzle's `users.findMany({ with: … })` do.
// The file alone cannot tell a relation from a column, so a key may be noted as both, and the schema decides.
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import { isFunctionValue, memberAccess, uncast, wrapped } from '../../languages/typescript/extract/syntax.js';
import type { CallSite } from '../../languages/typescript/hooks.js';
import { type TableFact, TableKey } from '../../model/tables.js';
import { initializerOf } from './chains.js';
import { contentsOf, type Entry, keysIn } from './entries.js';
import { DRIZZLE_MODEL, linkPath, MODEL_WRITES } from './model-paths.js';
import { membersTakenFrom } from './variables.js';

/** What a query does to one model. */
interface Access {
  site: CallSite;
  /** Those of the whole query. */
  all: Access[];
  path: string;
  at: Ts.Node;
  verb: 'read' | 'write' | 'delete';
  reads: Set<string>;
  writes: Set<string>;
  /** It gives back, or makes, whole rows. */
  takesRow: boolean;
  /** It may name columns that could not be read. */
  isOpen: boolean;
  /** The objects that are being read, one inside the other. */
  depth: number;
}

const MAX_DEPTH = 12;
const MAX_ACCESSES = 300;
const AGGREGATE = /^_(?:count|sum|avg|min|max)$/;
const SAME_MODEL = /^(?:AND|OR|NOT|some|every|none|is|isNot)$/;
const COMPARISON =
  /^(?:equals|not|in|notIn|[lg]te?|contains|startsWith|endsWith|search|mode|has\w*|isEmpty|isSet|(?:string|array)_\w+|sort|nulls)$/;
const LINKS = /^(?:connect|disconnect|set|connectOrCreate)$/;

function startAccess(site: CallSite, all: Access[], path: string, at: Ts.Node, verb: Access['verb']): Access {
  const access: Access = {
    site,
    all,
    path,
    at,
    verb,
    reads: new Set(),
    writes: new Set(),
    takesRow: false,
    isOpen: false,
    depth: 0,
  };
  all.push(access);
  return access;
}

function related({ site, all, path, depth }: Access, { key, at }: Entry, verb: Access['verb']): Access {
  const isInCall = at.pos >= site.call.pos && at.end <= site.call.end;
  return Object.assign(startAccess(site, all, `${path}.${key}`, isInCall ? at : site.at, verb), { depth });
}

function eachEntry(access: Access, node: Ts.Node, read: (entry: Entry) => void): void {
  const { entries, isOpen } = contentsOf(access.site.file, node);
  const isTooMuch = access.depth > MAX_DEPTH || access.all.length > MAX_ACCESSES;
  access.isOpen ||= isOpen || isTooMuch;
  access.depth++;
  if (!isTooMuch) entries.forEach(read);
  access.depth--;
}

/** Drizzle's `(users, { eq }) => eq(users.id, 1)` */
function readCallback(access: Access, { parameters: [columns] }: Ts.SignatureDeclaration): void {
  for (const name of columns ? membersTakenFrom(access.site.file, columns) : []) {
    if (name === undefined) access.isOpen = true;
    else access.reads.add(name);
  }
}

function readFilter(access: Access, node: Ts.Node): void {
  if (isFunctionValue(node)) readCallback(access, node);
  // Drizzle's `eq(users.id, 1)` is noted where it stands.
  else if (ts.isObjectLiteralExpression(node) || !access.path.startsWith(DRIZZLE_MODEL)) readConditions(access, node);
}

function readConditions(access: Access, node: Ts.Node): void {
  eachEntry(access, node, (entry) => {
    const { key, value } = entry;
    if (SAME_MODEL.test(key) || AGGREGATE.test(key)) return readFilter(access, value);
    const inner = keysIn(contentsOf(access.site.file, value));
    // Prisma names a key of several fields after them: `userId_teamId`.
    if (inner.length > 1 && inner.every((part) => `_${key}_`.includes(`_${part}_`))) return readFilter(access, value);
    const isCompared = inner.some((name) => COMPARISON.test(name));
    // Such a key may also have a name of its own.
    access.isOpen ||= access.verb !== 'read' && inner.length > 1 && !isCompared;
    if (inner.length === 0 || isCompared) access.reads.add(key);
    const isComparedOnly = inner.length > 0 && inner.every((name) => COMPARISON.test(name));
    if (!isComparedOnly && !ts.isLiteralExpression(value)) readFilter(related(access, entry, 'read'), value);
  });
}

function readRelated(access: Access, entry: Entry, takesRow: boolean): void {
  readArguments(Object.assign(related(access, entry, 'read'), { takesRow }), entry.value);
}

/** `_count: { select: { posts: true } }` */
function readCounts(access: Access, node: Ts.Node): void {
  eachEntry(access, node, ({ value }) => eachEntry(access, value, (entry) => readRelated(access, entry, false)));
}

function readSelection(access: Access, node: Ts.Node, clause: string): void {
  eachEntry(access, node, (entry) => {
    const { key, value } = entry;
    if (key === '_count') return readCounts(access, value);
    const isOfColumns = clause !== 'include' && clause !== 'with';
    if (isOfColumns && !ts.isObjectLiteralExpression(value)) access.reads.add(key);
    if (value.kind === Kind.FalseKeyword || clause === 'omit') return;
    if (isOfColumns) access.takesRow = false;
    if (clause !== 'columns') readRelated(access, entry, true);
  });
}

function readOperation(access: Access, { key, value }: Entry): void {
  const hasClauses = keysIn(contentsOf(access.site.file, value)).some((inner) => /^(?:data|where)$/.test(inner));
  access.takesRow ||= /create|upsert/i.test(key);
  if (key === 'create' || (key === 'update' && !hasClauses)) readData(access, value);
  else if (/^(?:createMany|update|upsert|connectOrCreate)/.test(key)) readArguments(access, value);
  else readFilter(access, value);
}

function readData(access: Access, node: Ts.Node): void {
  eachEntry(access, node, (entry) => {
    access.writes.add(entry.key);
    const { entries, isOpen } = contentsOf(access.site.file, entry.value);
    const operations = entries.filter(({ key }) => MODEL_WRITES.test(key) || LINKS.test(key));
    const isWritten = operations.some(({ key }) => MODEL_WRITES.test(key));
    for (const operation of operations) {
      const verb = operation.key.startsWith('delete') ? 'delete' : isWritten ? 'write' : 'read';
      readOperation(Object.assign(related(access, entry, verb), { isOpen }), operation);
    }
    if (operations.some(({ key }) => LINKS.test(key))) related(access, { ...entry, key: linkPath(entry.key) }, 'write');
  });
}

function readArguments(access: Access, node: Ts.Node): void {
  eachEntry(access, node, ({ key, value }) => {
    if (/^(?:select|columns|include|with|omit)$/.test(key)) readSelection(access, value, key);
    else if (/^(?:data|create|update)$/.test(key)) readData(access, value);
    else if (/^(?:where|orderBy|cursor|having|extras)$/.test(key)) readFilter(access, value);
    else if (AGGREGATE.test(key) || key === 'by' || key === 'distinct') {
      const contents = contentsOf(access.site.file, value);
      for (const name of [...contents.texts, ...keysIn(contents)]) access.reads.add(name);
      access.isOpen ||= contents.isOpen;
    }
  });
}

/** `user` and `db` for a call on `db.user`, or on a local name that stands for that. */
export function modelAccess({
  file,
  receiver,
}: Pick<CallSite, 'file' | 'receiver'>): { name: string; client: Ts.Node; at: Ts.Node } | undefined {
  const access = memberAccess(initializerOf(file, receiver) ?? receiver);
  return access && { name: access.name, client: uncast(access.receiver), at: memberAccess(receiver)?.at ?? receiver };
}

function factOf({ site, path, at, verb, reads, writes, takesRow, isOpen }: Access): TableFact {
  const listed = (names: Set<string>): string[] | undefined => (names.size > 0 ? [...names] : undefined);
  return {
    from: site.from,
    line: site.file.lineOf(at),
    access: verb === 'read' ? 'read' : 'write',
    table: { key: TableKey.model(path) },
    columns: { reads: listed(reads), writes: listed(writes), isNarrow: (!takesRow && !isOpen) || undefined },
    deletes: verb === 'delete' || undefined,
  };
}

interface ModelQuery {
  /** The model, as `TableKey.model` takes it. */
  path: string;
  /** Where its line is read from. */
  at: Ts.Node;
  tentative: boolean;
}

/** Records the access to the model's table, and to those of the relations that the query names. */
export function noteModelQuery(site: CallSite, { path, at, tentative }: ModelQuery): void {
  const { file, call, method } = site;
  const verb = method.startsWith('delete') ? 'delete' : MODEL_WRITES.test(method) ? 'write' : 'read';
  const main = startAccess(site, [], path, at, verb);
  const isDropped = verb !== 'read' && ts.isExpressionStatement(wrapped(call).parent);
  main.takesRow = !isDropped && !/^(?:count|aggregate|groupBy|updateMany)$/.test(method);
  if (call.arguments[0]) readArguments(main, call.arguments[0]);
  // A new row has all the columns, so that a column that becomes required bears on whoever makes one.
  main.isOpen ||= /^(?:create|upsert)/.test(method);
  for (const access of main.all)
    file.facts.tables.push({ ...factOf(access), tentative: tentative || access !== main || undefined });
}
