// When a symbol counts as running because its container is used.

import { languageOf } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Graph } from '../../index/graph/graph.js';
import { NodeNumbers } from '../../index/graph/node-numbers.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, kindSet } from '../../model/edges.js';
import type { Semantics } from '../../model/semantics.js';
import { NO_SEMANTICS, namesConstructor } from '../../model/semantics.js';

export const CALL_OR_REFERENCE = kindSet('calls', 'references');

/**
 * Whether the project's code names a node. A call from a test is not enough as a rule: the program may still come to
 * run it some other way, as through a framework.
 */
function isUsed(snapshot: Snapshot, graph: Graph, node: number, testsCount = false): boolean {
  const { incoming } = graph;
  for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
    const edge = incoming.edge(at);
    const isUse = CALL_OR_REFERENCE.has(graph.kind(edge)) && graph.from(edge) !== node;
    if (isUse && (testsCount || !snapshot.isTest(snapshot.file(graph.fileOf(graph.from(edge)))))) return true;
  }
  return false;
}

function isUncalledMethod(snapshot: Snapshot, graph: Graph, member: number): boolean {
  const isOpen = (graph.bits(graph.containerEdge(member)) & Flag.open) !== 0;
  // A class is "open" if it has a foreign base, which may call any of its methods. In a class that is not, a method
  // that only tests call is plain public interface, so those calls count.
  const isCalled = (node: number): boolean => isUsed(snapshot, graph, node, !isOpen);
  if (isCalled(member)) return false;
  let isMethod = false;
  for (const edge of graph.outgoing.of(member)) {
    if (graph.kind(edge) !== Edge.overrides) continue;
    isMethod = true;
    // In an open class, some `x.render()` on an unknown value is no proof that the project calls this `render`.
    if (!(isOpen && graph.fileOf(graph.to(edge)) === 0) && isCalled(graph.to(edge))) return false;
  }
  return isMethod;
}

/** A question about a node that the graph alone answers. Each answer is kept until the graph changes. */
function remembered(ask: (snapshot: Snapshot, node: number) => boolean): typeof ask {
  const kept = keptUnless(altersGraph, (snapshot) => new NodeNumbers(snapshot.graph().nodeCount));
  return (snapshot, node) => {
    const verdicts = snapshot.get(kept);
    if (verdicts.get(node) === 0) verdicts.set(node, ask(snapshot, node) ? 1 : -1);
    return verdicts.get(node) === 1;
  };
}

/** Whether a framework runs a symbol for those who request its route or raise its event, and for nobody else. */
export const isServed: (snapshot: Snapshot, node: number) => boolean = remembered((snapshot, node) => {
  const graph = snapshot.graph();
  const { outgoing } = graph;
  for (let at = outgoing.first(node), end = outgoing.end(node); at < end; at++)
    if (graph.bits(outgoing.edge(at)) & Flag.served) return true;
  return false;
});

/** A decorated method counts as running with its class, unless it is known who has the framework run it. */
export function runsWithContainer(snapshot: Snapshot, containment: number): boolean {
  const graph = snapshot.graph();
  return (graph.bits(containment) & Flag.implicit) !== 0 && !isServed(snapshot, graph.to(containment));
}

/**
 * Whether a symbol that no code of the project uses may run all the same: a method, because a framework was handed its
 * object, or a constant such as `const server = listen(handler)`, because loading the file set it going.
 */
export const isInvokedImplicitly: (snapshot: Snapshot, symbol: number) => boolean = remembered((snapshot, symbol) => {
  const graph = snapshot.graph();
  const containment = graph.containerEdge(symbol);
  const isTopLevel = graph.from(containment) === graph.fileOf(symbol);
  const runs = isTopLevel
    ? (graph.bits(containment) & Flag.implicit) !== 0 && !isUsed(snapshot, graph, symbol)
    : isUncalledMethod(snapshot, graph, symbol);
  return runs && !isServed(snapshot, symbol);
});

/** The semantics of the language that a file or a symbol is written in. */
export const semanticsOf = (snapshot: Snapshot, node: number): Semantics =>
  languageOf(snapshot.file(snapshot.graph().fileOf(node)).path)?.semantics ?? NO_SEMANTICS;

export function isConstructor(snapshot: Snapshot, node: number): boolean {
  return namesConstructor(semanticsOf(snapshot, node), snapshot.nameOf(node));
}

export const isFunctionKind = (kind: string | undefined): boolean => kind === 'function' || kind === 'method';

export const isFunction = (snapshot: Snapshot, node: number): boolean => isFunctionKind(snapshot.symbols.kindOf(node));
