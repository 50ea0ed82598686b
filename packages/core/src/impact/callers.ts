// Who calls a symbol, or uses it as a value.
import { EDGE_KINDS, Edge, Flag, kindSet } from '../graph/edges.js';
import type { Confidence } from '../graph/export.js';
import { fileGraphOf, Tie } from '../graph/file-graph.js';
import { nameOfNode } from '../graph/symbols.js';
import type { Target } from '../graph/targets.js';
import type { IndexView } from '../graph/view.js';
import { compareText } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { CALL_OR_REFERENCE } from './reach/members.js';

export interface Caller {
  path: string;
  line: number;
  /** The symbol that makes the call; empty for code at the top of the file. */
  symbol: string;
  confidence: Confidence;
  /** `calls`, or `references`, `extends` or `implements` for a use that is not a call. */
  kind: string;
  /** What is called, as `path#name`. */
  callee: string;
  /** The base or interface member that the call names, when it reaches the callee by dispatch. */
  through?: string;
  /** Why it is only `possible`. */
  reason?: string;
}

const USES = kindSet('calls', 'references', 'extends', 'implements');

function reasonFor(bits: number, byName: boolean): string {
  if (bits & Flag.structural) return 'called through an interface that this may satisfy without saying so';
  return byName
    ? 'the receiver’s type is not known, and only the name matches'
    : 'one of several things that the expression may mean';
}

function calleesOf(view: IndexView, target: Target): number[] {
  if (target.kind === 'symbol') {
    const graph = view.graph();
    const { id, name } = target.symbol;
    // `new C()` is recorded as a call of the class.
    return /\.(constructor|__init__)$/.test(name) ? [id, graph.from(graph.containerEdge(id))] : [id];
  }
  if (target.kind === 'table')
    throw new CographError('INVALID_INPUT', `${target.name} is a table: ask for its readers and writers instead.`);
  return (target.kind === 'file' ? [target.file] : target.files).flatMap((file) =>
    view.graph().withMembers(file.id).slice(1),
  );
}

/** Exact callers first, then the possible ones that can at least see the callee's file. */
export function findCallers(view: IndexView, target: Target): Caller[] {
  const graph = view.graph();
  const callees = calleesOf(view, target);
  const ownFiles = new Set(callees.map((node) => graph.fileOf(node)));
  const inSight = fileGraphOf(graph).closure(ownFiles, Tie.imports | Tie.uses);
  const found = new Map<string, { caller: Caller; rank: number }>();
  for (const node of callees) {
    const callee = `${view.file(graph.fileOf(node)).path}#${nameOfNode(view, node)}`;
    const bases = [...graph.outgoing.of(node)]
      .filter((edge) => graph.kind(edge) === Edge.overrides)
      .map((edge) => graph.to(edge));
    const isType = graph.incoming
      .of(node)
      .every((edge) => !((1 << graph.kind(edge)) & USES) || graph.bits(edge) & Flag.typeOnly);
    for (const named of [node, ...bases]) {
      const byName = graph.fileOf(named) === 0;
      for (const edge of graph.incoming.of(named)) {
        const bits = graph.bits(edge);
        const file = graph.fileOf(graph.from(edge));
        const isUse = (1 << graph.kind(edge)) & (named === node ? USES : CALL_OR_REFERENCE);
        const skipped = Flag.eager | (named === node ? 0 : Flag.direct) | (isType ? 0 : Flag.typeOnly);
        if (
          !isUse ||
          bits & skipped ||
          (target.kind !== 'symbol' && (ownFiles.has(file) || (byName && !inSight.has(file))))
        )
          continue;
        const isPossible = (bits & Flag.possible) !== 0;
        const caller: Caller = {
          path: view.file(file).path,
          line: graph.line(edge),
          symbol: nameOfNode(view, graph.from(edge)),
          confidence: isPossible ? 'possible' : 'exact',
          kind: EDGE_KINDS[graph.kind(edge)] as string,
          callee,
          through: named === node || byName ? undefined : nameOfNode(view, named),
          reason: isPossible ? reasonFor(bits, byName) : undefined,
        };
        const rank = (isPossible ? (inSight.has(file) ? 2 : 4) : 0) + (graph.kind(edge) === Edge.calls ? 0 : 1);
        const key = `${graph.from(edge)} ${caller.line} ${node}`;
        if (rank < (found.get(key)?.rank ?? Number.POSITIVE_INFINITY)) found.set(key, { caller, rank });
      }
    }
  }
  return [...found.values()]
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        compareText(a.caller.path, b.caller.path) ||
        a.caller.line - b.caller.line ||
        compareText(a.caller.callee, b.caller.callee),
    )
    .map(({ caller }) => caller);
}
