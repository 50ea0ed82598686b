// The other direction: what a target uses, and the files that stand beside it.
import type { Dependency } from '../../api/types/impact.js';
import { folderOf } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge, Flag, kindSet } from '../../model/edges.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import type { Seeds } from '../reach/reach.js';

const USES = kindSet(
  'calls',
  'references',
  'extends',
  'implements',
  'names',
  'reexports',
  'requests',
  'registers',
  'behind',
);

export function findDependencies(snapshot: Snapshot, { files, nodes, origins }: Seeds, maxDepth: number): Dependency[] {
  const graph = snapshot.graph();
  const found = new Map<number, Dependency>();
  const seen = new Set([...nodes, ...files.flatMap((file) => graph.withMembers(file))]);
  let level = [...seen];
  for (let depth = 1; depth <= maxDepth && level.length > 0; depth++) {
    const next: number[] = [];
    for (const node of level) {
      for (const edge of graph.outgoing.of(node)) {
        const target = graph.to(edge);
        const file = graph.fileOf(target);
        const bits = graph.bits(edge);
        const follows =
          USES.has(graph.kind(edge)) ||
          bits & Flag.reexport ||
          (graph.kind(edge) === Edge.contains && bits & Flag.implicit);
        if (!follows || file === 0 || seen.has(target)) continue;
        seen.add(target);
        const isHop = file !== graph.fileOf(node);
        if (target !== file) (isHop ? next : level).push(target);
        if (!isHop || origins.has(file)) continue;
        const dependency = getOrCreate(
          found,
          file,
          (): Dependency => ({ path: snapshot.file(file).path, depth, symbols: [] }),
        );
        if (target !== file) dependency.symbols.push(snapshot.nameOf(target));
      }
    }
    level = next;
  }
  return [...found.values()].sort((a, b) => a.depth - b.depth || compareText(a.path, b.path));
}

/** Source files in the same folders. */
export function findAdjacent(snapshot: Snapshot, origins: ReadonlySet<number>): string[] {
  const folders = new Set([...origins].map((id) => folderOf(snapshot.file(id).path)));
  const isAdjacent = (path: string): boolean => {
    const { id = 0, flags = 0 } = snapshot.byPath.get(path) ?? {};
    return (flags & FileFlag.hasFacts) !== 0 && !origins.has(id);
  };
  return [...folders].flatMap((folder) => snapshot.paths.with('folder', folder).filter(isAdjacent)).sort();
}
