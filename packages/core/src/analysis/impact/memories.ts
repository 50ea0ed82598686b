// The memories that bear on a change.
import type { MemoryItem, Place } from '../../api/types/notes.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { BesideOptions } from '../../memory/documents/beside.js';
import { notesFirst } from '../../memory/documents/items.js';
import type { Radius } from '../reach/dependents.js';
import type { Change } from './change.js';

/** The memories anchored at these places, in their order. */
export type Recall = (places: Place[], options?: BesideOptions) => MemoryItem[];

/** Only a bug on the target itself raises the risk; one on a dependent is merely worth knowing. */
export function relevantMemories(
  snapshot: Snapshot,
  { files, nodes, places, columns }: Change,
  radius: Radius,
  recall: Recall,
): { memories: MemoryItem[]; pastBugs: number } {
  const graph = snapshot.graph();
  const placeOf = (node: number): Place => {
    const { path } = snapshot.file(graph.fileOf(node));
    const symbol = snapshot.nameOf(node);
    return symbol ? { path, symbol } : { path };
  };
  const ofColumns = columns.map(({ table, name }): Place => ({ table: snapshot.nameOf(table), symbol: name }));
  const own = recall([...[...files, ...nodes].map(placeOf), ...places, ...ofColumns]);
  const nearPlaces = [...radius.reach].flatMap(([file, { depth, edge, possible }]) => {
    if (depth > 1 || possible) return [];
    return [files.length > 0 || edge < 0 ? file : graph.from(edge)];
  });
  const direct = new Set([...nodes.map((node) => graph.fileOf(node)), ...nearPlaces.map((node) => graph.fileOf(node))]);
  const reached = radius.nodes.filter((node) => direct.has(graph.fileOf(node)));
  const near = recall([...new Set([...nearPlaces, ...reached])].map(placeOf), { onlyNamed: true });
  return {
    memories: notesFirst([...new Map([...own, ...near].map((memory) => [memory.id, memory])).values()]),
    pastBugs: own.filter(({ kind }) => kind === 'bug' || kind === 'error').length,
  };
}
