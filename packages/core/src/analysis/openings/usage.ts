// Who in the project uses a symbol or a file, as far as openings go by that.

import { folderOf, foldersAbove, isInside, joinPath, nameOf } from '../../files/paths.js';
import { MANIFESTS } from '../../frameworks/registry.js';
import { altersFileList } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, kindSet } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';

const USES = kindSet('calls', 'references', 'extends', 'implements', 'requests', 'registers', 'behind');

/** Gives `visit` the edges of `usersOf` until it says true, and tells whether it did. */
export function hasUser(snapshot: Snapshot, node: number, visit: (edge: number) => boolean = () => true): boolean {
  const graph = snapshot.graph();
  const { incoming } = graph;
  const isOwn = (user: number): boolean =>
    user === node || (graph.containerEdge(user) >= 0 && isOwn(graph.from(graph.containerEdge(user))));
  for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
    const edge = incoming.edge(at);
    const bits = graph.bits(edge);
    if (USES.has(bits) && !(bits & Flag.typeOnly) && !isOwn(graph.from(edge)) && visit(edge)) return true;
  }
  return false;
}

/** Code that names a node at run time, apart from the node itself and its members. */
export function usersOf(snapshot: Snapshot, node: number): number[] {
  const edges: number[] = [];
  hasUser(snapshot, node, (edge) => edges.push(edge) < 0);
  return edges;
}

/** The members of the project's bases and interfaces that this one stands in for. */
export function overridden(snapshot: Snapshot, member: number): number[] {
  const graph = snapshot.graph();
  const bases = graph.outgoingOfKind(member, Edge.overrides).map((edge) => graph.to(edge));
  return bases.filter((base) => graph.fileOf(base) !== 0);
}

/** Whether no code but tests names a symbol, or a member that it overrides. */
export function isUnused(snapshot: Snapshot, node: number): boolean {
  const graph = snapshot.graph();
  const isInProduct = (edge: number): boolean => !snapshot.isTest(snapshot.file(graph.ownerOf(edge)));
  return ![node, ...overridden(snapshot, node)].some((named) => hasUser(snapshot, named, isInProduct));
}

/** The class or object that a member belongs to; zero for anything else. */
export function containerOf(snapshot: Snapshot, node: number): number {
  const graph = snapshot.graph();
  const edge = graph.containerEdge(node);
  return edge < 0 || graph.from(edge) === graph.fileOf(node) ? 0 : graph.from(edge);
}

const TEST_SUPPORT =
  /^(_*(tests?|testing|testdata|specs?|e2e|fixtures?|mocks?)_*|[\w.]+[-_](tests?|e2e)|tests?[-_]\w+|[\w.]+\.(unit|functional|integration)?tests?(\.\w+)?)$/i;
/** These count only at the top of a package, since `app/docs/page.tsx` and `com/example/Shop.java` are the product. */
const SHOWCASE = /^(examples?|samples?|demos?|bench(es|marks?)?|perf[\w-]*|playground|docs?)$/i;
const STORY_OR_BENCHMARK = /\.(stories|story|bench)\.\w+$/;

const SIDE_FOLDERS = keptUnless(altersFileList, () => new Map<string, string | undefined>());

function sideFolderOf(snapshot: Snapshot, path: string): string | undefined {
  const isPackage = (folder: string): boolean =>
    folder === '' || MANIFESTS.some((name) => snapshot.byPath.has(joinPath(folder, name)));
  return getOrCreate(snapshot.get(SIDE_FOLDERS), folderOf(path), () =>
    foldersAbove(path).findLast(
      (folder) => TEST_SUPPORT.test(nameOf(folder)) || (SHOWCASE.test(nameOf(folder)) && isPackage(folderOf(folder))),
    ),
  );
}

/**
 * Whether a file stands beside the product, as tests, examples and benchmarks do. What a framework may do with such a
 * file says nothing about a change to the product, but it does about a change in the same folder.
 */
export function isAside(snapshot: Snapshot, path: string, changed: readonly string[] = []): boolean {
  const file = snapshot.byPath.get(path);
  if (file && snapshot.isTest(file)) return true;
  if (changed.includes(path)) return false;
  if (STORY_OR_BENCHMARK.test(path)) return true;
  const folder = sideFolderOf(snapshot, path);
  return folder !== undefined && !changed.some((other) => isInside(other, folder));
}
