// The clauses that Drizzle, Kysely and Knex share. They are told by the shape of the chain, whatever the client is called.
import type { SqlVerb } from '../../languages/sql/statement.js';
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import { literalText } from '../../languages/typescript/extract/syntax.js';
import type { CallReader, CallSite } from '../../languages/typescript/hooks.js';
import { factsOfTable, type TableUse } from './arguments.js';
import { traitsOfClause } from './chain-columns.js';
import { type Chain, chainAround, hasLink, isCommonTable, isNamedAsDatabase, lastName } from './chains.js';
import { changeOfClause, columnsOfBulkCall } from './migrations.js';
import { CLAUSE, isStoredForWriting, openedTable, writesItsTable } from './opening-call.js';

const BULK = /^bulk|^batch/;

/** Records an access to the table that a clause names, by default in its first argument. */
export function noteClause(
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
  for (const fact of factsOfTable({ file, from, line: file.lineOf(at), verb, schema, isTemporary, ...how }, table)) {
    if (fact.structural) {
      const { columns, cascades } = changeOfClause(site);
      for (const cascade of cascades) file.facts.tables.push({ ...fact, cascade, isMention: true });
      fact.columns = columns;
    } else if (BULK.test(site.method))
      Object.assign(fact, { columns: columnsOfBulkCall(site), deletes: site.method === 'bulkDelete' || undefined });
    else Object.assign(fact, traitsOfClause(site, table, fact));
  }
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
    if (method === 'table' && (/schema$/i.test(lastName(receiver)) || lastName(root) === 'schema'))
      noteClause(site, 'alter');
    return;
  }
  const isSure =
    isNamedAsDatabase(root) ||
    hasLink(before, CLAUSE) ||
    /^(?:select|insert|update|upsert|delete|where\w*)$/.test(after[0]?.method ?? '');
  if (!isSure || NOT_A_DATABASE.test(lastName(receiver)) || isStoredForWriting(after.at(-1)?.call ?? call)) return;
  const isWrite = method === 'into' || (writesItsTable([...before, ...after]) && !openedTable(file, receiver, after));
  noteClause(site, isWrite ? 'write' : 'read');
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
  if (isKnown || site.method !== 'join') noteClause(site, 'read', table, { tentative: !isKnown });
}

function noteStructure(site: CallSite): void {
  const { root, before } = chainAround(site);
  // Kysely's column methods follow their table, and take the column's name.
  if (hasLink(before, /^(?:create|alter)Table$/) && /Column|Constraint|Index/.test(site.method)) return;
  if (!/schema$|queryInterface|^(?:pgm|queryRunner|migration)$/i.test(lastName(root)) && !isNamedAsDatabase(root))
    return;
  // Kysely's take the name of the index, and node-pg-migrate's the table and its columns.
  if (/^(?:create|drop)Index$/.test(site.method) && site.call.arguments.length < 2) return;
  const [table, renamed] = site.call.arguments;
  const verb = BULK.test(site.method) ? 'write' : /^create(?!Index)/.test(site.method) ? 'create' : 'alter';
  if (table && !ts.isObjectLiteralExpression(table)) noteClause(site, verb);
  if (site.method === 'renameTable') noteClause(site, 'create', renamed);
}

export const SHARED_CLAUSES: [methods: string, read: CallReader][] = [
  ['from into table', noteSource],
  [
    'join innerJoin leftJoin rightJoin fullJoin crossJoin leftOuterJoin rightOuterJoin fullOuterJoin outerJoin',
    noteJoin,
  ],
  [
    `createTable createTableIfNotExists createTableLike createView createMaterializedView alterTable renameTable dropTable
    dropTableIfExists dropView dropViewIfExists addColumn addColumns removeColumn dropColumn dropColumns changeColumn alterColumn
    renameColumn createIndex dropIndex addIndex removeIndex addConstraint removeConstraint batchInsert bulkInsert bulkUpdate bulkDelete`,
    noteStructure,
  ],
];
