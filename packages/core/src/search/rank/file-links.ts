// What the graph says about a file: how many use it, and how near it is to another.
import type { Snapshot } from '../../index/snapshot.js';
import { PROXIMITY } from './weights.js';

/** The ids of the files one step away. */
export function linksOf(snapshot: Snapshot, fileId: number): { uses: number[]; usedBy: number[] } {
  const files = snapshot.fileGraph();
  return {
    uses: Array.from(files.outgoing.of(fileId), (link) => files.to(link)),
    usedBy: Array.from(files.incoming.of(fileId), (link) => files.from(link)),
  };
}

export function countUsers(snapshot: Snapshot, fileId: number): number {
  const { incoming } = snapshot.fileGraph();
  return incoming.end(fileId) - incoming.first(fileId);
}

/** How near each file is to this one, in either direction. Far files are absent. */
export function proximityTo(snapshot: Snapshot, fileId: number): Map<number, number> {
  const nearness = new Map([[fileId, 1]]);
  let ring = [fileId];
  for (const value of PROXIMITY) {
    const reached = ring.flatMap((id) => Object.values(linksOf(snapshot, id)).flat());
    ring = [...new Set(reached)].filter((id) => !nearness.has(id));
    for (const id of ring) nearness.set(id, value);
  }
  return nearness;
}
