// The signals that relevance is the sum of.
import type { Signals } from '../../api/types/search.js';
import type { Snapshot } from '../../index/snapshot.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { findDefinitions } from './definitions.js';
import { countUsers } from './file-links.js';
import { pathFacts } from './paths.js';
import { findPhrase } from './phrases.js';
import type { Query } from './query.js';
import type { TextMatch } from './text-match.js';
import { NAME_FIT, SIGNALS } from './weights.js';

type ChunkSignals = Pick<Signals, 'text' | 'symbolName' | 'definition' | 'phrase' | 'meaning'>;
export type FileSignals = Omit<Signals, keyof ChunkSignals>;

/** A model's verdict on each chunk and file of the corpus, from 0 to 1. */
export interface Meaning {
  chunks: Float32Array;
  files: Float32Array;
}

export interface Scorer {
  matches(chunk: number): boolean;
  ofChunk(chunk: number): ChunkSignals;
  /** The sum of `ofChunk`, without the allocation. */
  sumOfChunk(chunk: number): number;
  ofFile(file: CorpusFile): FileSignals;
}

/** A chunk without any of the query's words must be this near to it in meaning. */
const MIN_MEANING = 0.6;

export function sumOf(signals: Partial<Signals>): number {
  let sum = 0;
  for (const name in signals) sum += signals[name as keyof Signals] ?? 0;
  return sum;
}

function highest(values: Float32Array): number {
  let best = Number.MIN_VALUE;
  for (let at = 0; at < values.length; at++) best = Math.max(best, values[at] as number);
  return best;
}

const fourthRoot = (value: number): number => Math.sqrt(Math.sqrt(value));

/** High when a name has much of the query, and little else. */
const nameFit = (queryShare: number, nameShare: number): number =>
  Math.sqrt(Math.min(1, queryShare)) * (1 - NAME_FIT.otherWords * (1 - Math.min(1, nameShare)));

/** The 4-norm of each file's chunk scores: its best chunk's, raised by others that come close. */
function pooledHits(files: readonly CorpusFile[], scores: Float32Array): Float32Array {
  const pooled = new Float32Array(files.length);
  for (const { index, first, count } of files) {
    let sum = 0;
    for (let chunk = first; chunk < first + count; chunk++) {
      const square = (scores[chunk] as number) * (scores[chunk] as number);
      sum += square * square;
    }
    pooled[index] = fourthRoot(sum);
  }
  return pooled;
}

export function createScorer(snapshot: Snapshot, query: Query, match: TextMatch, meaning?: Meaning): Scorer {
  const corpus = corpusOf(snapshot);
  const { chunks, files } = match;
  const rarity = match.totalRarity || 1;
  const definitions = findDefinitions(snapshot, query);
  const phrases = findPhrase(snapshot, query);
  const hits = pooledHits(corpus.files, chunks.text);
  const [bestText, bestFileText, bestHits] = [highest(chunks.text), highest(files.text), highest(hits)];
  const longest = corpus.files.reduce((most, { length }) => Math.max(most, length), 1);

  const text = (chunk: number): number => (SIGNALS.text * (chunks.text[chunk] as number)) / bestText;
  const definition = (chunk: number): number => SIGNALS.definition * (definitions[chunk] as number);
  const phrase = (chunk: number): number => SIGNALS.phrase * (phrases[chunk] as number);
  const sense = (chunk: number): number => (meaning ? SIGNALS.meaning * (meaning.chunks[chunk] as number) : 0);
  function symbolName(chunk: number): number {
    const words = chunks.nameWords[chunk] as number;
    if (words === 0) return 0;
    return (
      SIGNALS.symbolName *
      nameFit((chunks.nameRarity[chunk] as number) / rarity, words / (corpus.nameWords[chunk] || 1))
    );
  }

  function ofFile({ entry, index, length }: CorpusFile): FileSignals {
    const nameShare = (files.nameWords[index] as number) / pathFacts(snapshot, entry).nameWords;
    return {
      fileText: (SIGNALS.fileText * (files.text[index] as number)) / bestFileText,
      hits: (SIGNALS.hits * (hits[index] as number)) / bestHits,
      fileName: SIGNALS.fileName * nameFit((files.nameRarity[index] as number) / rarity, nameShare),
      folder: SIGNALS.folder * nameFit((files.folderRarity[index] as number) / rarity, 1),
      usage: (SIGNALS.usage * Math.log1p(countUsers(snapshot, entry.id))) / Math.log1p(snapshot.byId.size),
      size: SIGNALS.size * fourthRoot(length / longest),
      fileMeaning: SIGNALS.fileMeaning * (meaning?.files[index] ?? 0),
    };
  }

  return {
    // A handler need have no word of its URL.
    matches: (chunk) =>
      (chunks.text[chunk] as number) > 0 ||
      (definitions[chunk] as number) > 1 ||
      (meaning?.chunks[chunk] ?? 0) >= MIN_MEANING,
    ofChunk: (chunk) => ({
      text: text(chunk),
      symbolName: symbolName(chunk),
      definition: definition(chunk),
      phrase: phrase(chunk),
      meaning: sense(chunk),
    }),
    sumOfChunk: (chunk) => text(chunk) + symbolName(chunk) + definition(chunk) + phrase(chunk) + sense(chunk),
    ofFile,
  };
}
