// How the project differs from the state that a record was made in.

import type { Snapshot } from '../../../index/snapshot.js';
import type { FileEntry } from '../../../index/store/files.js';
import { seedData } from '../../data/table-users.js';
import { type Change, emptyChange } from '../../impact/change.js';
import { seedChangedFields } from '../../reach/fields.js';
import { isInert } from '../governed.js';
import { type FileState, hashOfFile, stateOf } from './state.js';

export interface Drift {
  /** The functions, as `path#name`, that are edited or gone. Only a test that entered one can have noticed. */
  functions: Set<string>;
  /** The files whose text differs, those that came or went included. */
  paths: Set<string>;
  /** The symbols that the record cannot speak for: they are new, or may be entered in new ways. */
  strangers: Set<number>;
  /** All that differs besides `functions`. */
  rest: Change;
}

function compareFile(snapshot: Snapshot, drift: Drift, file: FileEntry, before: FileState | undefined): void {
  const { rest, functions, strangers } = drift;
  const now = stateOf(snapshot, file);
  const ids = new Map(snapshot.symbols.inFile(file.id).map(({ id, name }) => [name, id]));
  rest.paths.push(file.path);
  rest.origins.add(file.id);
  const old = new Map((before?.symbols ?? []).map((symbol) => [symbol[0], symbol]));
  const isComparable = before?.symbols !== undefined && now.symbols !== undefined;
  if (!isComparable) rest.files.push(file.id);
  else if (before.frame !== now.frame) rest.nodes.push(file.id);
  for (const [name, code, head] of now.symbols ?? []) {
    const [, oldCode, oldHead] = old.get(name) ?? [];
    old.delete(name);
    if (code === oldCode && head === oldHead) continue;
    if (oldHead) functions.add(`${file.path}#${name}`);
    if (head && head === oldHead) continue;
    const id = ids.get(name) as number;
    strangers.add(id);
    rest.nodes.push(id);
  }
  for (const [name, , head] of old.values()) {
    if (head) functions.add(`${file.path}#${name}`);
    // Those who used a constant or a field that is gone have no edge to it any more.
    else if (!rest.files.includes(file.id)) rest.files.push(file.id);
  }
}

export function driftFrom(snapshot: Snapshot, files: ReadonlyMap<string, FileState>): Drift {
  const drift: Drift = { functions: new Set(), paths: new Set(), strangers: new Set(), rest: emptyChange() };
  for (const file of snapshot.byId.values()) {
    const before = files.get(file.path);
    if (before?.hash === hashOfFile(snapshot, file)) continue;
    drift.paths.add(file.path);
    if (!isInert(file.path) || snapshot.graph().incoming.count(file.id) > 0) compareFile(snapshot, drift, file, before);
  }
  for (const [path, { symbols = [] }] of files) {
    if (snapshot.byPath.has(path)) continue;
    drift.paths.add(path);
    drift.rest.paths.push(path);
    for (const [name] of symbols) drift.functions.add(`${path}#${name}`);
  }
  seedData(snapshot, drift.rest);
  seedChangedFields(snapshot, drift.rest);
  return drift;
}
