// Dependents at the level of files, for a change that could be anywhere in one.

import { languageOf } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import { NodeNumbers } from '../../index/graph/node-numbers.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { Flag } from '../../model/edges.js';
import type { Reach } from './reach.js';

export type FileWalk = 'uses' | 'runtime' | 'imports';

/**
 * Each file passes the change on by some ties only. A barrel that merely re-exports passes it on by none, since those who
 * take the name through it have their own edge to the declaration.
 */
export function walkFiles(snapshot: Snapshot, targets: readonly number[], mode: FileWalk): Reach {
  const graph = snapshot.graph();
  const files = snapshot.fileGraph();
  const { incoming } = files;
  const uses = { uses: Tie.uses, runtime: Tie.usesAtRunTime, imports: Tie.imports }[mode];
  const through = { uses: Tie.through, runtime: Tie.throughAtRunTime, imports: 0 }[mode];
  const reexports = mode === 'imports' ? 0 : Tie.reexports;
  const reach: Reach = new Map();
  /** One more than the ties by which a file passes the change on, so that zero stands for a file not yet met. */
  const passing = new NodeNumbers(graph.nodeCount);
  let level = targets.map((file) => {
    const ties =
      uses |
      through |
      reexports |
      (mode === 'uses' ? Tie.links : 0) |
      (snapshot.file(file).flags & FileFlag.runsOnImport ? Tie.loads : 0);
    passing.set(file, ties + 1);
    return { file, ties, possible: false };
  });
  for (let depth = 1; level.length > 0; depth++) {
    const next: typeof level = [];
    for (const { file, ties, possible: inherited } of level) {
      for (let at = incoming.first(file), end = incoming.end(file); at < end; at++) {
        const link = incoming.edge(at);
        const tied = files.bits(link);
        if (!(tied & ties)) continue;
        const from = files.from(link);
        const isUser = (tied & ties & (uses | through)) !== 0;
        const runsIt = (tied & ties & Tie.loads) !== 0 || (isUser && (tied & Tie.usesOnImport) !== 0);
        const known = passing.get(from) - 1;
        const gained = ((isUser ? uses | reexports : 0) | (runsIt ? Tie.loads : 0)) & ~Math.max(known, 0);
        if (known >= 0 && gained === 0) continue;
        const edge = files.edge(link);
        const possible = inherited || (graph.bits(edge) & Flag.possible) !== 0;
        if (known < 0) reach.set(from, { depth, edge, cause: graph.to(edge), possible, walk: reach });
        passing.set(from, (Math.max(known, 0) | gained) + 1);
        if (gained) next.push({ file: from, ties: gained, possible });
      }
    }
    level = next;
  }
  return reach;
}

/** A template has no symbols. It runs as a whole, for the code that renders it. */
export const isTemplate = (snapshot: Snapshot, file: number): boolean =>
  languageOf(snapshot.file(file).path)?.name === 'Markup';

/** All that runs when these files are used or loaded. */
export function nodesOfFiles(snapshot: Snapshot, files: readonly number[]): number[] {
  const graph = snapshot.graph();
  const runsItself = (id: number): boolean =>
    isTemplate(snapshot, id) || Boolean(snapshot.file(id).flags & FileFlag.runsOnImport);
  return files.flatMap((id) => graph.withMembers(id).slice(runsItself(id) ? 0 : 1));
}
