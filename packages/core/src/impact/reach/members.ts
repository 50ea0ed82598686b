// When a member counts as running because its container is used.
import { Edge, Flag, kindSet } from '../../graph/edges.js';
import type { Graph } from '../../graph/graph.js';

export const CALL_OR_REFERENCE = kindSet('calls', 'references');

function isUsed(graph: Graph, node: number): boolean {
  const { incoming } = graph;
  for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
    if ((1 << graph.kind(incoming.edge(at))) & CALL_OR_REFERENCE) return true;
  }
  return false;
}

/** A method that the project's code never calls is dead, or else a framework that was handed the object calls it. */
export function mayBeCalledFromOutside(graph: Graph, member: number): boolean {
  const containment = graph.containerEdge(member);
  const isOpen = (graph.bits(containment) & Flag.open) !== 0;
  let isMethod = false;
  for (const edge of graph.outgoing.of(member)) {
    if (graph.kind(edge) !== Edge.overrides) continue;
    isMethod = true;
    // With a foreign base, a match on the name alone does not rule out that the base calls it.
    const isName = graph.fileOf(graph.to(edge)) === 0;
    if (!(isName && isOpen) && isUsed(graph, graph.to(edge))) return false;
  }
  return isMethod && !isUsed(graph, member);
}
