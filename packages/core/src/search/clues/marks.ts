// Evidence for chunks, and the ways from a line or a node of the graph to its chunk.
import type { Snapshot } from '../../index/snapshot.js';
import { getOrCreate } from '../../support/collections.js';
import { type Chunk, holds } from '../chunks/chunk.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';

/** From the number of a chunk, or the place of a file in the corpus, to the strength of the evidence for it. */
export type Marks = Map<number, number>;

export function raise(marks: Marks, at: number | undefined, strength: number): void {
  if (at !== undefined && strength > (marks.get(at) ?? 0)) marks.set(at, strength);
}

export function add(marks: Marks, at: number | undefined, strength: number): void {
  if (at !== undefined) marks.set(at, (marks.get(at) ?? 0) + strength);
}

export const strongest = (marks: Marks, count: number): Marks =>
  new Map([...marks].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, count));

/** Scales the strongest to 1. */
export function scaled(marks: Marks): Marks {
  const [best = 1] = strongest(marks, 1).values();
  return new Map([...marks].map(([at, strength]) => [at, strength / best]));
}

export const capped = (marks: Marks): Marks => new Map([...marks].map(([at, strength]) => [at, Math.min(1, strength)]));

/** From chunks to their files, each with its strongest. */
export function byFile(places: Places, marks: Marks): Marks {
  const files: Marks = new Map();
  for (const [chunk, strength] of marks) raise(files, places.fileOf(chunk).index, strength);
  return files;
}

export interface Places {
  chunkAt(fileId: number, line: number): number | undefined;
  fileOf(chunk: number): CorpusFile;
  linesOf(chunk: number): Chunk | undefined;
}

export function placesIn(snapshot: Snapshot): Places {
  const { byFileId, files, fileIndexes } = corpusOf(snapshot);
  const outlines = new Map<number, Chunk[]>();
  const outlineOf = (fileId: number): Chunk[] => getOrCreate(outlines, fileId, () => chunksOfFile(snapshot, fileId));
  const fileOf = (chunk: number): CorpusFile => files[fileIndexes[chunk] as number] as CorpusFile;
  return {
    chunkAt(fileId, line) {
      const file = byFileId.get(fileId);
      const at = outlineOf(fileId).findIndex((chunk) => holds(chunk, line));
      return file && at >= 0 ? file.first + at : undefined;
    },
    fileOf,
    linesOf: (chunk) => outlineOf(fileOf(chunk).entry.id)[chunk - fileOf(chunk).first],
  };
}
