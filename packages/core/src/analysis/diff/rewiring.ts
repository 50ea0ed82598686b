// What a change does to how the application is put together: a route that moved, a listener that went, middleware that
// no longer guards. The code on either side may be untouched, and the graph of the working tree has no trace of the tie.

import { isTestPath, MANIFESTS } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { joinWiring, settingOf } from '../../link/join/join.js';
import { linkFile } from '../../link/link-file.js';
import { definitionKeys } from '../../link/lookups.js';
import { Edge, Flag, KIND_MASK, kindSet, type LinkedEdge, NodeKind } from '../../model/edges.js';
import { isMigrationPath } from '../../model/tables.js';
import { routeNamed, type Statement } from '../../model/wiring.js';
import { compareText } from '../../support/collections.js';
import type { Opening } from '../openings/opening.js';
import type { FileChange } from './compare.js';
import { alteredLookups, earlierWorld, keyOf, type LostEdge } from './lost-edges.js';

type Statements = Map<string, Statement[]>;
type Joined = Map<string, LinkedEdge[]>;

const TIES = kindSet(
  'requests',
  'links',
  'calls',
  'references',
  'behind',
  'reads_table',
  'writes_table',
  'reads_column',
  'writes_column',
);

/** Code that asks for something else is itself among what changed, so only what sets things up is compared. */
const setUp = (statements: readonly Statement[] = []): string =>
  JSON.stringify(
    statements.filter(({ kind }) => !/^(request|consume|use|query)$/.test(kind)),
    (key, value: unknown) => (key === 'line' ? undefined : value),
  );

/** Undefined if the change leaves all that is set up as it was. */
export function earlierStatements(
  snapshot: Snapshot,
  changes: readonly FileChange[],
  now: Statements,
): Statements | undefined {
  const { facts, byPath } = snapshot;
  const world = earlierWorld(snapshot, changes);
  const before: Statements = new Map();
  const keys = changes.flatMap(({ path, oldPath, oldFacts }) =>
    definitionKeys(oldPath, oldFacts?.sites.definitions ?? [], facts.definitions(byPath.get(path)?.id)),
  );
  // A prefix may be a constant in another file.
  for (const id of facts.filesAsking(new Set([...keys, ...alteredLookups(snapshot, changes)]))) {
    const { path } = snapshot.file(id);
    const body = setUp(now.get(path)) === '[]' ? undefined : facts.body(id);
    if (body) before.set(path, linkFile(world, path, body).statements);
  }
  for (const { path } of changes) before.set(path, []);
  for (const { oldPath, oldFacts } of changes)
    if (oldFacts) before.set(oldPath, linkFile(world, oldPath, oldFacts).statements);
  const differs = [...before].some(([path, statements]) => setUp(statements) !== setUp(now.get(path)));
  return differs ? new Map([...now, ...before]) : undefined;
}

export const altersSetUp = (snapshot: Snapshot, changes: readonly FileChange[]): boolean =>
  earlierStatements(snapshot, changes, new Map(snapshot.facts.statements())) !== undefined;

function onlyIn(one: Joined, other: Joined): [path: string, edge: LinkedEdge][] {
  return [...one].flatMap(([path, edges]) => {
    const kept = new Set(other.get(path)?.map(keyOf));
    return edges.filter((edge) => !kept.has(keyOf(edge))).map((edge): [string, LinkedEdge] => [path, edge]);
  });
}

const routeOf = ({ to }: LinkedEdge): string | undefined =>
  'named' in to && to.named === NodeKind.route ? to.name : undefined;

function lostRoutes(lost: readonly [string, LinkedEdge][]): Opening[] {
  const ofKind = (kind: number): [string, LinkedEdge][] => lost.filter(([, { bits }]) => (bits & KIND_MASK) === kind);
  const requested = new Set(ofKind(Edge.consumes).map(([, edge]) => routeOf(edge)));
  return ofKind(Edge.provides).flatMap(([path, edge]): Opening[] => {
    const name = routeOf(edge);
    if (name === undefined || requested.has(name) || isTestPath(path)) return [];
    const { method, path: url } = routeNamed(name);
    const finding = (): string =>
      `(before the change) ${method} ${url} was served, and nothing in the project requested it`;
    return [{ path, line: edge.line || 1, code: 'route_without_client', paths: [], finding }];
  });
}

/** A field that stood for a column, and is gone or stands for another. */
export interface LostField {
  path: string;
  symbol: string;
  /** See `columnName`. */
  column: string;
}

export interface Rewiring {
  edges: LostEdge[];
  openings: Opening[];
  losesRoutes: boolean;
  fields: LostField[];
}

export function findRewiring(snapshot: Snapshot, changes: readonly FileChange[]): Rewiring {
  const now: Statements = new Map(snapshot.facts.statements());
  const then = earlierStatements(snapshot, changes, now);
  if (!then) return { edges: [], openings: [], losesRoutes: false, fields: [] };
  const joined = (statements: Statements): Joined =>
    joinWiring(
      [...statements].sort(([a], [b]) => compareText(a, b)),
      settingOf((path) => snapshot.byPath.has(path), MANIFESTS, isTestPath),
    );
  const [before, after] = [joined(then), joined(now)];
  const lost = onlyIn(before, after);
  // Middleware that is newly ahead of a route changes what that route does, as does one that is gone.
  const guarded = onlyIn(after, before).filter(([, { bits }]) => (bits & KIND_MASK) === Edge.behind);
  const edges = [...lost, ...guarded].flatMap(([path, edge]): LostEdge[] => {
    const fileId = snapshot.byPath.get(path)?.id;
    const isUser = TIES.has(edge.bits) && !(edge.bits & Flag.structural) && !isMigrationPath(path);
    return fileId !== undefined && isUser ? [{ ...edge, fileId, isBroken: false }] : [];
  });
  const fields = lost.flatMap(([path, { from: symbol, to, bits }]): LostField[] =>
    'named' in to && to.named === NodeKind.column && (bits & KIND_MASK) === Edge.references
      ? [{ path, symbol, column: to.name }]
      : [],
  );
  return { edges, fields, openings: lostRoutes(lost), losesRoutes: lost.some(([, edge]) => routeOf(edge)) };
}
