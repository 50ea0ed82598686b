// Selection with a record. A test file that never entered a function cannot notice an edit inside it, as long as nothing
// else has changed for that file since it ran. Whatever else the record cannot speak for is left to the graph.

import type { TestRecord } from '../../../api/types/impact.js';
import { perSnapshot } from '../../../index/derived.js';
import type { Snapshot } from '../../../index/snapshot.js';
import { TEST_SETTING } from '../../../index/suites.js';
import { Edge, Flag } from '../../../model/edges.js';
import { once } from '../../../support/lazy.js';
import type { Change } from '../../impact/change.js';
import { outlookOf } from '../../impact/outlook.js';
import { labelOf } from '../../reach/callees.js';
import { CALL_OR_REFERENCE, isFunction } from '../../reach/members.js';
import { codeAroundTests } from '../governed.js';
import type { Selection } from '../select.js';
import { allTests } from '../suites.js';
import { OUTSIDE_TESTS } from '../widen.js';
import { type Drift, driftFrom } from './drift.js';
import { readRecord, recordPath, recordStamp, type StoredRecord } from './file.js';

/** How the reason of a test that the record selects begins. */
export const ENTERED = 'entered ';

export interface RecordNow {
  record: StoredRecord;
  drift: Drift;
  /** The test files that would run today as they did then. */
  current: Set<string>;
  /** Whether a test file can use a function only by entering it. */
  speaksFor(node: number): boolean;
}

/** The functions that the global set-up files call, in a process of their own that is not recorded. */
function runGlobally(snapshot: Snapshot): Set<number> {
  const graph = snapshot.graph();
  const setups = snapshot.get(TEST_SETTING).suites.flatMap(({ setups }) => setups.filter(({ isGlobal }) => isGlobal));
  const found = new Set(
    setups.flatMap(({ path }) => snapshot.byPath.get(path) ?? []).flatMap((file) => codeAroundTests(snapshot, file)),
  );
  for (const node of found) {
    for (const edge of graph.outgoing.of(node)) {
      if (!CALL_OR_REFERENCE.has(graph.bits(edge)) || graph.bits(edge) & Flag.typeOnly) continue;
      const to = graph.to(edge);
      const isMade = graph.kind(edge) === Edge.calls && snapshot.symbols.kindOf(to) === 'class';
      for (const callee of isMade ? graph.withMembers(to) : [to, ...graph.overriders(to)])
        if (graph.fileOf(to) && isFunction(snapshot, callee)) found.add(callee);
    }
  }
  return found;
}

function judgeRecord(snapshot: Snapshot, record: StoredRecord): RecordNow {
  const drift = driftFrom(snapshot, record.files);
  const globally = once(() => runGlobally(snapshot));
  const speaksFor = (node: number): boolean =>
    isFunction(snapshot, node) &&
    !drift.strangers.has(node) &&
    !record.cached.has(labelOf(snapshot, node)) &&
    !globally().has(node);
  const edited = [...drift.paths].flatMap((path) => snapshot.symbols.inFile(snapshot.byPath.get(path)?.id ?? 0));
  const unspoken = edited.filter(({ id, path, name }) => drift.functions.has(`${path}#${name}`) && !speaksFor(id));
  const rest = { ...drift.rest, nodes: [...drift.rest.nodes, ...unspoken.map(({ id }) => id)] };
  const affected = new Set([
    ...(rest.paths.length > 0 ? outlookOf(snapshot, rest).tests.keys() : []),
    ...snapshot.get(OUTSIDE_TESTS),
  ]);
  const [functions, gone] = [[...drift.functions], [...drift.paths].filter((path) => !snapshot.byPath.has(path))];
  const current = allTests(snapshot).filter(({ id, path }) => {
    const run = record.runs.get(path);
    if (!run || affected.has(id) || drift.paths.has(path)) return false;
    return !functions.some((name) => run.entered.has(name)) && !gone.some((file) => run.seen.has(file));
  });
  return { record, drift, current: new Set(current.map(({ path }) => path)), speaksFor };
}

interface Loaded {
  path: string;
  stamp: number;
  stored: ReturnType<typeof readRecord> | undefined;
}

/** A run may replace the file at any time, so its stamp is checked on each use. */
const LOADED = { build: (): { last?: Loaded } => ({}), update: (kept: { last?: Loaded }) => kept };
const JUDGED = perSnapshot(() => new WeakMap<StoredRecord, RecordNow>());

function load(snapshot: Snapshot): Loaded {
  const kept = snapshot.get(LOADED);
  const path = recordPath(snapshot.root);
  const stamp = recordStamp(path);
  if (kept.last?.path !== path || kept.last.stamp !== stamp)
    kept.last = { path, stamp, stored: stamp ? readRecord(path) : undefined };
  return kept.last;
}

export function recordNow(snapshot: Snapshot): RecordNow | undefined {
  const { stored } = load(snapshot);
  if (!stored || !('record' in stored)) return undefined;
  const judged = snapshot.get(JUDGED);
  if (!judged.has(stored.record)) judged.set(stored.record, judgeRecord(snapshot, stored.record));
  return judged.get(stored.record);
}

export function describeRecord(snapshot: Snapshot): TestRecord | undefined {
  const { path, stored } = load(snapshot);
  if (stored && 'problem' in stored) return { path, testFiles: 0, current: 0, problem: stored.problem };
  const now = recordNow(snapshot);
  if (!now) return undefined;
  const times = [...now.record.runs.values()].map(({ at }) => at).sort();
  return { path, oldest: times[0], newest: times.at(-1), testFiles: times.length, current: now.current.size };
}

/** `byGraph` is what the graph alone selects for the change. */
export function withRecord(snapshot: Snapshot, change: Change, byGraph: Selection): Selection {
  const now = recordNow(snapshot);
  if (!now) return byGraph;
  const { record, current, speaksFor } = now;
  const graph = snapshot.graph();
  const nodes = [...new Set([...change.nodes, ...change.known.flatMap(({ node }) => node ?? [])])];
  const spoken = new Set(nodes.filter(speaksFor));
  const rest: Change = {
    ...change,
    nodes: change.nodes.filter((node) => !spoken.has(node)),
    known: change.known.filter(({ node }) => node === undefined || !spoken.has(node)),
  };
  const selection: Selection = new Map(spoken.size > 0 ? outlookOf(snapshot, rest).tests : byGraph);
  const homes = [...new Set([...spoken].map((node) => snapshot.file(graph.fileOf(node)).path))];
  const names = [
    ...[...nodes, ...change.files.flatMap((file) => graph.withMembers(file))].map((node) => labelOf(snapshot, node)),
    ...change.places.flatMap(({ path, symbol }) => (path && symbol ? [`${path}#${symbol}`] : [])),
  ];
  for (const { id, path } of allTests(snapshot)) {
    const run = record.runs.get(path);
    const entered = run && names.find((name) => run.entered.has(name));
    const isTrusted = current.has(path) && homes.every((home) => run?.seen.has(home));
    const why = entered ? `${ENTERED}${entered} when it last ran` : isTrusted ? undefined : byGraph.get(id);
    if (why) selection.set(id, why);
  }
  return selection;
}
