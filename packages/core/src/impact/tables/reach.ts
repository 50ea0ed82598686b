// What may run when some code runs: the walk forward along calls and uses.
import { Edge, Flag } from '../../graph/edges.js';
import { membersAnswering } from '../../graph/export.js';
import { nameOfNode, symbolById } from '../../graph/symbols.js';
import type { IndexView } from '../../graph/view.js';
import { isCode } from '../../languages/registry.js';

export interface Step {
  node: number;
  /** Undefined where the walk began. */
  previous?: Step;
  /** Some link of the chain is not certain. */
  possible: boolean;
  /** Some link of the chain is a match on a method's name. */
  guessed: boolean;
  /** It is named without being called. */
  mentioned?: boolean;
}

export interface Reach {
  /** Certain ones first, and nearest first among those. */
  steps: Map<number, Step>;
  /** The calls, on values of unknown type, that were not followed. */
  unfollowed: number[];
}

/** A call by name alone is followed only while it points somewhere in particular. */
const MAX_NAMESAKES = 3;
const BUILTIN_PROTOTYPES = [Array, Map, Set, Promise, String, RegExp, Date].map(({ prototype }) => prototype);

export const firstStep = (node: number): Step => ({ node, possible: false, guessed: false });

export function labelOf(view: IndexView, node: number): string {
  const { path } = view.file(view.graph().fileOf(node));
  const symbol = nameOfNode(view, node);
  return symbol ? `${path}#${symbol}` : path;
}

export function chainOf(view: IndexView, last: Step): string[] {
  const chain: string[] = [];
  for (let step: Step | undefined = last; step; step = step.previous) chain.push(labelOf(view, step.node));
  return chain.reverse();
}

function runsWithItsClass(view: IndexView, member: number): boolean {
  const symbol = symbolById(view, member);
  return symbol?.kind === 'property' || /\.(constructor|__init__)$/.test(symbol?.name ?? '');
}

export function reachFrom(view: IndexView, starts: readonly Step[]): Reach {
  const graph = view.graph();
  const steps = new Map<number, Step>();
  const unfollowed: number[] = [];
  const [certain, doubtful, guesses]: [Step[], Step[], Step[]] = [[...starts], [], []];
  const go = (previous: Step, node: number, isPossible: boolean, by: 'call' | 'mention' | 'name' = 'call'): void => {
    const [possible, guessed] = [previous.possible || isPossible, previous.guessed || by === 'name'];
    if (!steps.has(node))
      (guessed ? guesses : possible ? doubtful : certain).push({
        node,
        previous,
        possible,
        guessed,
        mentioned: by === 'mention',
      });
  };
  const goByName = (step: Step, edge: number): void => {
    const namesakes = membersAnswering(graph, graph.to(edge));
    if (namesakes.length === 0 || step.guessed) return;
    const name = nameOfNode(view, graph.to(edge));
    if (BUILTIN_PROTOTYPES.some((prototype) => name in prototype)) return;
    if (namesakes.length <= MAX_NAMESAKES) for (const member of namesakes) go(step, member, true, 'name');
    else if (!(graph.bits(edge) & Flag.structural)) unfollowed.push(edge);
  };
  const follow = (step: Step, edge: number): void => {
    const [kind, bits, to] = [graph.kind(edge), graph.bits(edge), graph.to(edge)];
    const file = graph.fileOf(to);
    if (bits & Flag.typeOnly) return;
    if (!file) {
      if (kind === Edge.calls) goByName(step, edge);
    } else if (to === file) {
      if (!isCode(view.file(file).path)) go(step, to, Boolean(bits & Flag.possible));
    } else if (kind === Edge.contains) {
      if (bits & Flag.implicit) go(step, to, !runsWithItsClass(view, to));
    } else if (kind === Edge.calls || kind === Edge.references || kind === Edge.extends || kind === Edge.reexports) {
      if (kind === Edge.reexports && step.previous) return;
      // A registry that is only looked at need not run all that it lists.
      const isListed = kind === Edge.references && step.mentioned && symbolById(view, step.node)?.kind === 'variable';
      go(
        step,
        to,
        isListed || Boolean(bits & Flag.possible),
        kind === Edge.references && !(bits & Flag.eager) ? 'mention' : 'call',
      );
      if (!(bits & Flag.direct)) for (const override of membersAnswering(graph, to)) go(step, override, true);
    }
  };
  for (const queue of [certain, doubtful, guesses]) {
    for (const step of queue) {
      if (steps.has(step.node)) continue;
      steps.set(step.node, step);
      for (const edge of graph.outgoing.of(step.node)) follow(step, edge);
    }
  }
  return { steps, unfollowed };
}

/** The nodes with all that they contain, as the start of a walk. */
export function startsOf(view: IndexView, nodes: Iterable<number>): Step[] {
  const graph = view.graph();
  return [...new Set([...nodes].filter((node) => graph.fileOf(node)).flatMap((node) => graph.withMembers(node)))].map(
    firstStep,
  );
}
