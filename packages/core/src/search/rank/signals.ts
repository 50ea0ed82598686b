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

/** A model's verdict on each chunk and file of the corpus, from 0 to 1. */
export interface Meaning {
  chunks: Float32Array;
  files: Float32Array;
}

export interface Scorer {
  matches(chunk: number): boolean;
  ofChunk(chunk: number): Partial<Signals>;
  /** The sum of `ofChunk`, without the allocation. */
  sumOfChunk(chunk: number): number;
  ofFile(file: CorpusFile): Partial<Signals>;
  sumOfFile(file: CorpusFile): number;
}

/** A chunk without any of the query's words must be this near to it in meaning. */
const MIN_MEANING = 0.6;

export function sumOf(signals: Partial<Signals>): number {
  let sum = 0;
  for (const name in signals) sum += signals[name as keyof Signals] ?? 0;
  return sum;
}

export const NO_SIGNALS: Readonly<Required<Signals>> = {
  text: 0,
  fileText: 0,
  hits: 0,
  symbolName: 0,
  definition: 0,
  phrase: 0,
  fileName: 0,
  folder: 0,
  usage: 0,
  size: 0,
  meaning: 0,
  fileMeaning: 0,
  frame: 0,
  mention: 0,
  graph: 0,
  screen: 0,
  tests: 0,
  history: 0,
  churn: 0,
};

/** Adds to `sum`, and returns it. */
export function addSignals<Sum extends Partial<Signals>>(sum: Sum, parts: readonly Partial<Signals>[]): Sum {
  for (const part of parts) {
    for (const name of Object.keys(part) as (keyof Signals)[]) sum[name] = (sum[name] ?? 0) + (part[name] ?? 0);
  }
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

  function ofFile({ entry, index, length }: CorpusFile): Partial<Signals> {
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
    sumOfFile: (file) => sumOf(ofFile(file)),
  };
}

/** One scorer that gives the sum of several. */
export function addScorers(scorers: readonly Scorer[]): Scorer {
  return {
    matches: (chunk) => scorers.some((scorer) => scorer.matches(chunk)),
    ofChunk: (chunk) =>
      addSignals(
        {},
        scorers.map((scorer) => scorer.ofChunk(chunk)),
      ),
    sumOfChunk: (chunk) => scorers.reduce((sum, scorer) => sum + scorer.sumOfChunk(chunk), 0),
    ofFile: (file) =>
      addSignals(
        {},
        scorers.map((scorer) => scorer.ofFile(file)),
      ),
    sumOfFile: (file) => scorers.reduce((sum, scorer) => sum + scorer.sumOfFile(file), 0),
  };
}

export function scaleScorer(scorer: Scorer, share: number): Scorer {
  const scale = (signals: Partial<Signals>): Partial<Signals> =>
    Object.fromEntries(Object.entries(signals).map(([name, value]) => [name, value * share]));
  return {
    matches: scorer.matches,
    ofChunk: (chunk) => scale(scorer.ofChunk(chunk)),
    sumOfChunk: (chunk) => scorer.sumOfChunk(chunk) * share,
    ofFile: (file) => scale(scorer.ofFile(file)),
    sumOfFile: (file) => scorer.sumOfFile(file) * share,
  };
}
