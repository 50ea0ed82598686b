// From the code that a report names, or a test that reads like it, to the code behind that.

import { STRIDE } from '../../index/graph/edge-table.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Flag, kindSet } from '../../model/edges.js';
import { holds } from '../chunks/chunk.js';
import { add, capped, type Marks, type Places, raise, strongest } from './marks.js';

const USES = kindSet('calls', 'references', 'extends', 'requests');
const MAX_SEEDS = 20;

/** The symbols that a chunk's lines surely use. */
function usedBy(snapshot: Snapshot, places: Places, chunk: number): Set<number> {
  const graph = snapshot.graph();
  const { id } = places.fileOf(chunk).entry;
  const lines = places.linesOf(chunk);
  const first = graph.firstEdgeOf(id);
  const used = new Set<number>();
  for (let edge = first; lines && edge < first + graph.row(id).length; edge += STRIDE) {
    const bits = graph.bits(edge);
    if (!USES.has(bits) || bits & Flag.typeOnly || !holds(lines, graph.line(edge))) continue;
    if (graph.containerEdge(graph.to(edge)) >= 0) used.add(graph.to(edge));
  }
  return used;
}

/** One step along the graph. A seed shares its strength among what it uses, and a helper that all use gets little. */
export function stepFrom(snapshot: Snapshot, places: Places, seeds: Marks): Marks {
  const graph = snapshot.graph();
  const reached: Marks = new Map();
  for (const [seed, strength] of strongest(seeds, MAX_SEEDS)) {
    const used = usedBy(snapshot, places, seed);
    for (const node of used) {
      const chunk = places.chunkAt(graph.fileOf(node), graph.line(graph.containerEdge(node)));
      if (chunk !== seed) add(reached, chunk, strength / Math.sqrt(used.size * graph.incoming.count(node)));
    }
  }
  return reached;
}

/** By chunk, from 0 to 1: the code within two steps of any of these. */
export function markBehind(snapshot: Snapshot, places: Places, pointedAt: readonly Marks[]): Marks {
  const seeds: Marks = new Map();
  for (const [chunk, strength] of pointedAt.flatMap((marks) => [...marks])) raise(seeds, chunk, strength);
  if (seeds.size === 0) return seeds;
  const reached = stepFrom(snapshot, places, seeds);
  for (const [chunk, strength] of stepFrom(snapshot, places, reached)) add(reached, chunk, strength);
  return capped(reached);
}
