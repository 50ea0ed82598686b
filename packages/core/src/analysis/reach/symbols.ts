// Dependents at the level of symbols.
import { NodeNumbers } from '../../index/graph/node-numbers.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, KIND_MASK, kindSet } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { CALL_OR_REFERENCE, isInvokedImplicitly, runsWithContainer } from './members.js';
import { mayMean } from './packages.js';
import { areApart } from './programs.js';
import type { Reach, Trail } from './reach.js';
import type { Sight } from './sight.js';

export interface SymbolWalk {
  types: boolean;
  /** Follow `possible` edges too. A call by a method's bare name leads on only from a file that has it in sight. */
  plausible?: Sight;
  /**
   * If `const config = load()` calls a seed, everything that imports that file is reached, whether or not it uses
   * `config`.
   */
  eager: boolean;
  /** The edges that it does not go back along. */
  skips?(edge: number): boolean;
}

const PASSES_ON = kindSet('calls', 'references', 'extends', 'implements', 'imports', 'requests', 'behind');
const ENDS_THERE = kindSet('names', 'reexports');
/** These depend on a handler that is changed, but run none of it. */
const NAMES_A_HANDLER = kindSet('registers', 'links');
const TYPED = 1;
const POSSIBLE = 2;
const WALKED = 4;

/** Goes back along edges from the seeds. A step inside one file adds no depth. */
export function walkSymbols(
  snapshot: Snapshot,
  seeds: readonly number[],
  { types, plausible, eager, skips }: SymbolWalk,
): { reach: Reach; nodes: number[]; trail: Trail } {
  const graph = snapshot.graph();
  const { incoming, outgoing } = graph;
  const reach: Reach = new Map();
  const nodes: number[] = [];
  const isSeed = new Set(seeds);
  /** Zero for a node not yet met, else its depth plus one. */
  const met = new NodeNumbers(graph.nodeCount);
  const states = new NodeNumbers(graph.nodeCount);
  /** The state in which each node was last walked. */
  const walked = new NodeNumbers(graph.nodeCount);
  const trail: Trail = { edges: new NodeNumbers(graph.nodeCount), causes: new NodeNumbers(graph.nodeCount) };
  /** By a bare name, the stretch of its incoming edges that may come from a file in sight. */
  const inSight = new Map<number, [first: number, end: number]>();
  let level = [...isSeed];
  let next: number[] = [];
  let depth = 0;
  for (const seed of level) met.set(seed, 1);

  const arrive = (edge: number, cause: number, state: number, passesOn: boolean): void => {
    if (skips?.(edge)) return;
    const from = graph.from(edge);
    const file = graph.fileOf(from);
    const isHop = file !== graph.fileOf(cause);
    const known = isHop ? reach.get(file) : undefined;
    // If a file was reached by its import and now, at the same depth, by a call, the call is the better explanation.
    const explainsMore =
      known?.depth === depth + 1 && passesOn && !(state & POSSIBLE) && ENDS_THERE.has(graph.kind(known.edge));
    if (isHop && (!known || explainsMore))
      reach.set(file, { depth: depth + 1, edge, cause, possible: (state & POSSIBLE) !== 0, trail });
    const mark = depth + (isHop ? 2 : 1);
    if (!passesOn) return;
    const isNearer = met.get(from) === 0 || mark < met.get(from);
    // A node that was met through a call is walked again when it is met through a type, which leads further.
    // Otherwise one more seed could take dependents away.
    if (!isNearer && !(state & TYPED & ~states.get(from))) return;
    states.set(from, isNearer ? state | (states.get(from) & TYPED) : states.get(from) | TYPED);
    if (isNearer) {
      met.set(from, mark);
      trail.edges.set(from, edge);
      trail.causes.set(from, cause);
    }
    (isHop ? next : level).push(from);
  };

  const followUsers = (node: number, state: number): void => {
    const seeded = isSeed.has(node);
    // `let cart: Cart` depends on a change to `Cart` itself, but not on a change to a function that `Cart` calls.
    const typesMatter = types && (depth === 0 || (state & TYPED) !== 0);
    for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
      const edge = incoming.edge(at);
      const bits = graph.bits(edge);
      const kind = bits & KIND_MASK;
      const isTyped = (bits & Flag.typeOnly) !== 0;
      if (isTyped && (!typesMatter || kind === Edge.imports)) continue;
      if ((bits & Flag.possible && !plausible) || (bits & Flag.eager && !(eager && seeded))) continue;
      const passesOn = PASSES_ON.has(kind);
      if (
        passesOn ||
        (seeded && (ENDS_THERE.has(kind) || (types && NAMES_A_HANDLER.has(kind)) || kind === Edge.overrides))
      ) {
        arrive(edge, node, state | (isTyped ? TYPED : 0) | (bits & Flag.possible ? POSSIBLE : 0), passesOn);
      }
    }
  };

  const followDispatch = (node: number, base: number, state: number): void => {
    const byName = graph.fileOf(base) === 0;
    if (byName && !plausible) return;
    const home = graph.fileOf(node);
    const [first, end] =
      byName && plausible && !isSeed.has(node)
        ? getOrCreate(inSight, base, () => graph.incomingBetween(base, ...plausible.between))
        : [incoming.first(base), incoming.end(base)];
    for (let at = first; at < end; at++) {
      const edge = incoming.edge(at);
      const bits = graph.bits(edge);
      if (!CALL_OR_REFERENCE.has(bits) || bits & (Flag.direct | Flag.typeOnly | Flag.eager)) continue;
      if (bits & Flag.possible && !plausible) continue;
      const caller = graph.fileOf(graph.from(edge));
      const passesOn = !byName || Boolean(plausible?.sees(caller, home));
      if (!(passesOn || isSeed.has(node))) continue;
      if (byName && (!mayMean(snapshot, caller, base, home) || areApart(snapshot, home, caller))) continue;
      arrive(edge, node, state | (bits & Flag.possible ? POSSIBLE : 0), passesOn);
    }
  };

  for (; level.length > 0; depth++) {
    for (let position = 0; position < level.length; position++) {
      const node = level[position] as number;
      const state = states.get(node);
      if (walked.get(node) === (state | WALKED)) continue;
      if (walked.get(node) === 0) nodes.push(node);
      walked.set(node, state | WALKED);
      followUsers(node, state);
      const containment = graph.containerEdge(node);
      if (containment < 0) continue;
      if (graph.from(containment) === graph.fileOf(node)) {
        if (plausible && graph.bits(containment) & Flag.implicit && isInvokedImplicitly(snapshot, node))
          arrive(containment, node, state | POSSIBLE, true);
        continue;
      }
      if (runsWithContainer(snapshot, containment)) arrive(containment, node, state, true);
      else if (plausible && isInvokedImplicitly(snapshot, node)) arrive(containment, node, state | POSSIBLE, true);
      for (let at = outgoing.first(node), end = outgoing.end(node); at < end; at++) {
        if (graph.kind(outgoing.edge(at)) === Edge.overrides) followDispatch(node, graph.to(outgoing.edge(at)), state);
      }
    }
    level = next;
    next = [];
  }
  return { reach, nodes, trail };
}
