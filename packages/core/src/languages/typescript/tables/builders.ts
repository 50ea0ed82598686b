// Query builders: Drizzle, Kysely and Knex, told by the shape of the chain, whatever their client is called.
import type { SqlVerb } from '../../sql/statement.js';
import { type Ts, ts } from '../compiler.js';
import { isFunctionValue, literalText, memberAccess, uncast, wrapped } from '../extract/syntax.js';
import { valueOfNode } from '../extract/values.js';
import { noteTableArgument } from './arguments.js';
import {
  type CallSite,
  type Chain,
  chainAround,
  hasLink,
  initializerOf,
  isCommonTable,
  isDatabaseName,
  isNamedAsDatabase,
  type Link,
  lastName,
  linksAfter,
  linksOf,
} from './chains.js';

const CLAUSE =
  /^(?:select\w*|distinct\w*|(?:and|or)?[wW]here\w*|\w+Join|orderBy\w*|groupBy\w*|limit|first|pluck|count\w*|max|min|sum|avg|insert|update|upsert|del|delete|truncate|increment|decrement|returning|onConflict|updateTable|deleteFrom)$/;
/** Clauses that hardly anything but an SQL builder has. */
const TELLING_CLAUSE =
  /^(?:where(?:In|Not\w*|Null|Raw|Exists|Between|I?Like)|(?:and|or)Where\w*|\w+Join|returning|onConflict)$/;
const KNEX_WRITE = /^(?:insert|update|upsert|del|delete|truncate|increment|decrement)$/;

function note(
  site: CallSite,
  verb: SqlVerb,
  table: Ts.Node | undefined = site.call.arguments[0],
  tentative = false,
): void {
  if (!table) return;
  const { file, from, at } = site;
  const { before, after } = chainAround(site);
  const schema = literalText([...before, ...after].find(({ method }) => method === 'withSchema')?.call.arguments[0]);
  const isTemporary = (name: string): boolean => isCommonTable(file, site.call, name);
  noteTableArgument({ file, from, line: file.lineOf(at), verb, tentative, schema, isTemporary }, table);
}

/** `insert(rows)` or `del()`, which write the chain's table, unlike Drizzle's `insert(table).values(rows)`. */
function writesItsTable(links: readonly Link[]): boolean {
  return links.some(
    ({ method }, at) => KNEX_WRITE.test(method) && !/^(?:values|set)$/.test(links[at + 1]?.method ?? ''),
  );
}

/** `const query = knex('users')` with a later `query.update(…)` is no read. */
function isHeldForWriting({ file, call }: CallSite, after: readonly Link[]): boolean {
  const last = after.at(-1)?.call ?? call;
  const holder = last.parent;
  if (!ts.isVariableDeclaration(holder) || !ts.isIdentifier(holder.name) || !ts.findAncestor(holder, ts.isFunctionLike))
    return false;
  const { text } = holder.name;
  const writes = (node: Ts.Node): boolean | undefined =>
    ts.isIdentifier(node) ? node.text === text && writesItsTable(linksAfter(node)) : ts.forEachChild(node, writes);
  return Boolean(writes(ts.findAncestor(holder, ts.isBlock) ?? file.source));
}

function isKnex({ file }: CallSite, callee: Ts.Node): boolean {
  if (isNamedAsDatabase(callee)) return true;
  const value = valueOfNode(file, callee);
  const type = value[0] === 'instance' ? value[1] : undefined;
  return type?.[0] === 'member' && /^(?:Knex|Transaction)$/.test(type[2]);
}

/** The table in `knex('users')`, if that is what the call is. */
function knexTable(site: CallSite, call: Ts.CallExpression, after: readonly Link[]): Ts.Node | undefined {
  const [table, ...others] = call.arguments;
  if (!table || others.length > 0 || isFunctionValue(table)) return undefined;
  const callee = uncast(call.expression);
  // `getDb(context).select().from(users)` only fetches a client.
  const fetchesClient = /^(?:get|create|open|use)[A-Z]/.test(lastName(callee)) && literalText(table) === undefined;
  if (fetchesClient || CLAUSE.test(lastName(callee))) return undefined;
  const hasClause = hasLink(after, CLAUSE) || hasLink(after, /^join$/);
  // Without a clause it may be `knex(config)` or `openDb('file')`.
  const isBare =
    /^(?:knex|db|trx|tx)$/.test(lastName(callee)) &&
    (literalText(table) !== undefined || /table/i.test(table.getText(site.file.source)));
  if ((hasClause || isBare) && isKnex(site, callee)) return table;
  const isName =
    ts.isIdentifier(callee) ||
    ts.isCallExpression(callee) ||
    memberAccess(callee)?.receiver.kind === ts.SyntaxKind.ThisKeyword;
  const isTelling =
    hasLink(after, TELLING_CLAUSE) || (hasLink(after, /^where$/) && hasLink(after, /^(?:first|select|update|del)$/));
  return isName && isTelling && literalText(table) !== undefined && !/collection/i.test(lastName(callee))
    ? table
    : undefined;
}

/** Any call with one argument may be `knex('users')`. */
export function noteKnexCall(site: CallSite): void {
  const { call } = site;
  const isChained = ts.isPropertyAccessExpression(wrapped(call).parent);
  if (!isChained && !/^(?:knex|db|trx|tx)$/.test(lastName(call.expression))) return;
  const after = linksAfter(call);
  const table = knexTable(site, call, after);
  if (table && !isHeldForWriting(site, after)) note(site, writesItsTable(after) ? 'write' : 'read', table);
}

function isQuery({ root, before, after }: Chain): boolean {
  return isNamedAsDatabase(root) || hasLink(before, CLAUSE) || hasLink(after, CLAUSE);
}

/** `.from(t)`, `.into(t)`, `.table(t)` */
function noteSource(site: CallSite): void {
  const chain = chainAround(site);
  const { root, before, after } = chain;
  const receiver = lastName(site.receiver);
  if (site.method === 'table' && /^(?:schema|withSchema)$/.test(receiver) && site.call.arguments.length > 1) {
    note(site, 'alter');
    return;
  }
  if (
    site.call.arguments.length > 1 ||
    /^(?:[A-Z]\w*Array|Array|Buffer|Readable|storage|sql)$/.test(receiver) ||
    !isQuery(chain)
  )
    return;
  const isWrite =
    writesItsTable([...before, ...after]) && !(ts.isCallExpression(root) && knexTable(site, root, before));
  // `Foo.from(x).first()` is too little to go by, unless `x` turns out to be a table.
  const isSure =
    isNamedAsDatabase(root) ||
    hasLink(before, CLAUSE) ||
    /^(?:select|insert|update|upsert|delete|where\w*)$/.test(after[0]?.method ?? '');
  if (isSure && !isHeldForWriting(site, after)) note(site, isWrite || site.method === 'into' ? 'write' : 'read');
}

function noteJoin(site: CallSite): void {
  const [table, second] = site.call.arguments;
  if (!table || (!second && site.method !== 'crossJoin')) return;
  const chain = chainAround(site);
  // TypeORM joins a relation or an entity under an alias.
  const isRelation =
    /^\w+$/.test(literalText(second) ?? '') && (site.call.arguments.length === 2 || literalText(table)?.includes('.'));
  if (isRelation || hasLink(chain.before, /^createQueryBuilder$/)) return;
  const isKnown = isQuery(chain) || /query|builder/i.test(lastName(chain.root));
  if (isKnown || site.method !== 'join') note(site, 'read', table, !isKnown);
}

/** The table of a builder that a variable holds, or that a function such as `() => knex('users')` returns. */
function heldTable(site: CallSite, root: Ts.Node): Ts.Node | undefined {
  const isCalled = ts.isCallExpression(root);
  const given = initializerOf(site.file, isCalled ? root.expression : root);
  const builder = isCalled ? given && ts.isArrowFunction(given) && given.body : given;
  if (!builder || ts.isAwaitExpression(builder.parent)) return undefined;
  const { root: start, before } = linksOf(builder);
  const named = before.find(({ method }) => /^(?:from|table)$/.test(method) || isDatabaseName(method));
  if (named)
    return isNamedAsDatabase(start) || !/^(?:from|table)$/.test(named.method) ? named.call.arguments[0] : undefined;
  return ts.isCallExpression(start) ? knexTable(site, start, [...before, site]) : undefined;
}

/** Drizzle's `insert(t)`, `update(t)` and `delete(t)`, or a write to a Knex builder that was made elsewhere. */
function noteWrite(site: CallSite): void {
  const { root, before, after } = chainAround(site);
  const held = heldTable(site, root);
  const [table, ...others] = site.call.arguments;
  if (held) note(site, 'write', held);
  if (held || !table || others.length > 0 || !(ts.isIdentifier(table) || memberAccess(table))) return;
  if (
    hasLink(before, CLAUSE) ||
    (hasLink([...before, ...after], /^(?:from|into|table)$/) && after[0]?.method !== 'set')
  )
    return;
  const next = after[0]?.method ?? '';
  const isSure = {
    insert: /^(?:values|select|ignore|overridingSystemValue)$/,
    update: /^set$/,
    delete: /^(?:where|returning)$/,
  }[site.method]?.test(next);
  if (
    isSure ||
    (site.method === 'delete' &&
      isNamedAsDatabase(site.receiver) &&
      !(ts.isCallExpression(root) && knexTable(site, root, [site])))
  )
    note(site, 'write', table, !isSure);
}

function noteStructure(site: CallSite): void {
  const { root, before } = chainAround(site);
  // Kysely's column methods follow their table, and take the column's name.
  if (hasLink(before, /^(?:create|alter)Table$/) && /Column|Constraint|Index/.test(site.method)) return;
  if (!/schema$|queryInterface|^(?:pgm|queryRunner|migration)$/i.test(lastName(root)) && !isNamedAsDatabase(root))
    return;
  const [table, renamed] = site.call.arguments;
  const verb = /^bulk|^batch/.test(site.method) ? 'write' : /^create/.test(site.method) ? 'create' : 'alter';
  if (table && !ts.isObjectLiteralExpression(table)) note(site, verb);
  if (site.method === 'renameTable') note(site, 'create', renamed);
}

function noteAfter(opening: RegExp, verb: SqlVerb): (site: CallSite) => void {
  return (site) => {
    if (hasLink(linksOf(site.receiver).before, opening)) note(site, verb);
  };
}

/** User interfaces update tables too. */
function noteUpdateTable(site: CallSite): void {
  if (isNamedAsDatabase(site.receiver) || hasLink(linksAfter(site.call), /^(?:set|from|where|\w+Join)$/))
    note(site, 'write');
}

export const BUILDER_METHODS: [methods: string, read: (site: CallSite) => void][] = [
  ['selectFrom', (site) => note(site, 'read')],
  ['$count', (site) => note(site, 'read', undefined, true)],
  ['insertInto replaceInto mergeInto deleteFrom', (site) => note(site, 'write')],
  ['updateTable', noteUpdateTable],
  ['using', noteAfter(/^(?:deleteFrom|mergeInto)$/, 'read')],
  ['on', noteAfter(/^createIndex$/, 'alter')],
  ['from into table', noteSource],
  [
    'join innerJoin leftJoin rightJoin fullJoin crossJoin leftOuterJoin rightOuterJoin fullOuterJoin outerJoin',
    noteJoin,
  ],
  ['insert update upsert del delete truncate increment decrement', noteWrite],
  [
    `createTable createTableIfNotExists createTableLike createView createMaterializedView alterTable renameTable dropTable
    dropTableIfExists dropView dropViewIfExists addColumn addColumns removeColumn dropColumn dropColumns changeColumn alterColumn
    renameColumn addIndex removeIndex addConstraint removeConstraint batchInsert bulkInsert bulkUpdate bulkDelete`,
    noteStructure,
  ],
];
