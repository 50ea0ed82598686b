// Query builders: Drizzle, Kysely and Knex, told by the shape of the chain, whatever their client is called.
import type { SqlVerb } from '../../sql/statement.js';
import { type Ts, ts } from '../compiler.js';
import { literalText, wrapped } from '../extract/syntax.js';
import { noteTableArgument, type TableUse } from './arguments.js';
import {
  type CallSite,
  type Chain,
  chainAround,
  hasLink,
  isCommonTable,
  isNamedAsDatabase,
  lastName,
  linksAfter,
  linksOf,
} from './chains.js';
import { CLAUSE, heldTable, isHeldForWriting, isUsualName, knexTable, openedTable, writesItsTable } from './knex.js';

function note(
  site: CallSite,
  verb: SqlVerb,
  table: Ts.Node | undefined = site.call.arguments[0],
  how: Pick<TableUse, 'tentative' | 'definitionsOnly'> = {},
): void {
  if (!table) return;
  const { file, from, at } = site;
  const { before, after } = chainAround(site);
  const schema = literalText([...before, ...after].find(({ method }) => method === 'withSchema')?.call.arguments[0]);
  const isTemporary = (name: string): boolean => isCommonTable(file, site.call, name);
  noteTableArgument({ file, from, line: file.lineOf(at), verb, schema, isTemporary, ...how }, table);
}

/** Any call with one argument may be `knex('users')`. */
export function noteKnexCall(site: CallSite): void {
  const { file, call } = site;
  if (!ts.isPropertyAccessExpression(wrapped(call).parent) && !isUsualName(call.expression)) return;
  const after = linksAfter(call);
  const table = knexTable(file, call, after);
  if (table && !isHeldForWriting(after.at(-1)?.call ?? call))
    note(site, writesItsTable(after) ? 'write' : 'read', table);
}

function isQuery({ root, before, after }: Chain): boolean {
  return isNamedAsDatabase(root) || hasLink(before, CLAUSE) || hasLink(after, CLAUSE);
}

const NOT_A_DATABASE = /^(?:(?:[A-Z]\w*)?Array|Buffer|Readable|Enumerable|storage|sql)$/;

/** `.from(t)`, `.into(t)`, `.table(t)` */
function noteSource(site: CallSite): void {
  const { file, call, method, receiver } = site;
  const { root, before, after } = chainAround(site);
  if (call.arguments.length > 1) {
    if (method === 'table' && (/schema$/i.test(lastName(receiver)) || lastName(root) === 'schema')) note(site, 'alter');
    return;
  }
  const isSure =
    isNamedAsDatabase(root) ||
    hasLink(before, CLAUSE) ||
    /^(?:select|insert|update|upsert|delete|where\w*)$/.test(after[0]?.method ?? '');
  if (!isSure || NOT_A_DATABASE.test(lastName(receiver)) || isHeldForWriting(after.at(-1)?.call ?? call)) return;
  const isWrite = method === 'into' || (writesItsTable([...before, ...after]) && !openedTable(file, receiver, after));
  note(site, isWrite ? 'write' : 'read');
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
  if (isKnown || site.method !== 'join') note(site, 'read', table, { tentative: !isKnown });
}

const AFTER_DRIZZLE_WRITE: Record<string, RegExp | undefined> = {
  insert: /^(?:values|select|ignore|overridingSystemValue)$/,
  update: /^set$/,
  delete: /^(?:where|returning)$/,
};

/** Drizzle's `insert(t)`, `update(t)` and `delete(t)`, or a write to a Knex builder that was made elsewhere. */
function noteWrite(site: CallSite): void {
  const { file, call, method, receiver } = site;
  const { root, before, after } = chainAround(site);
  const held = heldTable(file, root, [...before, site, ...after]);
  if (held) note(site, 'write', held);
  const hasOtherTable =
    hasLink(before, CLAUSE) || hasLink(before, /^(?:from|into|table)$/) || openedTable(file, receiver, [site]);
  if (held || call.arguments.length !== 1 || hasOtherTable) return;
  const isSure = AFTER_DRIZZLE_WRITE[method]?.test(after[0]?.method ?? '');
  const mayDeleteAll =
    method === 'delete' && (isNamedAsDatabase(receiver) || after.length > 0 || ts.isAwaitExpression(call.parent));
  if (isSure || mayDeleteAll) note(site, 'write', undefined, { tentative: !isSure, definitionsOnly: true });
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
  ['$count', (site) => note(site, 'read', undefined, { tentative: true, definitionsOnly: true })],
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
