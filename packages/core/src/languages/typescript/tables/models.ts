// Calls on a model: Prisma's `client.user.update(…)` and Drizzle's `db.query.users.findMany(…)`.
import type { Expr } from '../../../model/expr.js';
import { type TableAccess, TableKey } from '../../../model/tables.js';
import { noteComputedTable, noteTableBy } from '../../sql/note.js';
import { type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { memberAccess, nameText, uncast } from '../extract/syntax.js';
import { valueOfNode } from '../extract/values.js';
import { type CallSite, initializerOf, isNamedAsDatabase, lastName } from './chains.js';
import { drizzleModel } from './definitions.js';

export const MODEL_METHODS = `findMany findFirst findFirstOrThrow findUnique findUniqueOrThrow count aggregate groupBy create
  createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany`;

const WRITES = /^(?:create|update|upsert|delete|connectOrCreate)/;
/** Names that much else than Prisma gives its methods. */
const COMMON_METHOD = /^(?:count|aggregate|groupBy|create|update|upsert|delete)$/;
/** Keys of an argument that lead to no other model. */
const CLAUSES =
  /^(?:include|select|with|where|orderBy|_count|AND|OR|NOT|some|every|none|is|isNot|data|create|update|upsert|createMany|updateMany|connectOrCreate)$/;
const MAX_DEPTH = 12;

function comesFromPrisma(file: FileContext, value: Expr | string, depth = 0): boolean {
  if (typeof value === 'string')
    return /^(?:PrismaClient|TransactionClient|\$transaction|\$extends)$|prisma/i.test(value);
  const given = value[0] === 'symbol' ? file.symbols.get(value[1])?.value : undefined;
  if (given && depth < 6) return comesFromPrisma(file, given, depth + 1);
  return depth < 6 && value[0] !== 'object' && value.slice(1).some((part) => comesFromPrisma(file, part, depth + 1));
}

function objectsIn(site: CallSite, written: Ts.Node | undefined, depth = 0): Ts.ObjectLiteralExpression[] {
  if (!written || depth > 3) return [];
  const node = initializerOf(site.file, written) ?? uncast(written);
  const within = (...parts: readonly Ts.Node[]): Ts.ObjectLiteralExpression[] =>
    parts.flatMap((part) => objectsIn(site, part, depth + 1));
  if (ts.isObjectLiteralExpression(node))
    return [node, ...within(...node.properties.filter(ts.isSpreadAssignment).map(({ expression }) => expression))];
  if (ts.isConditionalExpression(node)) return within(node.whenTrue, node.whenFalse);
  if (ts.isBinaryExpression(node)) return within(node.right);
  return ts.isArrayLiteralExpression(node) ? within(...node.elements.slice(0, 20)) : [];
}

function keysOf(objects: readonly Ts.ObjectLiteralExpression[]): string[] {
  return objects.flatMap(({ properties }) => properties.map((property) => nameText(property.name) ?? '...'));
}

/** Follows the relations that an argument includes, filters by or writes through. The schema says which keys are such. */
function noteRelated(
  site: CallSite,
  argument: Ts.Node,
  path: string,
  clause: string,
  seen: Set<Ts.Node>,
  depth = 0,
): void {
  const { file, from, call } = site;
  for (const object of depth < MAX_DEPTH ? objectsIn(site, argument) : []) {
    if (seen.size === seen.add(object).size) continue;
    for (const property of object.properties) {
      const key = nameText(property.name);
      const value = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      if (!key || !value || value.kind === ts.SyntaxKind.FalseKeyword) continue;
      const inner = keysOf(objectsIn(site, value));
      const isData = /^(?:data|create|update)$/.test(clause);
      if (CLAUSES.test(key)) noteRelated(site, value, path, key, seen, depth + 1);
      else if (clause && (inner.length > 0 || /^(?:include|select|with)$/.test(clause))) {
        const isInCall = property.pos >= call.pos && property.end <= call.end;
        const place = { from, line: file.lineOf(isInCall ? property : site.at) };
        const verb = isData && inner.some((operation) => WRITES.test(operation)) ? 'write' : 'read';
        noteTableBy(file.facts, place, { key: TableKey.model(`${path}.${key}`) }, verb, true);
        noteRelated(
          site,
          value,
          `${path}.${key}`,
          /^(?:include|select|with)$/.test(clause) || isData ? '' : clause,
          seen,
          depth + 1,
        );
      }
    }
  }
}

/** `user` and `prisma` for `prisma.user`, or for a local name that stands for that. */
function modelOf({ file, receiver }: CallSite): { name: string; client?: Ts.Node; at: Ts.Node } | undefined {
  const access = memberAccess(initializerOf(file, receiver) ?? receiver);
  if (access) return { name: access.name, client: uncast(access.receiver), at: memberAccess(receiver)?.at ?? receiver };
  const named = ts.isIdentifier(receiver) ? valueOfNode(file, receiver) : undefined;
  const value = named?.[0] === 'symbol' ? file.symbols.get(named[1])?.value : named;
  const isTakenFromClient = value?.[0] === 'member' && value[1][0] !== 'module' && comesFromPrisma(file, value[1]);
  return isTakenFromClient ? { name: value[2], at: receiver } : undefined;
}

export function noteModelCall(site: CallSite): void {
  const { file, from, call, method, receiver } = site;
  const verb = WRITES.test(method) ? 'write' : 'read';
  const model = modelOf(site);
  if (!model) {
    const isComputed = ts.isElementAccessExpression(receiver) && isNamedAsDatabase(receiver.expression);
    if (isComputed) noteComputedTable(file.facts, file.lineOf(site.at), verb);
    return;
  }
  const { client } = model;
  const [argument] = call.arguments;
  const isDrizzle = client && lastName(client) === 'query' && /^find(?:Many|First)$/.test(method);
  const isPrisma = !client || /prisma/i.test(lastName(client)) || comesFromPrisma(file, valueOfNode(file, client));
  const place = { from, line: file.lineOf(model.at) };
  if (COMMON_METHOD.test(method) && !isPrisma) {
    const keys = keysOf(objectsIn(site, argument));
    const isOpen = keys.length === 0 || keys.includes('...');
    const hasPrismaKeys = keys.some((key) => /^(?:data|where|by|_\w+)$/.test(key));
    if (!hasPrismaKeys && !(isOpen && isNamedAsDatabase(client))) {
      const table = { key: TableKey.model(model.name) };
      const access: TableAccess = { ...place, access: verb, table, tentative: true, client: valueOfNode(file, client) };
      if (isOpen) file.facts.tables.push(access);
      return;
    }
  }
  const path = isDrizzle ? drizzleModel(model.name) : model.name;
  const isSure = isDrizzle || (client !== undefined && /^prisma/i.test(lastName(client)));
  noteTableBy(file.facts, place, { key: TableKey.model(path) }, verb, !isSure);
  if (argument) noteRelated(site, argument, path, '', new Set());
}
