import type { FileFacts } from '../languages/facts.js';
import type { Database } from '../support/sqlite.js';

export const SEARCH_SCHEMA = '';

/** Crosses from a worker thread, so it must be plain data. */
export type PreparedChunks = readonly string[];

/** Runs wherever the file is parsed. */
export function prepareChunks(_path: string, _text: string, _facts: FileFacts | undefined): PreparedChunks {
  return [];
}

/** Runs in the update's transaction, after `removeChunks` if the file was known. */
export function writeChunks(_db: Database, _fileId: number, _chunks: PreparedChunks): void {}

export function removeChunks(_db: Database, _fileId: number): void {}

export function countChunks(_db: Database): number {
  return 0;
}
