// Puts what a run traced into the record.

import type { Snapshot } from '../../../index/snapshot.js';
import type { IndexedSymbol } from '../../../index/store/symbols.js';
import type { CodeLine, Trace } from '../../../model/runner.js';
import { getOrCreate } from '../../../support/collections.js';
import { CALL_OR_REFERENCE, isFunctionKind } from '../../reach/members.js';
import type { RecordedRun, StoredRecord } from './file.js';
import { recordNow } from './select.js';
import { type FileState, hashOfFile, stateOf } from './state.js';

export interface Traced {
  path: string;
  /** Undefined if the file failed, ran no test, or ran code unseen. */
  trace: Trace | undefined;
  hasSkipped: boolean;
}

/** The project's files as they are before a run, which may alter them. */
export const hashesOf = (snapshot: Snapshot): Map<string, string> =>
  new Map([...snapshot.byId.values()].map((file) => [file.path, hashOfFile(snapshot, file)]));

/** The symbols that hold these lines. A class or a constant is kept too, since it may be the link between two functions. */
function symbolFinder(snapshot: Snapshot): (lines?: readonly CodeLine[]) => IndexedSymbol[] {
  const byFile = new Map<string, IndexedSymbol[]>();
  const byLine = new Map<string, IndexedSymbol[]>();
  const at = ([path, line]: CodeLine): IndexedSymbol[] =>
    getOrCreate(byLine, `${line} ${path}`, () =>
      getOrCreate(byFile, path, () => snapshot.symbols.inFile(snapshot.byPath.get(path)?.id ?? 0)).filter(
        ({ startLine, endLine }) => startLine <= line && line <= endLine,
      ),
    );
  return (lines = []) => [...new Set(lines.flatMap(at))];
}

/** The symbols, with all that they call among those that were entered. */
function withCallees(
  snapshot: Snapshot,
  starts: readonly IndexedSymbol[],
  entered: readonly IndexedSymbol[],
): IndexedSymbol[] {
  const graph = snapshot.graph();
  const byId = new Map(entered.map((symbol) => [symbol.id, symbol]));
  const found = new Set(starts.filter(({ kind }) => isFunctionKind(kind)));
  for (const { id, kind } of found) {
    const uses = [...graph.outgoing.of(id)].filter((edge) => CALL_OR_REFERENCE.has(graph.bits(edge)));
    const targets = uses.map((edge) => graph.to(edge)).flatMap((to) => [to, ...graph.overriders(to)]);
    for (const target of kind === 'class' ? [...targets, ...graph.withMembers(id)] : targets) {
      const callee = byId.get(target);
      if (callee) found.add(callee);
    }
  }
  return [...found];
}

const namesOf = (symbols: readonly IndexedSymbol[]): string[] =>
  symbols.flatMap(({ path, name, kind }) => (isFunctionKind(kind) ? [`${path}#${name}`] : []));

function recordOfRun(snapshot: Snapshot, traced: readonly Traced[]): Pick<StoredRecord, 'runs' | 'cached'> {
  const find = symbolFinder(snapshot);
  const at = new Date().toISOString();
  const runs = new Map<string, RecordedRun>();
  const cached = new Set<string>();
  /** By each function that keeps results for later files: all that any file had it call. */
  const kept = new Map<string, Set<string>>();
  for (const { path, trace, hasSkipped } of traced) {
    if (!trace) continue;
    const entered = find(trace.entered);
    runs.set(path, { at, entered: new Set(namesOf(entered)), seen: new Set(hasSkipped ? [] : trace.seen) });
    for (const name of namesOf(withCallees(snapshot, find(trace.cached), entered))) cached.add(name);
    for (const name of namesOf(find(trace.shared))) cached.add(name);
    for (const keeper of find(trace.keepers)) {
      const callees = getOrCreate(kept, `${keeper.path}#${keeper.name}`, () => new Set());
      for (const name of namesOf(withCallees(snapshot, [keeper], entered))) callees.add(name);
    }
  }
  for (const { entered } of runs.values())
    for (const name of entered) for (const callee of kept.get(name) ?? []) entered.add(callee);
  return { runs, cached };
}

/**
 * The record for the project as it is now: the new runs, and the earlier ones for which nothing has changed. `before` is
 * from `hashesOf`.
 */
export function refreshedRecord(
  snapshot: Snapshot,
  before: ReadonlyMap<string, string>,
  traced: readonly Traced[],
): StoredRecord {
  const earlier = recordNow(snapshot);
  const files = new Map<string, FileState>();
  const alteredCode: string[] = [];
  for (const file of snapshot.byId.values()) {
    const known = earlier?.drift.paths.size === 0 ? earlier.record.files.get(file.path) : undefined;
    const state = known ?? stateOf(snapshot, file);
    files.set(file.path, state);
    if (state.symbols && before.has(file.path) && before.get(file.path) !== state.hash) alteredCode.push(file.path);
  }
  // The lines of a file that was edited during the run can no longer be told apart.
  const isSound = ({ path, trace }: Traced): boolean =>
    !alteredCode.some((file) => file === path || trace?.seen.includes(file));
  const { runs, cached } = recordOfRun(snapshot, traced.filter(isSound));
  const ran = new Set(traced.map(({ path }) => path));
  const carried = [...(earlier?.record.runs ?? [])].filter(([path]) => earlier?.current.has(path) && !ran.has(path));
  return {
    files,
    runs: new Map([...carried, ...runs]),
    cached: new Set([...(carried.length > 0 ? (earlier?.record.cached ?? []) : []), ...cached]),
  };
}
