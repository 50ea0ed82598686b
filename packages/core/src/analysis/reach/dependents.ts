// The walks' results as one list, each entry with the step that explains it.
import type { Dependent, Step } from '../../api/types/impact.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { EDGE_KINDS, Flag, STEP_VERBS } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';

import { walkFiles } from './files.js';
import type { Arrival, KnownDependent, Reach, Seeds } from './reach.js';
import { NO_SIGHT, sightFrom } from './sight.js';
import { startsFor } from './starts.js';
import { walkSymbols } from './symbols.js';

export interface Radius {
  reach: Reach;
  /** The files in which the change can alter what runs. */
  atRunTime: Set<number>;
  /** The symbols that the change reaches. */
  nodes: number[];
  /** Those that it may reach at run time, if it starts at symbols. */
  running: Set<number>;
}

function merge(into: Reach, from: Reach): void {
  for (const [file, arrival] of from) {
    const known = into.get(file);
    const isBetter = !known || (known.possible === arrival.possible ? arrival.depth < known.depth : known.possible);
    if (isBetter) into.set(file, arrival);
  }
}

const arrivalOf = ({ step, possible = false, depth = 1 }: KnownDependent): Arrival => ({
  depth,
  edge: -1,
  cause: -1,
  possible,
  step,
});

export function findRadius(snapshot: Snapshot, seeds: Seeds, importsOnly: boolean): Radius {
  const { files, origins, known } = seeds;
  const graph = snapshot.graph();
  const radius: Radius = { reach: new Map(), atRunTime: new Set(), nodes: [], running: new Set() };
  const add = (reach: Reach, atRunTime: boolean): void => {
    merge(radius.reach, reach);
    if (atRunTime) for (const file of reach.keys()) radius.atRunTime.add(file);
  };
  if (importsOnly && origins.size > 0) {
    radius.reach = walkFiles(snapshot, [...origins], 'imports');
    radius.atRunTime = snapshot.fileGraph().closure(origins, Tie.loads);
    return radius;
  }
  if (files.length > 0) {
    add(walkFiles(snapshot, files, 'uses'), false);
    add(walkFiles(snapshot, files, 'runtime'), true);
    // Only the symbols can tell who calls an implementation through its interface.
    const symbols = files.flatMap((file) => graph.withMembers(file).slice(1));
    add(walkSymbols(snapshot, symbols, { types: false, eager: false }).reach, true);
  }
  for (const user of known) add(new Map([[user.file, arrivalOf(user)]]), !user.typeOnly);
  for (const { nodes, depth, isPossible, isCautious, skips } of startsFor(snapshot, seeds)) {
    const exact = walkSymbols(snapshot, nodes, { types: true, eager: true, skips });
    const running = walkSymbols(snapshot, nodes, {
      types: false,
      eager: true,
      skips,
      plausible: isCautious ? NO_SIGHT : sightFrom(snapshot, nodes),
    });
    for (const arrival of [...exact.reach.values(), ...running.reach.values()]) {
      arrival.depth += depth;
      arrival.possible ||= isPossible;
    }
    add(exact.reach, false);
    add(running.reach, true);
    if (!isPossible) radius.nodes = radius.nodes.concat(exact.nodes);
    for (const node of running.nodes) radius.running.add(node);
  }
  // That a file has a column's name says more than that it is certain to run code which does, several calls down.
  for (const user of known.filter(({ ofColumn, step }) => ofColumn && step.kind !== 'takes_row'))
    if ((radius.reach.get(user.file)?.depth ?? 0) > 1) radius.reach.set(user.file, arrivalOf(user));
  for (const file of origins) radius.reach.delete(file);
  return radius;
}

export function stepOf(snapshot: Snapshot, edge: number, cause: number): Step {
  const graph = snapshot.graph();
  const home = graph.fileOf(cause);
  return {
    kind: graph.bits(edge) & Flag.reexport ? 'reexports' : (EDGE_KINDS[graph.kind(edge)] as string),
    line: graph.line(edge),
    symbol: snapshot.nameOf(graph.from(edge)),
    toPath: home ? snapshot.file(home).path : '',
    toSymbol: snapshot.nameOf(cause),
  };
}

function describeStep(
  snapshot: Snapshot,
  { edge, cause, possible }: Arrival,
  { kind, line, symbol, toPath, toSymbol }: Step,
): string {
  const graph = snapshot.graph();
  const bits = edge < 0 ? 0 : graph.bits(edge);
  const named = edge < 0 ? cause : graph.to(edge);
  let verb = kind === 'imports' && !(bits & Flag.typeOnly) ? 'loads' : (STEP_VERBS[kind] ?? kind);
  if (bits & Flag.possible) verb = kind === 'calls' ? 'may call' : kind === 'requests' ? 'may request' : 'may use';
  else if (edge < 0 && possible && /^(reads|writes)_/.test(kind)) verb = `may ${verb.slice(0, -1)}`;
  const object = toPath && toSymbol ? `${toPath}#${toSymbol}` : toPath || toSymbol;
  const base = named !== cause && graph.fileOf(named) ? ` through ${snapshot.nameOf(named)}` : '';
  return `${symbol ? `${symbol} ` : ''}${verb} ${object}${base} (line ${line})`;
}

export function describeArrival(snapshot: Snapshot, id: number, arrival: Arrival, typeOnly: boolean): Dependent {
  const file = snapshot.file(id);
  const step = arrival.step ?? stepOf(snapshot, arrival.edge, arrival.cause);
  const confidence = arrival.possible ? 'possible' : 'exact';
  return {
    path: file.path,
    depth: arrival.depth,
    isTest: snapshot.isTest(file),
    via: describeStep(snapshot, arrival, step),
    step,
    confidence,
    typeOnly,
  };
}

/** Nearest first; at one depth, what certainly runs the target comes first. */
export function listDependents(
  snapshot: Snapshot,
  { reach, atRunTime }: Radius,
  maxDepth = Number.POSITIVE_INFINITY,
): Dependent[] {
  const dependents: Dependent[] = [];
  for (const [file, arrival] of reach) {
    if (arrival.depth <= maxDepth) dependents.push(describeArrival(snapshot, file, arrival, !atRunTime.has(file)));
  }
  const weakness = (dependent: Dependent): number =>
    (dependent.confidence === 'possible' ? 4 : 0) + (dependent.isTest ? 2 : 0) + (dependent.typeOnly ? 1 : 0);
  return dependents.sort((a, b) => a.depth - b.depth || weakness(a) - weakness(b) || compareText(a.path, b.path));
}
