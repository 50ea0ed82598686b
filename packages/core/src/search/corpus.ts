// All chunks of one snapshot, numbered from zero, and where each term occurs.
import type { IndexView } from '../index/snapshot.js';
import type { FileEntry } from '../index/store/files.js';
import { ftsString } from './terms.js';

export interface CorpusFile {
  entry: FileEntry;
  /** Its place in `Corpus.files`. */
  index: number;
  /** The number of its first chunk. */
  first: number;
  count: number;
  firstRow: number;
  length: number;
}

export interface Corpus {
  files: CorpusFile[];
  byFileId: Map<number, CorpusFile>;
  chunkCount: number;
  totalLength: number;
  /** These three go by chunk number. */
  lengths: Int32Array;
  nameWords: Int32Array;
  fileIndexes: Int32Array;
}

function loadCorpus(view: IndexView): Corpus {
  const { json = '[]' } =
    view.db
      .sql<{ json: string }>(
        `SELECT '[' || coalesce(group_concat(printf('[%d,%d,%s]', first_row, file_id, sizes)), '') || ']' AS json
        FROM chunk_files`,
      )
      .get() ?? {};
  const rows = (JSON.parse(json) as [number, number, ...number[]][]).sort((a, b) => a[0] - b[0]);
  const chunkCount = rows.reduce((sum, row) => sum + row.length / 2 - 1, 0);
  const lengths = new Int32Array(chunkCount);
  const nameWords = new Int32Array(chunkCount);
  const fileIndexes = new Int32Array(chunkCount);
  let chunk = 0;
  let totalLength = 0;
  const files = rows.map((row, index) => {
    const first = chunk;
    let length = 0;
    for (let at = 2; at < row.length; at += 2, chunk++) {
      length += row[at] as number;
      lengths[chunk] = row[at] as number;
      nameWords[chunk] = row[at + 1] as number;
      fileIndexes[chunk] = index;
    }
    totalLength += length;
    return { entry: view.file(row[1]), index, first, count: chunk - first, firstRow: row[0], length };
  });
  const byFileId = new Map(files.map((file) => [file.entry.id, file]));
  return { files, byFileId, chunkCount, totalLength, lengths, nameWords, fileIndexes };
}

export const corpusOf = (view: IndexView): Corpus => view.cached('search corpus', () => loadCorpus(view));

/** Rows and files both ascend, so one walk pairs them. */
function chunksAt(view: IndexView, found: { rows: string } | undefined): number[] {
  const { files } = corpusOf(view);
  let at = 0;
  return (JSON.parse(found?.rows ?? '[]') as number[]).map((row) => {
    while (at + 1 < files.length && (files[at + 1] as CorpusFile).firstRow <= row) at++;
    const file = files[at] as CorpusFile;
    return file.first + row - file.firstRow;
  });
}

/**
 * The number of the chunk for each occurrence of a term. BM25 is worked out from these, since FTS5's own `bm25()` can
 * pool neither a word's forms nor a file's chunks.
 */
export function occurrencesOf(view: IndexView, term: string): number[] {
  const select = view.db.sql<{ rows: string }>(
    'SELECT json_group_array(doc) AS rows FROM chunk_occurrences WHERE term = ?',
  );
  return chunksAt(view, select.get(term));
}

/** The chunks in which these terms stand in a row. */
export function chunksWithPhrase(view: IndexView, terms: readonly string[], limit: number): number[] {
  const select = view.db.sql<{ rows: string }>(
    `SELECT json_group_array(row) AS rows
    FROM (SELECT rowid AS row FROM chunk_terms WHERE chunk_terms MATCH ? ORDER BY rowid LIMIT ?)`,
  );
  return chunksAt(view, select.get(ftsString(terms.join(' ')), BigInt(limit)));
}
