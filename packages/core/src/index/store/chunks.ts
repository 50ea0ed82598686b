// The text index. Search decides what a chunk and a term are; the text itself stays in the working tree.

import type { SymbolFact } from '../../model/facts.js';
import type { Database } from '../../support/sqlite.js';
import type { SqlValue } from '../../support/sqlite-drivers/driver.js';

/** A term may start with this, which SQLite would otherwise take for a separator. */
export const NAME_MARK = '@';

// A file's chunks take consecutive rows of `chunk_terms`, from `first_row` on.
export const CHUNK_SCHEMA = `
CREATE TABLE chunk_files (
  first_row INTEGER PRIMARY KEY, file_id INTEGER NOT NULL UNIQUE, count INTEGER NOT NULL, sizes TEXT NOT NULL
);
CREATE TABLE chunk_outlines (file_id INTEGER PRIMARY KEY, outline TEXT NOT NULL);
CREATE TABLE chunks_due (file_id INTEGER PRIMARY KEY);
CREATE VIRTUAL TABLE chunk_terms USING fts5(
  terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '${NAME_MARK}'"
);
CREATE VIRTUAL TABLE chunk_occurrences USING fts5vocab(chunk_terms, instance);
INSERT INTO chunk_terms (chunk_terms, rank) VALUES ('hashsize', 4194304);
`;

/** One file's chunks. They cross from a worker thread, so they must be plain data. */
export interface PreparedChunks {
  terms: string[];
  /** For each chunk, the length of its terms and the number of words in its name, separated by commas. */
  sizes: string;
  /** Where each chunk stands, in a form that only search reads. */
  outline: string;
}

/** A file's chunks are `due` from when it is read for a question about the graph until search first needs them. */
export const DUE = 'due';

export type PlacedSymbol = Pick<SymbolFact, 'name' | 'kind' | 'startLine' | 'endLine'>;
export type PrepareChunks = (path: string, text: string, symbols?: readonly PlacedSymbol[]) => PreparedChunks;

export type ChunkSizes = [firstRow: number, fileId: number, ...sizes: number[]];

export interface ChunkReader {
  /** Of these files, or of all. A file without chunks is left out. */
  sizes(fileIds?: readonly number[]): ChunkSizes[];
  outline(fileId: number): string | undefined;
  /** A row for each occurrence, ascending. */
  rowsWithTerm(term: string): number[];
  /** The first rows that match a query in FTS5's syntax, ascending. */
  rowsMatching(query: string, limit: number): number[];
  count(): number;
}

const SELECT_SIZES = `SELECT '[' || coalesce(group_concat(printf('[%d,%d,%s]', first_row, file_id, sizes)), '') || ']' AS json
  FROM chunk_files`;

export const hasDueChunks = (db: Database): boolean =>
  db.sql('SELECT 1 FROM chunks_due CROSS JOIN files ON id = file_id LIMIT 1').get() !== undefined;

export function filesWithDueChunks(db: Database): Set<number> {
  const rows = db.sql<{ id: number }>('SELECT file_id AS id FROM chunks_due').all();
  return new Set(rows.map(({ id }) => id));
}

export function chunkReader(db: Database): ChunkReader {
  // One JSON text crosses from SQLite much faster than thousands of rows.
  const list = <Item>(select: string, ...values: SqlValue[]): Item[] =>
    JSON.parse(db.sql<{ json: string }>(select).get(...values)?.json ?? '[]');
  return {
    sizes(fileIds) {
      if (hasDueChunks(db)) throw new Error('A query that uses the text index was run with `readGraph`.');
      return fileIds
        ? list(`${SELECT_SIZES} WHERE file_id IN (SELECT value FROM json_each(?))`, JSON.stringify(fileIds))
        : list(SELECT_SIZES);
    },
    outline: (fileId) =>
      db.sql<{ outline: string }>('SELECT outline FROM chunk_outlines WHERE file_id = ?').get(fileId)?.outline,
    rowsWithTerm: (term) => list('SELECT json_group_array(doc) AS json FROM chunk_occurrences WHERE term = ?', term),
    rowsMatching: (query, limit) =>
      list(
        `SELECT json_group_array(row) AS json
         FROM (SELECT rowid AS row FROM chunk_terms WHERE chunk_terms MATCH ? ORDER BY rowid LIMIT ?)`,
        query,
        BigInt(limit),
      ),
    count: () => db.sql<{ count: number }>('SELECT total(count) AS count FROM chunk_files').get()?.count ?? 0,
  };
}

/** Runs in the update's transaction, after `removeChunks` if the file was known. */
export function writeChunks(db: Database, fileId: number, chunks: PreparedChunks | typeof DUE): void {
  if (chunks === DUE) {
    db.sql('INSERT INTO chunks_due VALUES (?)').run(fileId);
    return;
  }
  const { terms, sizes, outline } = chunks;
  if (terms.length === 0) return;
  const last = db.sql<{ row: number }>('SELECT first_row + count AS row FROM chunk_files ORDER BY first_row DESC');
  let row = last.get()?.row ?? 1;
  db.sql('INSERT INTO chunk_files VALUES (?, ?, ?, ?)').run(row, fileId, terms.length, sizes);
  db.sql('INSERT INTO chunk_outlines VALUES (?, ?)').run(fileId, outline);
  const insert = db.sql('INSERT INTO chunk_terms (rowid, terms) VALUES (?, ?)');
  for (const text of terms) insert.run(BigInt(row++), text);
}

export function removeChunks(db: Database, fileId: number): void {
  db.sql('DELETE FROM chunks_due WHERE file_id = ?').run(fileId);
  const rows = db
    .sql<{ first: number; count: number }>('SELECT first_row AS first, count FROM chunk_files WHERE file_id = ?')
    .get(fileId);
  if (!rows) return;
  const remove = db.sql('DELETE FROM chunk_terms WHERE rowid = ?');
  for (let at = 0; at < rows.count; at++) remove.run(BigInt(rows.first + at));
  db.sql('DELETE FROM chunk_files WHERE file_id = ?').run(fileId);
  db.sql('DELETE FROM chunk_outlines WHERE file_id = ?').run(fileId);
}
