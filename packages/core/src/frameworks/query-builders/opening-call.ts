// The call that opens a chain with its table, as `knex('users')` does. It looks like any other call, and every builder's
// reader has to know whether a chain has one.
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import {
  isFunctionValue,
  literalText,
  memberAccess,
  nameText,
  uncast,
} from '../../languages/typescript/extract/syntax.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import { hasLink, initializerOf, isNamedAsDatabase, type Link, lastName, linksAfter, linksOf } from './chains.js';

export const CLAUSE =
  /^(?:select\w*|distinct\w*|(?:and|or)?[wW]here\w*|\w+Join|orderBy\w*|groupBy\w*|limit|first|pluck|count\w*|max|min|sum|avg|insert|update|upsert|del|delete|truncate|increment|decrement|returning|onConflict|updateTable|deleteFrom)$/;
/** A builder's other methods, whose names say nothing of SQL. */
const PLAIN_METHOD =
  /^(?:join\w*|with\w*|columns?\w*|modify|transacting|clone|for[A-Z]\w+|union\w*|offset|as|then|stream|timeout)$/;
/** Clauses that hardly anything but an SQL builder has. */
const TELLING_CLAUSE =
  /^(?:where(?:In|Not\w*|Null|Raw|Exists|Between|I?Like)|(?:and|or)Where\w*|\w+Join|returning|onConflict)$/;
const WRITE = /^(?:insert|update|upsert|del|delete|truncate|increment|decrement)$/;
const NAMES_TABLE = /^(?:from|into|table)$/;

export const isUsualName = (callee: Ts.Node): boolean => /^(?:knex|db|trx|tx)$/.test(lastName(callee));

/** `insert(rows)` or `del()`, which write the chain's table, unlike Drizzle's `insert(table).values(rows)`. */
export function writesItsTable(links: readonly Link[]): boolean {
  return links.some(({ method }, at) => WRITE.test(method) && !/^(?:values|set)$/.test(links[at + 1]?.method ?? ''));
}

/** `const query = knex('users')` with a later `query.update(…)` is no read. */
export function isStoredForWriting(chainEnd: Ts.Node): boolean {
  const holder = chainEnd.parent;
  const name = ts.isVariableDeclaration(holder) ? nameText(holder.name) : undefined;
  const block = name && ts.findAncestor(holder, ts.isBlock);
  const writes = (node: Ts.Node): boolean | undefined =>
    ts.isIdentifier(node) ? node.text === name && writesItsTable(linksAfter(node)) : ts.forEachChild(node, writes);
  return Boolean(block && writes(block));
}

function isKnex(file: FileContext, callee: Ts.Node): boolean {
  if (isNamedAsDatabase(callee)) return true;
  const value = valueOfNode(file, callee);
  const type = value[0] === 'instance' ? value[1] : undefined;
  return type?.[0] === 'member' && /^(?:Knex|Transaction)$/.test(type[2]);
}

/** `knex(config)`, `drizzle(pool)`, `getDb(context)` */
function givesClient(name: string, argument: Ts.Node): boolean {
  if (/drizzle|kysely|prisma/i.test(name)) return true;
  if (ts.isObjectLiteralExpression(argument))
    return argument.properties.some((property) => /^(?:client|connection|)$/.test(nameText(property.name) ?? ''));
  const given = ts.isElementAccessExpression(argument)
    ? argument.expression
    : (memberAccess(argument)?.receiver ?? argument);
  const isSettings =
    /conf|options|knexfile|settings$/i.test(lastName(given)) && !/table/i.test(lastName(given) + lastName(argument));
  return isSettings || (/^(?:get|create|open|use)[A-Z]/.test(name) && literalText(argument) === undefined);
}

/** The table in `knex('users')`, if that is what the call is. */
export function tableOfOpeningCall(
  file: FileContext,
  call: Ts.CallExpression,
  after: readonly Link[],
): Ts.Node | undefined {
  const [table, ...others] = call.arguments;
  const callee = uncast(call.expression);
  const name = lastName(callee);
  if (!table || others.length > 0 || isFunctionValue(table) || CLAUSE.test(name) || givesClient(name, table))
    return undefined;
  const next = after[0]?.method;
  if (next !== undefined && !CLAUSE.test(next) && !PLAIN_METHOD.test(next)) return undefined;
  const isLiteral = literalText(table) !== undefined;
  // MongoDB's `client.db('shop')` is a member of something else.
  const isOwnName = !memberAccess(callee) || memberAccess(callee)?.receiver.kind === Kind.ThisKeyword;
  if (hasLink(after, CLAUSE) || hasLink(after, /^join/)) {
    if (isKnex(file, callee)) return table;
    const isTelling =
      hasLink(after, TELLING_CLAUSE) || (hasLink(after, /^where$/) && hasLink(after, /^(?:first|select|update|del)$/));
    return isOwnName && isLiteral && isTelling && !/collection/i.test(name) ? table : undefined;
  }
  const isTable = isLiteral || /table/i.test(table.getText(file.source));
  return isTable && isUsualName(callee) && (isOwnName || name !== 'db') ? table : undefined;
}

/** The table that a chain has opened with by the time that it comes to `next`. */
export function openedTable(file: FileContext, chain: Ts.Node, next: readonly Link[]): Ts.Node | undefined {
  const { root, before } = linksOf(chain);
  const links = [...before, ...next];
  const first = ts.isCallExpression(root) ? tableOfOpeningCall(file, root, links) : undefined;
  return before.reduce((table, { call }, at) => table ?? tableOfOpeningCall(file, call, links.slice(at + 1)), first);
}

/** The table of a builder that a variable holds, or that a function such as `() => knex('users')` returns. */
export function tableOfStoredBuilder(file: FileContext, root: Ts.Node, next: readonly Link[]): Ts.Node | undefined {
  const isCalled = ts.isCallExpression(root);
  const given = initializerOf(file, isCalled ? root.expression : root);
  const builder = isCalled ? given && ts.isArrowFunction(given) && given.body : given;
  if (!builder || ts.isAwaitExpression(builder.parent) || hasLink(next, NAMES_TABLE) || !writesItsTable(next))
    return undefined;
  const { root: start, before } = linksOf(builder);
  const named = isNamedAsDatabase(start) ? before.find(({ method }) => NAMES_TABLE.test(method)) : undefined;
  return named?.call.arguments[0] ?? openedTable(file, builder, next);
}
