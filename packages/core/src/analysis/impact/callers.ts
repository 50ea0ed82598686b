// Who calls a symbol, or uses it as a value.

import type { Caller } from '../../api/types/impact.js';
import { languageOf } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Target } from '../../index/targets.js';
import { EDGE_KINDS, Edge, Flag, kindSet } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { clientlessOpenings } from '../openings/clientless.js';
import { openingsAt } from '../openings/find.js';
import type { Opening } from '../openings/opening.js';
import { possibleUses } from '../reach/fields.js';
import { implicitImplementations } from '../reach/implementations.js';
import { CALL_OR_REFERENCE, isConstructor } from '../reach/members.js';
import { mayMean } from '../reach/packages.js';
import { areApart } from '../reach/programs.js';
import { routesServedBy } from '../routes/routes.js';
import { type Doubts, findDoubts } from '../unknowns/completeness.js';
import { changeOf } from './change.js';

const USES = kindSet('calls', 'references', 'extends', 'implements', 'requests', 'links', 'registers', 'behind');

function reasonFor(bits: number, byName: boolean): string {
  if (kindSet('requests', 'links').has(bits)) return 'its URL or its method fits this route only in part';
  if (bits & Flag.structural) return 'called through an interface that this may satisfy without saying so';
  return byName
    ? 'the receiver’s type is not known, and only the name matches'
    : 'one of several things that the expression may mean';
}

/** A member that only has to keep the field's name does neither. */
function accessOf(bits: number): Caller['access'] {
  if (!CALL_OR_REFERENCE.has(bits) || bits & Flag.structural) return undefined;
  return bits & Flag.writes ? 'write' : 'read';
}

export function calleesOf(snapshot: Snapshot, target: Target): number[] {
  if (target.kind === 'symbol') {
    const graph = snapshot.graph();
    const { id } = target.symbol;
    // `new C()` is recorded as a call of the class.
    return isConstructor(snapshot, id) ? [id, graph.from(graph.containerEdge(id))] : [id];
  }
  if (target.kind === 'table')
    throw new CographError('INVALID_INPUT', `${target.name} is a table: ask for its readers and writers instead.`);
  return (target.kind === 'file' ? [target.file] : target.files).flatMap((file) =>
    snapshot.graph().withMembers(file.id).slice(1),
  );
}

interface Ranked {
  caller: Caller;
  /** Lower comes first. */
  rank: number;
}

/** Exact callers, then overrides, then the possible ones that can at least see the callee's file, then the rest. */
const Rank = { exact: 0, override: 2, inSight: 3, outOfSight: 5 } as const;

interface Search {
  snapshot: Snapshot;
  /** The files that could get hold of one of the callees through their imports. */
  inSight: ReadonlySet<number>;
  /** For a file or a folder, its own files: what they do among themselves is not listed. */
  ownFiles?: ReadonlySet<number>;
  found: Map<string, Ranked>;
}

const labelOf = (snapshot: Snapshot, node: number): string =>
  `${snapshot.file(snapshot.graph().fileOf(node)).path}#${snapshot.nameOf(node)}`;

function keepBest({ found }: Search, key: string, entry: Ranked): void {
  if (entry.rank < (found.get(key)?.rank ?? Number.POSITIVE_INFINITY)) found.set(key, entry);
}

interface Route {
  /** The symbol that was asked about. */
  asked: number;
  /** What runs: that symbol, or a method that overrides it. */
  callee: number;
  /** What the code names: the callee, a base member or a bare name. */
  named: number;
  /** Why the callee may be no override at all. */
  doubt?: string;
  /** Only these of the edges that lead to `named`. */
  edges?: readonly number[];
}

function addUses(search: Search, { asked, callee, named, doubt, edges }: Route): void {
  const { snapshot, inSight, ownFiles } = search;
  const graph = snapshot.graph();
  const byName = graph.fileOf(named) === 0;
  // Nothing in a schema runs, so naming its enum as a type is as much a use as any other.
  const isType =
    (graph.fileOf(callee) !== 0 && languageOf(snapshot.file(graph.fileOf(callee)).path)?.definesTables) ||
    graph.incoming.of(callee).every((edge) => !USES.has(graph.kind(edge)) || graph.bits(edge) & Flag.typeOnly);
  const isField = snapshot.symbols.kindOf(callee) === 'property';
  const skipped = Flag.eager | (named === callee ? 0 : Flag.direct) | (isType || isField ? 0 : Flag.typeOnly);
  for (const edge of edges ?? graph.incoming.of(named)) {
    const bits = graph.bits(edge);
    const file = graph.fileOf(graph.from(edge));
    const isUse = (named === callee ? USES : CALL_OR_REFERENCE).has(graph.kind(edge));
    if (!isUse || bits & skipped || (ownFiles && (ownFiles.has(file) || (byName && !inSight.has(file))))) continue;
    // A field's name does cross a request, in its JSON.
    const home = graph.fileOf(callee);
    if (byName && !isField && (!mayMean(snapshot, file, named, home) || areApart(snapshot, home, file))) continue;
    const reason = doubt ?? (bits & Flag.possible ? reasonFor(bits, byName) : undefined);
    const caller: Caller = {
      path: snapshot.file(file).path,
      line: graph.line(edge),
      symbol: snapshot.nameOf(graph.from(edge)),
      confidence: reason ? 'possible' : 'exact',
      kind: EDGE_KINDS[graph.kind(edge)] as string,
      callee: labelOf(snapshot, callee),
      through: named === callee || byName ? undefined : snapshot.nameOf(named),
      reason,
      access: isField ? accessOf(bits) : undefined,
      isTest: snapshot.isTest(snapshot.file(file)) || undefined,
    };
    const group = reason ? (inSight.has(file) ? Rank.inSight : Rank.outOfSight) : Rank.exact;
    const rank = group + (graph.kind(edge) === Edge.calls || graph.kind(edge) === Edge.requests ? 0 : 1);
    keepBest(search, `${graph.from(edge)} ${caller.line} ${asked} ${caller.access}`, { caller, rank });
  }
}

/** Whoever changes a base method must see the methods that stand in for it, and the calls that name those. */
function addOverride(search: Search, asked: number, override: number, doubt?: string): void {
  const { snapshot, ownFiles } = search;
  const graph = snapshot.graph();
  const file = snapshot.file(graph.fileOf(override));
  if (ownFiles?.has(file.id)) return;
  const caller: Caller = {
    path: file.path,
    line: graph.line(graph.containerEdge(override)),
    symbol: snapshot.nameOf(override),
    confidence: doubt ? 'possible' : 'exact',
    kind: 'overrides',
    callee: labelOf(snapshot, asked),
    reason: doubt,
  };
  keepBest(search, `${override} overrides ${asked}`, { caller, rank: doubt ? Rank.inSight : Rank.override });
  addUses(search, { asked, callee: override, named: override, doubt });
}

/** After `export default traced(move)` or `observer(Page)`, the calls that matter are those of the wrapped value. */
function addWrappedCalls(search: Search, asked: number): void {
  const { snapshot } = search;
  const graph = snapshot.graph();
  for (const edge of graph.incoming.of(asked)) {
    const wrapper = graph.from(edge);
    const isBeside = graph.kind(edge) === Edge.references && graph.fileOf(wrapper) === graph.fileOf(asked);
    if (!isBeside || graph.bits(edge) & Flag.typeOnly || snapshot.symbols.kindOf(wrapper) !== 'variable') continue;
    const edges = [...graph.incoming.of(wrapper)].filter((use) => graph.kind(use) === Edge.calls);
    addUses(search, { asked, callee: asked, named: wrapper, edges, doubt: 'they call a value that is made from it' });
  }
}

export function findCallers(snapshot: Snapshot, target: Target): Caller[] {
  const graph = snapshot.graph();
  const callees = calleesOf(snapshot, target);
  const files = new Set(callees.map((node) => graph.fileOf(node)));
  const search: Search = {
    snapshot,
    inSight: snapshot.fileGraph().closure(files, Tie.imports | Tie.uses),
    ownFiles: target.kind === 'symbol' ? undefined : files,
    found: new Map(),
  };
  for (const asked of callees) {
    const bases = [...graph.outgoing.of(asked)]
      .filter((edge) => graph.kind(edge) === Edge.overrides)
      .map((edge) => graph.to(edge));
    for (const named of [asked, ...bases]) addUses(search, { asked, callee: asked, named });
    if (target.kind === 'symbol') addWrappedCalls(search, asked);
    // A subclass's constructor replaces nothing: it has a signature of its own.
    if (isConstructor(snapshot, asked)) continue;
    for (const override of graph.overriders(asked)) addOverride(search, asked, override);
    for (const method of implicitImplementations(snapshot, asked))
      addOverride(search, asked, method, 'its type has all of the interface’s methods, without naming the interface');
  }
  if (target.kind === 'symbol' && target.symbol.kind === 'property') {
    const { id, fileId, name } = target.symbol;
    const edges = possibleUses(snapshot, fileId, name);
    if (edges[0] !== undefined) addUses(search, { asked: id, callee: id, named: graph.to(edges[0]), edges });
  }
  return [...search.found.values()]
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        compareText(a.caller.path, b.caller.path) ||
        a.caller.line - b.caller.line ||
        compareText(a.caller.callee, b.caller.callee),
    )
    .map(({ caller }) => caller);
}

/** Callers are one step away, so what may call them in turn does not matter here. */
export function doubtsAboutCallers(
  snapshot: Snapshot,
  target: Target,
  isSettled?: (opening: Opening) => boolean,
): Doubts {
  const change = changeOf(snapshot, [target]);
  const callees = calleesOf(snapshot, target);
  const openings = [
    ...clientlessOpenings(snapshot, routesServedBy(snapshot, callees), callees),
    ...openingsAt(snapshot, callees, change.paths, () => 'called'),
  ].filter((opening) => !isSettled?.(opening));
  return findDoubts(snapshot, change, openings, []);
}
