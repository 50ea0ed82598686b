// Which code each test can run. It goes forwards from 32 tests at a time, one bit each.

import { NodeNumbers } from '../../index/graph/node-numbers.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, KIND_MASK, kindSet } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { isFunction, isInvokedImplicitly, runsWithContainer } from '../reach/members.js';
import { redirectsOf } from '../reach/redirects.js';

const NONE: readonly number[] = [];
export const BATCH_SIZE = 32;
export const RUNS = kindSet('calls', 'references', 'extends', 'imports', 'requests', 'behind');

/**
 * For each node, a bit for each of the `roots` that reaches it. A call through a base member or a bare name reaches a
 * method only for the tests that also reach its class: the others have no such object to call it on. `remote` has the bits of
 * those that may have a whole program running beside them.
 */
export function spreadForwards(snapshot: Snapshot, roots: readonly (readonly number[])[], remote = 0): NodeNumbers {
  const graph = snapshot.graph();
  const { outgoing } = graph;
  const masks = new NodeNumbers(graph.nodeCount);
  const unspread = new NodeNumbers(graph.nodeCount);
  const queue: number[] = [];
  /** By a base member or a bare name, the members that stand in for it in the classes that have been reached. */
  const waiting = new Map<number, Set<number>>();
  const reach = (node: number, tests: number): void => {
    const gained = tests & ~masks.get(node);
    if (gained === 0) return;
    masks.set(node, masks.get(node) | gained);
    if (unspread.get(node) === 0) queue.push(node);
    unspread.set(node, unspread.get(node) | gained);
  };
  const reachMember = (containment: number, tests: number): void => {
    const member = graph.to(containment);
    if ((tests & ~masks.get(member)) === 0) return;
    if (runsWithContainer(snapshot, containment) || isInvokedImplicitly(snapshot, member)) reach(member, tests);
    // The linker puts a member's `overrides` edges ahead of its references.
    for (let at = outgoing.first(member), end = outgoing.end(member); at < end; at++) {
      const edge = outgoing.edge(at);
      if (graph.kind(edge) === Edge.contains) continue;
      if (graph.kind(edge) !== Edge.overrides) break;
      getOrCreate(waiting, graph.to(edge), () => new Set()).add(member);
      reach(member, tests & masks.get(graph.to(edge)));
    }
  };
  const followRedirects = (): void => {
    const { followers, gates, steps, unread, handlers } = redirectsOf(snapshot);
    const reaching = (nodes: number[]): number => nodes.reduce((tests, node) => tests | masks.get(node), 0);
    const following = reaching(followers);
    if (following === 0) return;
    for (const gate of gates) reach(gate, following);
    for (const [from, to] of steps) reach(to, following & masks.get(from));
    const astray = following & reaching(unread);
    for (const handler of handlers) reach(handler, astray);
  };

  for (const [position, nodes] of roots.entries()) for (const node of nodes) reach(node, 1 << position);
  for (let next = 0; next < queue.length; next++) {
    const node = queue[next] as number;
    const tests = unspread.get(node);
    unspread.set(node, 0);
    const file = graph.fileOf(node);
    for (let at = outgoing.first(node), end = outgoing.end(node); at < end; at++) {
      const edge = outgoing.edge(at);
      const bits = graph.bits(edge);
      // Such a handler is there only once its function has run, in the test or in a program that the test talks to.
      if (bits & Flag.inline && isFunction(snapshot, graph.to(edge))) reach(graph.to(edge), tests & remote);
      else if (RUNS.has(bits) && !(bits & Flag.typeOnly)) reach(graph.to(edge), tests);
      else if ((bits & KIND_MASK) !== Edge.contains) continue;
      else if (node !== file) reachMember(edge, tests);
      else if (bits & Flag.implicit && isInvokedImplicitly(snapshot, graph.to(edge))) reach(graph.to(edge), tests);
    }
    for (const member of waiting.get(node) ?? NONE)
      reach(member, tests & masks.get(graph.from(graph.containerEdge(member))));
    if (next === queue.length - 1) followRedirects();
  }
  return masks;
}
