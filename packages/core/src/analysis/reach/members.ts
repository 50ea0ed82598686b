// When a symbol counts as running because its container is used.
import { languageOf } from '../../frameworks/registry.js';
import type { Graph } from '../../index/graph/graph.js';
import type { IndexView } from '../../index/snapshot.js';
import { nameOfNode } from '../../index/store/symbols.js';
import { Edge, Flag, kindSet } from '../../model/edges.js';
import type { Semantics } from '../../model/semantics.js';
import { NO_SEMANTICS } from '../../model/semantics.js';

export const CALL_OR_REFERENCE = kindSet('calls', 'references');

/** Whether the project's own code names a node. A test's call shows nothing about how the program comes to run it. */
function isUsed(view: IndexView, graph: Graph, node: number, testsCount = false): boolean {
  const { incoming } = graph;
  for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
    const edge = incoming.edge(at);
    const isUse = CALL_OR_REFERENCE.has(graph.kind(edge)) && graph.from(edge) !== node;
    if (isUse && (testsCount || !view.isTest(view.file(graph.fileOf(graph.from(edge)))))) return true;
  }
  return false;
}

function isUncalledMethod(view: IndexView, graph: Graph, member: number): boolean {
  const isOpen = (graph.bits(graph.containerEdge(member)) & Flag.open) !== 0;
  // Without a foreign base, a method that tests call is public interface, and they are the ones to run.
  const isCalled = (node: number): boolean => isUsed(view, graph, node, !isOpen);
  if (isCalled(member)) return false;
  let isMethod = false;
  for (const edge of graph.outgoing.of(member)) {
    if (graph.kind(edge) !== Edge.overrides) continue;
    isMethod = true;
    // With one, a match on the name alone does not rule out that the base calls it.
    if (!(isOpen && graph.fileOf(graph.to(edge)) === 0) && isCalled(graph.to(edge))) return false;
  }
  return isMethod;
}

/**
 * Whether a symbol that no code of the project uses may run all the same: a method, because a framework was handed its
 * object, or a constant such as `const server = listen(handler)`, because loading the file set it going.
 */
export function runsUnasked(view: IndexView, symbol: number): boolean {
  const graph = view.graph();
  const verdicts = view.cached('runs unasked', () => new Int8Array(graph.nodeCount));
  if (verdicts[symbol] === 0) {
    const containment = graph.containerEdge(symbol);
    const isTopLevel = graph.from(containment) === graph.fileOf(symbol);
    const runs = isTopLevel
      ? graph.bits(containment) & Flag.implicit && !isUsed(view, graph, symbol)
      : isUncalledMethod(view, graph, symbol);
    verdicts[symbol] = runs ? 1 : -1;
  }
  return verdicts[symbol] === 1;
}

/** The semantics of the language that a file or a symbol is written in. */
export const semanticsOf = (view: IndexView, node: number): Semantics =>
  languageOf(view.file(view.graph().fileOf(node)).path)?.semantics ?? NO_SEMANTICS;

export function isConstructor(view: IndexView, node: number): boolean {
  const { constructorName } = semanticsOf(view, node).members;
  return constructorName !== undefined && nameOfNode(view, node).endsWith(`.${constructorName}`);
}
