// The graph seen file by file.
import { Flag, kindSet } from '../../graph/edges.js';
import type { IndexView } from '../../graph/view.js';
import { getOrCreate } from '../../support/collections.js';
import { PROXIMITY } from './weights.js';

/** File ids to file ids. */
export interface FileLinks {
  uses: Map<number, Set<number>>;
  usedBy: Map<number, Set<number>>;
}

const LINKING = kindSet('imports', 'calls', 'references', 'extends', 'implements', 'names');

function linkFiles(view: IndexView): FileLinks {
  const graph = view.graph();
  const links: FileLinks = { uses: new Map(), usedBy: new Map() };
  const newSet = (): Set<number> => new Set();
  graph.forEachEdge((edge) => {
    if (!(LINKING & (1 << graph.kind(edge))) || graph.bits(edge) & Flag.possible) return;
    const from = graph.fileOf(graph.from(edge));
    const to = graph.fileOf(graph.to(edge));
    if (!from || !to || from === to) return;
    getOrCreate(links.uses, from, newSet).add(to);
    getOrCreate(links.usedBy, to, newSet).add(from);
  });
  return links;
}

export const fileLinksOf = (view: IndexView): FileLinks => view.cached('file links', () => linkFiles(view));

/** How near each file is to this one, in either direction. Far files are absent. */
export function proximityTo(view: IndexView, fileId: number): Map<number, number> {
  const { uses, usedBy } = fileLinksOf(view);
  const nearness = new Map<number, number>();
  let ring = new Set([fileId]);
  PROXIMITY.forEach((value, step) => {
    for (const id of ring) nearness.set(id, value);
    if (step === PROXIMITY.length - 1) return;
    const next = new Set<number>();
    for (const id of ring) {
      for (const links of [uses, usedBy])
        for (const other of links.get(id) ?? []) if (!nearness.has(other)) next.add(other);
    }
    ring = next;
  });
  return nearness;
}
