// All chunks of one snapshot, numbered from zero, and where each term occurs.
import { touchedFiles } from '../index/delta.js';
import type { Derived } from '../index/derived.js';
import type { Snapshot } from '../index/snapshot.js';
import type { ChunkSizes } from '../index/store/chunks.js';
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
  /** What it was made from, so that after an edit only that file's sizes are read. */
  rows: ChunkSizes[];
}

function corpusFrom(snapshot: Snapshot, sizes: ChunkSizes[]): Corpus {
  const rows = sizes.sort((a, b) => a[0] - b[0]);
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
    return { entry: snapshot.file(row[1]), index, first, count: chunk - first, firstRow: row[0], length };
  });
  const byFileId = new Map(files.map((file) => [file.entry.id, file]));
  return { files, byFileId, chunkCount, totalLength, lengths, nameWords, fileIndexes, rows };
}

const CORPUS: Derived<Corpus> = {
  build: (snapshot) => corpusFrom(snapshot, snapshot.chunks.sizes()),
  update(corpus, delta, snapshot) {
    const touched = touchedFiles(delta);
    if (touched.size === 0) return corpus;
    const kept = corpus.rows.filter(([, fileId]) => !touched.has(fileId));
    return corpusFrom(snapshot, [...kept, ...snapshot.chunks.sizes([...touched])]);
  },
};

export const corpusOf = (snapshot: Snapshot): Corpus => snapshot.get(CORPUS);

/** Rows and files both ascend, so one walk pairs them. */
function chunksAt(snapshot: Snapshot, rows: readonly number[]): number[] {
  const { files } = corpusOf(snapshot);
  let at = 0;
  return rows.map((row) => {
    while (at + 1 < files.length && (files[at + 1] as CorpusFile).firstRow <= row) at++;
    const file = files[at] as CorpusFile;
    return file.first + row - file.firstRow;
  });
}

/**
 * The number of the chunk for each occurrence of a term. BM25 is worked out from these, since FTS5's own `bm25()` can
 * pool neither a word's forms nor a file's chunks.
 */
export function occurrencesOf(snapshot: Snapshot, term: string): number[] {
  return chunksAt(snapshot, snapshot.chunks.rowsWithTerm(term));
}

/** The chunks in which these terms stand in a row. */
export function chunksWithPhrase(snapshot: Snapshot, terms: readonly string[], limit: number): number[] {
  return chunksAt(snapshot, snapshot.chunks.rowsMatching(ftsString(terms.join(' ')), limit));
}
