// Scores every chunk and file by the query's words.
import type { Snapshot } from '../../index/snapshot.js';
import { NAME_MARK } from '../../index/store/chunks.js';
import { inverseFrequency, termFrequency } from '../../support/bm25.js';
import { type Corpus, corpusOf, occurrencesOf } from '../corpus.js';
import { matchPaths } from './paths.js';
import type { Concept, Query } from './query.js';
import { BM25, TERMS } from './weights.js';

export interface TextMatch {
  /** By chunk: BM25, the rarity of the query's words in its name, and how many words of its name those are. */
  chunks: Record<'text' | 'nameRarity' | 'nameWords', Float32Array>;
  /** By file, likewise. `rarity` is that of the words found anywhere in it. */
  files: Record<'text' | 'rarity' | 'nameRarity' | 'nameWords' | 'folderRarity', Float32Array>;
  /** Of all the query's words together. */
  totalRarity: number;
  /** How telling each term that the project has is. */
  termWeights: Map<string, number>;
  /** Words of the query that occur nowhere, in any form. */
  unmatched: string[];
}

/** How often a concept occurs, by chunk and by file, and which of its forms occur at all. */
interface Counts {
  inText: Float32Array;
  inName: Float32Array;
  inFile: Float32Array;
  found: [form: string, weight: number][];
}

function add(values: Float32Array, at: number, amount: number): void {
  values[at] = (values[at] as number) + amount;
}

function rarityOf(counts: Float32Array, baseRarity: number): number {
  let holders = 0;
  for (let at = 0; at < counts.length; at++) if (counts[at] !== 0) holders += Math.min(1, counts[at] as number);
  return baseRarity + inverseFrequency(holders, counts.length);
}

const saturate = (count: number, relativeLength: number, saturation: number): number =>
  termFrequency(count, relativeLength, saturation, BM25.lengthEffect);

function countConcept(snapshot: Snapshot, { chunkCount, files, fileIndexes }: Corpus, concept: Concept): Counts {
  const inText = new Float32Array(chunkCount);
  const inName = new Float32Array(chunkCount);
  const inFile = new Float32Array(files.length);
  const found: Counts['found'] = [];
  for (const [form, weight] of concept.forms) {
    const chunks = weight > 0 ? occurrencesOf(snapshot, form) : [];
    if (chunks.length === 0) continue;
    found.push([form, weight]);
    for (const chunk of chunks) {
      add(inText, chunk, weight);
      add(inFile, fileIndexes[chunk] as number, weight);
    }
    for (const chunk of occurrencesOf(snapshot, NAME_MARK + form)) inName[chunk] = Math.max(inName[chunk] ?? 0, weight);
  }
  return { inText, inName, inFile, found };
}

/** Adds one concept's share to the scores, and says whether it occurs anywhere. */
function scoreConcept(snapshot: Snapshot, concept: Concept, match: TextMatch, baseRarity: number): boolean {
  const corpus = corpusOf(snapshot);
  const { files, chunks, termWeights } = match;
  const { inText, inName, inFile, found } = countConcept(snapshot, corpus, concept);
  const paths = matchPaths(snapshot, concept);
  const rarity = concept.weight * rarityOf(inText, baseRarity);
  const fileRarity = concept.weight * rarityOf(inFile, baseRarity);
  const meanLength = corpus.totalLength / corpus.chunkCount || 1;
  const meanFileLength = corpus.totalLength / corpus.files.length || 1;
  let occurs = false;
  for (const { index, first, count, length } of corpus.files) {
    const inFileName = paths.inName[index] as number;
    const inFolder = paths.inFolder[index] as number;
    if ((inFile[index] as number) + inFileName + inFolder === 0) continue;
    occurs = true;
    // The path's words count as part of each chunk.
    const inPath = TERMS.inPath * Math.max(inFileName, inFolder);
    const total = (inFile[index] as number) + inPath;
    add(files.text, index, fileRarity * saturate(total, length / meanFileLength, BM25.fileSaturation));
    add(files.rarity, index, rarity);
    add(files.nameRarity, index, rarity * inFileName);
    add(files.nameWords, index, inFileName);
    add(files.folderRarity, index, rarity * inFolder);
    for (let chunk = first; chunk < first + count; chunk++) {
      const named = inName[chunk] as number;
      const times = (inText[chunk] as number) + TERMS.inName * named + inPath;
      if (times === 0) continue;
      add(
        chunks.text,
        chunk,
        rarity * saturate(times, (corpus.lengths[chunk] as number) / meanLength, BM25.saturation),
      );
      add(chunks.nameRarity, chunk, rarity * named);
      add(chunks.nameWords, chunk, named);
    }
  }
  if (concept.word && occurs) match.totalRarity += rarity;
  for (const [form, weight] of found) termWeights.set(form, Math.max(termWeights.get(form) ?? 0, rarity * weight));
  return occurs;
}

export function matchText(snapshot: Snapshot, { concepts }: Query, baseRarity = BM25.baseRarity): TextMatch {
  const { chunkCount, files } = corpusOf(snapshot);
  const byChunk = (): Float32Array => new Float32Array(chunkCount);
  const byFile = (): Float32Array => new Float32Array(files.length);
  const match: TextMatch = {
    chunks: { text: byChunk(), nameRarity: byChunk(), nameWords: byChunk() },
    files: { text: byFile(), rarity: byFile(), nameRarity: byFile(), nameWords: byFile(), folderRarity: byFile() },
    totalRarity: 0,
    termWeights: new Map(),
    unmatched: [],
  };
  const missing = concepts.filter((concept) => !scoreConcept(snapshot, concept, match, baseRarity));
  const isWholeWord = ({ word, weight }: Concept): boolean => word !== undefined && weight === 1;
  match.unmatched = [...new Set(missing.filter(isWholeWord).map(({ word = '' }) => word))];
  return match;
}
