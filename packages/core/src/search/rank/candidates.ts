// Picks the most relevant chunks. It is the part of ranking that needs the index.
import type { FileEntry } from '../../graph/store/catalog.js';
import { DamagedIndexError } from '../../graph/store/codec.js';
import type { IndexView } from '../../graph/view.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import type { Chunk } from '../chunks/chunk.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';
import { findDefinitions } from './definitions.js';
import { fileLinksOf } from './file-links.js';
import { pathFacts } from './paths.js';
import type { Query } from './query.js';
import { matchText, type TextMatch } from './text-match.js';
import { FACTORS, ROLES, SIGNALS } from './weights.js';

/** What each signal adds to a chunk's relevance. */
export type Signals = Record<keyof typeof SIGNALS, number>;

export interface Candidate {
  file: FileEntry;
  chunk: Chunk;
  signals: Signals;
  /** The factor for its kind of file and of chunk. */
  standing: number;
  proximity: number;
}

export interface Candidates extends Pick<TextMatch, 'termWeights' | 'unmatched'> {
  candidates: Candidate[];
  /** How many chunks match at all. */
  total: number;
  /** The share of the query that the best file has, from 0 to 1. */
  coverage: number;
}

/** A model's verdict on each chunk and file of the corpus, from 0 to 1. */
export interface Meaning {
  chunks: Float32Array;
  files: Float32Array;
}

export interface CandidateOptions {
  count: number;
  meaning?: Meaning;
  proximity?: Map<number, number>;
  /** Which files to search. */
  accepts?: (file: FileEntry) => boolean;
}

/** A chunk without any of the query's words must be this near to it in meaning. */
const MIN_MEANING = 0.6;

export const sumOf = (signals: Signals): number => Object.values(signals).reduce((sum, value) => sum + value, 0);

function highest(values: Float32Array): number {
  let best = Number.MIN_VALUE;
  for (let at = 0; at < values.length; at++) best = Math.max(best, values[at] as number);
  return best;
}

/** High when a name has much of the query, and little else. */
const nameFit = (queryShare: number, nameShare: number): number =>
  Math.sqrt(Math.min(1, queryShare)) * (0.3 + 0.7 * Math.min(1, nameShare));

function createScorer(view: IndexView, query: Query, match: TextMatch, meaning: Meaning | undefined) {
  const { nameWords, files: allFiles } = corpusOf(view);
  const { chunks, files } = match;
  const rarity = match.totalRarity || 1;
  const definitions = findDefinitions(view, query);
  const { usedBy } = fileLinksOf(view);
  const [bestText, bestFileText] = [highest(chunks.text), highest(files.text)];
  const text = (chunk: number): number => (SIGNALS.text * (chunks.text[chunk] as number)) / bestText;
  const symbolName = (chunk: number): number =>
    SIGNALS.symbolName *
    nameFit(
      (chunks.nameRarity[chunk] as number) / rarity,
      (chunks.nameWords[chunk] as number) / (nameWords[chunk] || 1),
    );
  const definition = (chunk: number): number => SIGNALS.definition * (definitions.get(chunk) ?? 0);
  const sense = (chunk: number): number => SIGNALS.meaning * (meaning?.chunks[chunk] ?? 0);
  return {
    matches: (chunk: number): boolean =>
      (chunks.text[chunk] as number) > 0 || (meaning?.chunks[chunk] ?? 0) >= MIN_MEANING,
    chunkSum: (chunk: number): number => text(chunk) + symbolName(chunk) + definition(chunk) + sense(chunk),
    chunkSignals: (chunk: number) => ({
      text: text(chunk),
      symbolName: symbolName(chunk),
      definition: definition(chunk),
      meaning: sense(chunk),
    }),
    fileSignals: ({ entry, index }: CorpusFile) => ({
      fileText: (SIGNALS.fileText * (files.text[index] ?? 0)) / bestFileText,
      fileName:
        SIGNALS.fileName *
        nameFit((files.nameRarity[index] ?? 0) / rarity, (files.nameWords[index] ?? 0) / pathFacts(entry).nameWords),
      folder: SIGNALS.folder * Math.sqrt(Math.min(1, (files.folderRarity[index] ?? 0) / rarity)),
      usage: (SIGNALS.usage * Math.log1p(usedBy.get(entry.id)?.size ?? 0)) / Math.log1p(allFiles.length),
      fileMeaning: SIGNALS.fileMeaning * (meaning?.files[index] ?? 0),
    }),
  };
}

function standingOf(view: IndexView, { roles }: Query, file: FileEntry): number {
  const { role } = pathFacts(file);
  const actual = role === 'source' && view.isTest(file) ? 'test' : role;
  return roles.has(actual) ? 1 : ROLES[actual];
}

export function findCandidates(view: IndexView, query: Query, options: CandidateOptions): Candidates {
  const corpus = corpusOf(view);
  const match = matchText(view, query);
  const scorer = createScorer(view, query, match, options.meaning);
  let total = 0;
  const files = corpus.files.flatMap((file) => {
    let best = -1;
    let matching = 0;
    for (let chunk = file.first; chunk < file.first + file.count; chunk++) {
      if (!scorer.matches(chunk)) continue;
      matching++;
      best = Math.max(best, scorer.chunkSum(chunk));
    }
    if (matching === 0 || options.accepts?.(file.entry) === false) return [];
    total += matching;
    const signals = scorer.fileSignals(file);
    const base = signals.fileText + signals.fileName + signals.folder + signals.usage + signals.fileMeaning;
    const standing = standingOf(view, query, file.entry);
    const proximity = options.proximity?.get(file.entry.id) ?? 0;
    // Near files get a generous head start here, so that the blend has them to choose from.
    const lift = standing * (1 + proximity / 2);
    return [{ file, signals, base, standing, proximity, lift, best: (best + base) * lift }];
  });
  files.sort((a, b) => b.best - a.best || compareText(a.file.entry.path, b.file.entry.path));
  const picks = files.slice(0, options.count).flatMap((holder) => {
    const { first, count } = holder.file;
    return Array.from({ length: count }, (_, at) => first + at)
      .filter(scorer.matches)
      .map((chunk) => ({ holder, chunk, value: (scorer.chunkSum(chunk) + holder.base) * holder.lift }))
      .sort((a, b) => b.value - a.value)
      .map((pick, place) => ({ ...pick, value: pick.value * sameFileFactor(place - 1) }));
  });
  const outlines = new Map<CorpusFile, Chunk[]>();
  const candidates = picks
    .sort((a, b) => b.value - a.value)
    .slice(0, options.count)
    .map(({ holder: { file, signals, standing, proximity }, chunk: number }): Candidate => {
      const outline = getOrCreate(outlines, file, () => chunksOfFile(view.db, file.entry.id));
      const chunk = outline[number - file.first];
      if (!chunk) throw new DamagedIndexError(`The chunks of ${file.entry.path} are missing.`);
      const isLoose = !chunk.owner && outline.some(({ owner }) => owner);
      return {
        file: file.entry,
        chunk,
        signals: { ...scorer.chunkSignals(number), ...signals },
        standing: standing * (isLoose ? FACTORS.looseLines : 1),
        proximity,
      };
    });
  const words = query.concepts.filter(({ word }) => word).length || 1;
  const share = (match.files.rarity[files[0]?.file.index ?? 0] ?? 0) / (match.totalRarity || 1);
  const coverage = Math.min(1, share) * (1 - match.unmatched.length / words);
  return { candidates, total, coverage, termWeights: match.termWeights, unmatched: match.unmatched };
}

/** The factor for a chunk that has this many better ones in its file. It levels off, so that one file can fill a list. */
export function sameFileFactor(better: number): number {
  return FACTORS.sameFile ** Math.sqrt(Math.max(0, better));
}
