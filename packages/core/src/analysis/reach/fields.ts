// The code that may use a field, on a value whose type is not known.

import { LANGUAGES } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';

const FAMILIES = [...new Set(LANGUAGES.map(({ semantics }) => semantics.family))];

/** The edges of all reads and writes of a member of this name, in any language unless some families are given. */
export function usesByName(snapshot: Snapshot, name: string, families: readonly string[] = FAMILIES): number[] {
  const graph = snapshot.graph();
  const isUse = (edge: number): boolean =>
    graph.kind(edge) === Edge.references && !(graph.bits(edge) & (Flag.eager | Flag.typeOnly | Flag.structural));
  return families.flatMap((family) => {
    const node = snapshot.namedNodes(NodeKind.method(family)).get(name);
    return node === undefined ? [] : [...graph.incoming.of(node)].filter(isUse);
  });
}
