// Queries that go by a model and take an object, as Prisma's and Drizzle's `users.findMany({ with: … })` do.
import { noteTableBy } from '../../languages/sql/note.js';
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import { memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import type { CallSite } from '../../languages/typescript/hooks.js';
import { TableKey } from '../../model/tables.js';
import { initializerOf } from './chains.js';

export const MODEL_WRITES = /^(?:create|update|upsert|delete|connectOrCreate)/;
/** Keys of an argument that lead to no other model. */
const CLAUSES =
  /^(?:include|select|with|where|orderBy|_count|AND|OR|NOT|some|every|none|is|isNot|data|create|update|upsert|createMany|updateMany|connectOrCreate)$/;
const MAX_DEPTH = 12;

export function objectsIn(site: CallSite, written: Ts.Node | undefined, depth = 0): Ts.ObjectLiteralExpression[] {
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

export function keysOf(objects: readonly Ts.ObjectLiteralExpression[]): string[] {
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
        const verb = isData && inner.some((operation) => MODEL_WRITES.test(operation)) ? 'write' : 'read';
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

/** `user` and `db` for a call on `db.user`, or on a local name that stands for that. */
export function modelAccess({ file, receiver }: CallSite): { name: string; client: Ts.Node; at: Ts.Node } | undefined {
  const access = memberAccess(initializerOf(file, receiver) ?? receiver);
  return access && { name: access.name, client: uncast(access.receiver), at: memberAccess(receiver)?.at ?? receiver };
}

interface ModelQuery {
  /** The model, as `TableKey.model` takes it. */
  path: string;
  /** Where its line is read from. */
  at: Ts.Node;
  verb: 'read' | 'write';
  tentative: boolean;
}

/** Records the access to the model's table, and to those of the relations that the query names. */
export function noteModelQuery(site: CallSite, { path, at, verb, tentative }: ModelQuery): void {
  const { file, from, call } = site;
  noteTableBy(file.facts, { from, line: file.lineOf(at) }, { key: TableKey.model(path) }, verb, tentative);
  if (call.arguments[0]) noteRelated(site, call.arguments[0], path, '', new Set());
}
