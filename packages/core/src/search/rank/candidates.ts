// Picks the most relevant chunks. It is the part of ranking that needs the index.
import type { Signals } from '../../api/types/search.js';
import type { Snapshot } from '../../index/snapshot.js';
import { DamagedIndexError } from '../../index/store/codec.js';
import type { FileEntry } from '../../index/store/files.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import type { Chunk } from '../chunks/chunk.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';
import { actualRole, pathFacts } from './paths.js';
import type { Query } from './query.js';
import { addSignals, NO_SIGNALS, type Scorer } from './signals.js';
import type { TextMatch } from './text-match.js';
import { BLEND, FACTORS, ROLES } from './weights.js';

export interface Candidate {
  file: FileEntry;
  chunk: Chunk;
  /** All the chunks of its file. */
  outline: Chunk[];
  signals: Required<Signals>;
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

/** A query as it was read, where its words occur, and the verdict on each chunk. */
export interface Scoring {
  query: Query;
  match: TextMatch;
  scorer: Scorer;
}

export interface CandidateOptions {
  count: number;
  proximity?: Map<number, number>;
  /** Which files to search. */
  accepts?: (file: FileEntry) => boolean;
}

interface MatchingFile {
  file: CorpusFile;
  matching: number;
  /** The sum of its own signals. */
  base: number;
  standing: number;
  proximity: number;
  /** The factor on its relevance, from its kind of file and chunk and from how near it is to the current file. */
  lift: number;
  best: number;
}

const MAX_CONSTANT_LINES = 4;

/** The factor for a chunk that has this many better ones in its file. It levels off, so that one file can fill a list. */
export const sameFileFactor = (better: number): number => FACTORS.sameFile ** Math.cbrt(Math.max(0, better));

function standingOf(snapshot: Snapshot, { roles }: Query, file: FileEntry): number {
  const role = actualRole(snapshot, file);
  return roles.has(role) ? 1 : ROLES[role];
}

function chunkStanding(
  snapshot: Snapshot,
  { roles, wantsTypes }: Query,
  file: FileEntry,
  { owner }: Chunk,
  outline: Chunk[],
): number {
  if (!owner) return outline.some((other) => other.owner) ? FACTORS.looseLines : 1;
  const isInlineTest = /^tests?(\.|$)/.test(owner.name) && pathFacts(snapshot, file).role === 'source';
  if (isInlineTest) return roles.has('test') ? 1 : ROLES.test;
  if (wantsTypes) return 1;
  if (owner.kind === 'variable' && owner.endLine - owner.headLine < MAX_CONSTANT_LINES) return FACTORS.constant;
  const outer = owner.name.replace(/\..*/, '');
  const { kind } = outline.find(({ key }) => key === outer)?.owner ?? owner;
  return kind === 'type' || kind === 'interface' ? FACTORS.typeOnly : 1;
}

/** Best first. */
function matchingFiles(snapshot: Snapshot, query: Query, scorer: Scorer, options: CandidateOptions): MatchingFile[] {
  const files: MatchingFile[] = [];
  for (const file of corpusOf(snapshot).files) {
    let best = 0;
    let matching = 0;
    for (let chunk = file.first; chunk < file.first + file.count; chunk++) {
      if (!scorer.matches(chunk)) continue;
      matching++;
      best = Math.max(best, scorer.sumOfChunk(chunk));
    }
    if (matching === 0 || options.accepts?.(file.entry) === false) continue;
    const base = scorer.sumOfFile(file);
    const standing = standingOf(snapshot, query, file.entry);
    const proximity = options.proximity?.get(file.entry.id) ?? 0;
    const lift = standing * (BLEND.relevance + BLEND.proximity * proximity);
    files.push({ file, matching, base, standing, proximity, lift, best: (best + base) * lift });
  }
  return files.sort((a, b) => b.best - a.best || compareText(a.file.entry.path, b.file.entry.path));
}

function bestChunks(files: MatchingFile[], scorer: Scorer, count: number): { holder: MatchingFile; chunk: number }[] {
  const picks = files.slice(0, count).flatMap((holder) =>
    Array.from({ length: holder.file.count }, (_, at) => holder.file.first + at)
      .filter(scorer.matches)
      .map((chunk) => ({ holder, chunk, value: (scorer.sumOfChunk(chunk) + holder.base) * holder.lift }))
      .sort((a, b) => b.value - a.value)
      .slice(0, count)
      // A file's runner-up is not marked down yet, since the blend may still make it the best.
      .map((pick, place) => ({ ...pick, value: pick.value * sameFileFactor(place - 1) })),
  );
  return picks.sort((a, b) => b.value - a.value).slice(0, count);
}

function coverageOf({ concepts }: Query, match: TextMatch, best: MatchingFile | undefined): number {
  const words = concepts.filter(({ word }) => word).length;
  if (!best || match.totalRarity === 0) return 0;
  const share = Math.min(1, (match.files.rarity[best.file.index] as number) / match.totalRarity);
  return share * (1 - match.unmatched.length / words);
}

export function findCandidates(
  snapshot: Snapshot,
  { query, match, scorer }: Scoring,
  options: CandidateOptions,
): Candidates {
  const files = matchingFiles(snapshot, query, scorer, options);
  const outlines = new Map<CorpusFile, Chunk[]>();
  const candidates = bestChunks(files, scorer, options.count).map(({ holder, chunk: number }): Candidate => {
    const { file, standing, proximity } = holder;
    const outline = getOrCreate(outlines, file, () => chunksOfFile(snapshot, file.entry.id));
    const chunk = outline[number - file.first];
    if (!chunk) throw new DamagedIndexError(`The chunks of ${file.entry.path} are missing.`);

    const signals = addSignals({ ...NO_SIGNALS }, [scorer.ofChunk(number), scorer.ofFile(file)]);
    return {
      file: file.entry,
      chunk,
      outline,
      signals,
      standing: standing * chunkStanding(snapshot, query, file.entry, chunk, outline),
      proximity,
    };
  });
  const { termWeights, unmatched } = match;
  const total = files.reduce((sum, { matching }) => sum + matching, 0);
  return { candidates, total, coverage: coverageOf(query, match, files[0]), termWeights, unmatched };
}
