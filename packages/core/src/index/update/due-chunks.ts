// An answer about the graph does not wait for search's chunks. They are made by the first update that search asks for.
import type { Database } from '../../support/sqlite.js';
import { filesWithDueChunks } from '../store/chunks.js';
import { placedSymbols } from '../store/facts.js';
import type { FileTable } from '../store/files.js';
import type { Changes } from './changes.js';
import type { FileJob } from './read-file.js';

/** With fewer files it is not worth reading them twice. */
const MIN_FILES = 150;

/** Has the files whose chunks are due read again, as if they had been touched. */
export function withDueChunks(db: Database, { byId }: FileTable, changes: Changes): Changes {
  const due = filesWithDueChunks(db);
  if (due.size === 0) return changes;
  for (const { id } of changes.removed) due.delete(id);
  const paths = [...due].flatMap((id) => byId.get(id)?.path ?? []);
  return { ...changes, touched: [...new Set([...changes.touched, ...paths])] };
}

export function jobsFor(db: Database, files: FileTable, touched: readonly string[], needsChunks: boolean): FileJob[] {
  const due = needsChunks ? filesWithDueChunks(db) : undefined;
  const isForGraph = !needsChunks && (files.state.generation === 0 || touched.length >= MIN_FILES);
  return touched.map((path) => {
    const known = files.byPath.get(path);
    const symbols = known && due?.has(known.id) ? placedSymbols(db, known.id) : undefined;
    return { path, hash: known?.hash, isForGraph, symbols };
  });
}
