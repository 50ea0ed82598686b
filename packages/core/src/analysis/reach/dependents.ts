// The walks' results as one list, each entry with the step that explains it.
import { fileGraphOf, Tie } from '../../index/graph/file-graph.js';
import type { IndexView } from '../../index/snapshot.js';
import { nameOfNode } from '../../index/store/symbols.js';
import { EDGE_KINDS, Flag } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import type { Confidence } from '../graph-export.js';
import { walkFiles } from './files.js';
import type { Arrival, Reach, Seeds, Step } from './reach.js';
import { walkSymbols } from './symbols.js';

export interface Dependent {
  path: string;
  depth: number;
  isTest: boolean;
  /** `step` as a phrase. */
  via: string;
  step: Step;
  confidence: Confidence;
  /** Only its types depend on the target. */
  typeOnly: boolean;
}

export interface Radius {
  reach: Reach;
  /** The files in which the change can alter what runs. */
  atRunTime: Set<number>;
  /** The symbols that the change reaches. */
  nodes: number[];
}

function merge(into: Reach, from: Reach): void {
  for (const [file, arrival] of from) {
    const known = into.get(file);
    const isBetter = !known || (known.possible === arrival.possible ? arrival.depth < known.depth : known.possible);
    if (isBetter) into.set(file, arrival);
  }
}

export function findRadius(view: IndexView, { files, nodes, origins, known }: Seeds, importsOnly: boolean): Radius {
  const graph = view.graph();
  const radius: Radius = { reach: new Map(), atRunTime: new Set(), nodes: [] };
  const add = (reach: Reach, atRunTime: boolean): void => {
    merge(radius.reach, reach);
    if (atRunTime) for (const file of reach.keys()) radius.atRunTime.add(file);
  };
  if (importsOnly && origins.size > 0) {
    radius.reach = walkFiles(view, [...origins], 'imports');
    radius.atRunTime = fileGraphOf(graph).closure(origins, Tie.loads);
    return radius;
  }
  if (files.length > 0) {
    add(walkFiles(view, files, 'uses'), false);
    add(walkFiles(view, files, 'runtime'), true);
    // Only the symbols can tell who calls an implementation through its interface.
    const symbols = files.flatMap((file) => graph.withMembers(file).slice(1));
    add(walkSymbols(view, symbols, { types: false, eager: false }).reach, true);
  }
  for (const { file, step, typeOnly } of known) {
    add(new Map([[file, { depth: 1, edge: -1, cause: -1, possible: false, step }]]), !typeOnly);
  }
  const spread = (seeds: number[], depthSoFar: number): void => {
    if (seeds.length === 0) return;
    const exact = walkSymbols(view, seeds, { types: true, eager: true });
    const plausible = fileGraphOf(graph).closure(
      seeds.map((node) => graph.fileOf(node)),
      Tie.imports | Tie.uses,
    );
    const running = walkSymbols(view, seeds, { types: false, eager: true, plausible });
    for (const arrival of [...exact.reach.values(), ...running.reach.values()]) arrival.depth += depthSoFar;
    add(exact.reach, false);
    add(running.reach, true);
    radius.nodes = radius.nodes.concat(exact.nodes);
  };
  const knownNodes = (inOrigin: boolean): number[] =>
    known.flatMap(({ file, node }) => (origins.has(file) === inOrigin ? (node ?? []) : []));
  spread([...nodes, ...knownNodes(true)], 0);
  spread(knownNodes(false), 1);
  for (const file of origins) radius.reach.delete(file);
  return radius;
}

const VERBS: Record<string, string> = {
  references: 'uses',
  names: 'imports',
  through: 'imports through',
  reexports: 're-exports',
  reads_table: 'reads',
  writes_table: 'writes',
  sets_up: 'runs',
  used: 'was bound to',
};

export function stepOf(view: IndexView, edge: number, cause: number): Step {
  const graph = view.graph();
  const home = graph.fileOf(cause);
  return {
    kind: graph.bits(edge) & Flag.reexport ? 'reexports' : (EDGE_KINDS[graph.kind(edge)] as string),
    line: graph.line(edge),
    symbol: nameOfNode(view, graph.from(edge)),
    toPath: home ? view.file(home).path : '',
    toSymbol: nameOfNode(view, cause),
  };
}

function describeStep(
  view: IndexView,
  { edge, cause }: Arrival,
  { kind, line, symbol, toPath, toSymbol }: Step,
): string {
  const graph = view.graph();
  const bits = edge < 0 ? 0 : graph.bits(edge);
  const named = edge < 0 ? cause : graph.to(edge);
  let verb = kind === 'imports' && !(bits & Flag.typeOnly) ? 'loads' : (VERBS[kind] ?? kind);
  if (bits & Flag.possible) verb = kind === 'calls' ? 'may call' : 'may use';
  const object = toPath && toSymbol ? `${toPath}#${toSymbol}` : toPath || toSymbol;
  const base = named !== cause && graph.fileOf(named) ? ` through ${nameOfNode(view, named)}` : '';
  return `${symbol ? `${symbol} ` : ''}${verb} ${object}${base} (line ${line})`;
}

function describeArrival(view: IndexView, id: number, arrival: Arrival, typeOnly: boolean): Dependent {
  const file = view.file(id);
  const step = arrival.step ?? stepOf(view, arrival.edge, arrival.cause);
  const confidence = arrival.possible ? 'possible' : 'exact';
  return {
    path: file.path,
    depth: arrival.depth,
    isTest: view.isTest(file),
    via: describeStep(view, arrival, step),
    step,
    confidence,
    typeOnly,
  };
}

/** Nearest first; at one depth, what certainly runs the target comes first. */
export function listDependents(
  view: IndexView,
  { reach, atRunTime }: Radius,
  maxDepth = Number.POSITIVE_INFINITY,
): Dependent[] {
  const dependents: Dependent[] = [];
  for (const [file, arrival] of reach) {
    if (arrival.depth <= maxDepth) dependents.push(describeArrival(view, file, arrival, !atRunTime.has(file)));
  }
  const weakness = (dependent: Dependent): number =>
    (dependent.confidence === 'possible' ? 4 : 0) + (dependent.isTest ? 2 : 0) + (dependent.typeOnly ? 1 : 0);
  return dependents.sort((a, b) => a.depth - b.depth || weakness(a) - weakness(b) || compareText(a.path, b.path));
}
