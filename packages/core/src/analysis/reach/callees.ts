// What may run when some code runs: the walk forward along calls and uses.

import { isCode } from '../../frameworks/registry.js';
import { altersSymbols } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, kindSet } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { implicitImplementations, isInterfaceMember } from './implementations.js';
import { isConstructor, semanticsOf } from './members.js';
import { methodsMeant } from './packages.js';

export interface CallStep {
  node: number;
  /** Undefined where the walk began. */
  previous?: CallStep;
  /** Some link of the chain is not certain. */
  possible: boolean;
  /** Some link of the chain is a match on a method's name. */
  guessed: boolean;
  /** It is named without being called. */
  mentioned?: boolean;
}

export interface Reach {
  /** Certain ones first, and nearest first among those. */
  steps: Map<number, CallStep>;
  /** The calls, on values of unknown type, that were not followed. */
  unfollowed: number[];
}

/** A call by name alone is followed only while it points somewhere in particular. */
const MAX_NAMESAKES = 3;

export const firstStep = (node: number): CallStep => ({ node, possible: false, guessed: false });

export function labelOf(snapshot: Snapshot, node: number): string {
  const { path } = snapshot.file(snapshot.graph().fileOf(node));
  const symbol = snapshot.nameOf(node);
  return symbol ? `${path}#${symbol}` : path;
}

export function chainOf(snapshot: Snapshot, last: CallStep): string[] {
  const chain: string[] = [];
  for (let step: CallStep | undefined = last; step; step = step.previous) chain.push(labelOf(snapshot, step.node));
  return chain.reverse();
}

function runsWithItsClass(snapshot: Snapshot, member: number): boolean {
  return snapshot.symbols.kindOf(member) === 'property' || isConstructor(snapshot, member);
}

function isVariable(snapshot: Snapshot, node: number): boolean {
  return snapshot.symbols.kindOf(node) === 'variable';
}

const WITH_CODE = keptUnless(altersSymbols, () => new Map<readonly number[], number[]>());

/** The methods with code that a call in this file by a bare name may mean. */
function methodsNamed(snapshot: Snapshot, file: number, name: number): number[] {
  const methods = methodsMeant(snapshot, file, name);
  const hasCode = (method: number): boolean => !isInterfaceMember(snapshot, method);
  return getOrCreate(snapshot.get(WITH_CODE), methods, () => methods.filter(hasCode));
}

const FOLLOWED = kindSet('calls', 'references', 'extends', 'reexports', 'behind');

export function reachFrom(snapshot: Snapshot, starts: readonly CallStep[]): Reach {
  const graph = snapshot.graph();
  const { outgoing } = graph;
  const steps = new Map<number, CallStep>();
  const unfollowed: number[] = [];
  const [certain, doubtful, guesses]: [CallStep[], CallStep[], CallStep[]] = [[...starts], [], []];
  const go = (
    previous: CallStep,
    node: number,
    isPossible: boolean,
    by: 'call' | 'mention' | 'name' = 'call',
  ): void => {
    if (steps.has(node)) return;
    const [possible, guessed] = [previous.possible || isPossible, previous.guessed || by === 'name'];
    const queue = guessed ? guesses : possible ? doubtful : certain;
    queue.push({ node, previous, possible, guessed, mentioned: by === 'mention' });
  };
  const goByName = (step: CallStep, edge: number): void => {
    if (step.guessed) return;
    const name = snapshot.nameOf(graph.to(edge));
    if (semanticsOf(snapshot, step.node).standardValues.isCommonMethod?.(name)) return;
    const namesakes = methodsNamed(snapshot, graph.fileOf(step.node), graph.to(edge));
    if (namesakes.length <= MAX_NAMESAKES) for (const member of namesakes) go(step, member, true, 'name');
    else if (!(graph.bits(edge) & Flag.structural)) unfollowed.push(edge);
  };
  const goToSymbol = (step: CallStep, edge: number): void => {
    const [bits, to] = [graph.bits(edge), graph.to(edge)];
    const isMention = graph.kind(edge) === Edge.references && !(bits & Flag.eager);
    // Code that names `const handlers = { a, b }` without calling it may run `a`, `b` or neither.
    const isListed = isMention && step.mentioned && !step.possible && !steps.has(to) && isVariable(snapshot, step.node);
    go(step, to, isListed || Boolean(bits & Flag.possible), isMention ? 'mention' : 'call');
    if (bits & Flag.direct) return;
    for (const override of graph.overriders(to)) go(step, override, true);
    for (const method of implicitImplementations(snapshot, to)) go(step, method, true);
  };
  const follow = (step: CallStep, edge: number): void => {
    const [kind, bits, to] = [graph.kind(edge), graph.bits(edge), graph.to(edge)];
    const file = graph.fileOf(to);
    if (bits & Flag.typeOnly || (kind === Edge.reexports && step.previous)) return;
    if (!file) {
      if (kind === Edge.calls && graph.overriders(to).length > 0) goByName(step, edge);
    } else if (to === file) {
      if (!isCode(snapshot.file(file).path)) go(step, to, Boolean(bits & Flag.possible));
    } else if (kind === Edge.contains) {
      if (bits & Flag.implicit && step.node !== file)
        go(step, to, step.possible || step.mentioned || !runsWithItsClass(snapshot, to));
    } else if (FOLLOWED.has(kind)) goToSymbol(step, edge);
  };
  for (const queue of [certain, doubtful, guesses]) {
    for (const step of queue) {
      if (steps.has(step.node)) continue;
      steps.set(step.node, step);
      for (let at = outgoing.first(step.node), end = outgoing.end(step.node); at < end; at++)
        follow(step, outgoing.edge(at));
    }
  }
  return { steps, unfollowed };
}

/** The nodes with all that they contain, as the start of a walk. */
export function startsOf(snapshot: Snapshot, nodes: Iterable<number>): CallStep[] {
  const graph = snapshot.graph();
  return [...new Set([...nodes].filter((node) => graph.fileOf(node)).flatMap((node) => graph.withMembers(node)))].map(
    firstStep,
  );
}
