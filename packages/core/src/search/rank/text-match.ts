// Scores every chunk and file by the query's words.
import type { IndexView } from '../../graph/view.js';
import { getOrCreate } from '../../support/collections.js';
import { type Corpus, corpusOf, occurrencesOf } from '../corpus.js';
import { NAME_MARK } from '../indexing.js';
import { termsOf } from '../terms.js';
import { nameMatch, pathFacts, termsMatch } from './paths.js';
import type { Concept, Query } from './query.js';
import { BM25, TERMS } from './weights.js';

export interface TextMatch {
  /** By chunk: BM25, the rarity of the words in its name, and how many words of its name those are. */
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

function add(values: Float32Array, at: number, amount: number): void {
  values[at] = (values[at] as number) + amount;
}

function rarityOf(counts: Float32Array): number {
  let holders = 0;
  for (let at = 0; at < counts.length; at++) holders += Math.min(1, counts[at] as number);
  return BM25.baseRarity + Math.log(1 + (counts.length - holders + 0.5) / (holders + 0.5));
}

const saturate = (count: number, relativeLength: number, saturation: number, lengthEffect: number): number =>
  count / (count + saturation * (1 + lengthEffect * (relativeLength - 1)));

/** How often a concept occurs in each chunk's text and name, and which of its forms occur at all. */
function countConcept(view: IndexView, { chunkCount }: Corpus, concept: Concept) {
  const inText = new Float32Array(chunkCount);
  const inName = new Float32Array(chunkCount);
  const found: [form: string, weight: number][] = [];
  for (const [form, weight] of concept.forms) {
    const chunks = weight > 0 ? occurrencesOf(view, form) : [];
    if (chunks.length === 0) continue;
    found.push([form, weight]);
    for (const chunk of chunks) add(inText, chunk, weight);
    for (const chunk of occurrencesOf(view, NAME_MARK + form)) inName[chunk] = Math.max(inName[chunk] ?? 0, weight);
  }
  return { inText, inName, found };
}

/** Adds one concept's share to the scores, and says whether it occurs anywhere. */
function scoreConcept(view: IndexView, concept: Concept, match: TextMatch): boolean {
  const corpus = corpusOf(view);
  const { inText, inName, found } = countConcept(view, corpus, concept);
  if (found.length === 0 && !concept.word) return false;
  const inFile = new Float32Array(corpus.files.length);
  for (let chunk = 0; chunk < inText.length; chunk++) add(inFile, corpus.fileIndexes[chunk] ?? 0, inText[chunk] ?? 0);
  const rarity = concept.weight * rarityOf(inText);
  const fileRarity = concept.weight * rarityOf(inFile);
  const folderTerms = view.cached('folder terms', () => new Map<string, string[]>());
  const meanLength = corpus.totalLength / corpus.chunkCount || 1;
  const meanFileLength = corpus.totalLength / corpus.files.length || 1;
  let occurs = false;
  for (const { entry, index, first, count, length } of corpus.files) {
    const path = pathFacts(entry);
    const inFileName = nameMatch(concept, path);
    const inFolder = termsMatch(
      concept,
      getOrCreate(folderTerms, path.folder, () => termsOf(path.folder)),
    );
    const inPath = TERMS.inPath * Math.max(inFileName, inFolder);
    const total = (inFile[index] ?? 0) + inPath;
    if (total + inFileName + inFolder === 0) continue;
    occurs = true;
    const { files, chunks } = match;
    add(
      files.text,
      index,
      fileRarity * saturate(total, length / meanFileLength, BM25.fileSaturation, BM25.fileLengthEffect),
    );
    add(files.rarity, index, rarity);
    add(files.nameRarity, index, rarity * inFileName);
    add(files.nameWords, index, inFileName);
    add(files.folderRarity, index, rarity * inFolder);
    for (let chunk = first; chunk < first + count; chunk++) {
      const named = inName[chunk] as number;
      const times = (inText[chunk] as number) + TERMS.inName * named + inPath;
      if (times === 0) continue;
      const relativeLength = (corpus.lengths[chunk] as number) / meanLength;
      add(chunks.text, chunk, rarity * saturate(times, relativeLength, BM25.saturation, BM25.lengthEffect));
      add(chunks.nameRarity, chunk, rarity * named);
      add(chunks.nameWords, chunk, named);
    }
  }
  if (concept.word && occurs) match.totalRarity += rarity;
  for (const [form, weight] of found)
    match.termWeights.set(form, Math.max(match.termWeights.get(form) ?? 0, rarity * weight));
  return occurs;
}

export function matchText(view: IndexView, { concepts }: Query): TextMatch {
  const { chunkCount, files } = corpusOf(view);
  const byChunk = (): Float32Array => new Float32Array(chunkCount);
  const byFile = (): Float32Array => new Float32Array(files.length);
  const match: TextMatch = {
    chunks: { text: byChunk(), nameRarity: byChunk(), nameWords: byChunk() },
    files: { text: byFile(), rarity: byFile(), nameRarity: byFile(), nameWords: byFile(), folderRarity: byFile() },
    totalRarity: 0,
    termWeights: new Map(),
    unmatched: [],
  };
  const missing = concepts.filter((concept) => !scoreConcept(view, concept, match));
  const isWholeWord = ({ word, weight }: Concept): boolean => word !== undefined && weight === 1;
  match.unmatched = [...new Set(missing.filter(isWholeWord).map(({ word = '' }) => word))];
  return match;
}
