// The list of files, kept in memory and brought up to date from the rows that changed.
import { PathIndex } from '../../files/path-index.js';
import type { Database } from '../../support/sqlite.js';
import type { Delta } from '../delta.js';
import { DamagedIndexError } from './codec.js';

export interface FileEntry {
  id: number;
  path: string;
  stamp: number;
  /** Of its text; empty if that was not read. */
  hash: string;
  flags: number;
  skipped: string | null;
}

type FileRow = [id: number, path: string, stamp: number, hash: string, flags: number, skipped: string | null];

export interface IndexState {
  /** Rises with each update. Zero before the first. */
  generation: number;
  lastRemoval: number;
  nextId: number;
  updatedAt: string | null;
  /** Tells one index from its rebuilt successor, whose generations start again. */
  epoch: string;
}

export interface FileTable {
  state: IndexState;
  byPath: Map<string, FileEntry>;
  byId: Map<number, FileEntry>;
  paths: PathIndex;
  /** The paths whose rows have changed, come or gone. Whoever follows them empties it. */
  restamped: Set<string>;
}

export function readState(db: Database): IndexState {
  const state = db
    .sql<IndexState>(
      'SELECT generation, last_removal AS lastRemoval, next_id AS nextId, updated_at AS updatedAt, epoch FROM state',
    )
    .get();
  if (!state) throw new DamagedIndexError('The index has lost its state.');
  return state;
}

function noteChange(delta: Delta, old: FileEntry | undefined, { id, hash, flags, skipped }: FileEntry): void {
  if (!old) delta.added.add(id);
  if (old && old.hash !== hash) delta.edited.add(id);
  if (old && (old.flags !== flags || old.skipped !== skipped)) delta.reclassified.add(id);
}

function removedFrom(db: Database, known: ReadonlyMap<number, FileEntry>): number[] {
  const ids = db.sql<{ ids: string }>('SELECT json_group_array(id) AS ids FROM files').get()?.ids ?? '[]';
  const present = new Set<number>(JSON.parse(ids));
  return [...known.keys()].filter((id) => !present.has(id));
}

/** Call inside a transaction. It reuses the maps of `kept`, an earlier reading, and adds what differs to `delta`. */
export function readFileTable(db: Database, kept: FileTable | undefined, delta: Delta): FileTable {
  const state = readState(db);
  const since = kept?.state.generation ?? -1;
  if (kept && since === state.generation) return kept;
  const { byPath = new Map<string, FileEntry>(), byId = new Map<number, FileEntry>() } = kept ?? {};
  const { paths = new PathIndex(byPath), restamped = new Set<string>() } = kept ?? {};
  for (const id of kept && state.lastRemoval > since ? removedFrom(db, byId) : []) {
    const path = byId.get(id)?.path;
    if (path === undefined) continue;
    byId.delete(id);
    byPath.delete(path);
    paths.note(path);
    restamped.add(path);
    delta.removed.add(id);
    delta.gone.add(path);
  }
  // One JSON text crosses from SQLite much faster than thousands of rows.
  const changed = db
    .sql<{ rows: string }>(
      `SELECT json_group_array(json_array(id, path, stamp, hash, flags, skipped)) AS rows FROM files WHERE generation > ?`,
    )
    .get(since);
  for (const [id, path, stamp, hash, flags, skipped] of JSON.parse(changed?.rows ?? '[]') as FileRow[]) {
    const file = { id, path, stamp, hash, flags, skipped };
    const old = kept && byId.get(id);
    byPath.set(path, file);
    byId.set(id, file);
    if (!kept) continue;
    noteChange(delta, old, file);
    restamped.add(path);
    if (!old) paths.note(path);
  }
  return { state, byPath, byId, paths, restamped };
}
