// From relevance to the final order.
import type { ScoreParts, Signals } from '../../api/types/search.js';
import { compareText } from '../../support/collections.js';
import { chunkId } from '../chunks/chunk.js';
import { type Candidate, type Candidates, sameFileFactor } from './candidates.js';
import { sumOf } from './signals.js';
import { BLEND } from './weights.js';

export interface Ranked extends Candidate {
  id: string;
  score: number;
  parts: ScoreParts;
}

/** What ranking knows besides the query: the current file, recent edits, and which results were opened before. */
export interface Circumstances {
  hasCurrentFile: boolean;
  recencyOf(path: string): number;
  /** By chunk id. */
  expansions: ReadonlyMap<string, number>;
}

/** The relevance of the best result when it has none of the query's words. With all of them it is 1. */
const UNCOVERED_RELEVANCE = 0.35;

export function blend({ candidates, coverage }: Candidates, circumstances: Circumstances): Ranked[] {
  const best = Math.max(Number.MIN_VALUE, ...candidates.map(({ signals, standing }) => sumOf(signals) * standing));
  const scale = (UNCOVERED_RELEVANCE + (1 - UNCOVERED_RELEVANCE) * coverage) / best;
  const whole = BLEND.relevance + BLEND.recency + (circumstances.hasCurrentFile ? BLEND.proximity : 0);
  const ranked = candidates.map((candidate): Ranked => {
    const { file, chunk, standing } = candidate;
    const id = chunkId(file.path, chunk);
    const unit = (scale * standing) / whole;
    const relevance = sumOf(candidate.signals) * unit;
    const signals = { ...candidate.signals };
    for (const name of Object.keys(signals) as (keyof Signals)[]) signals[name] *= unit * BLEND.relevance;
    const parts = {
      relevance: relevance * BLEND.relevance,
      proximity: relevance * BLEND.proximity * candidate.proximity,
      recency: relevance * BLEND.recency * circumstances.recencyOf(file.path),
      expansions: relevance * (circumstances.expansions.get(id) ?? 0),
      sameFile: 1,
      signals,
      standing,
    };
    return { ...candidate, id, parts, score: parts.relevance + parts.proximity + parts.recency + parts.expansions };
  });
  const byScore = (a: Ranked, b: Ranked): number =>
    b.score - a.score || compareText(a.file.path, b.file.path) || a.chunk.startLine - b.chunk.startLine;
  const taken = new Map<number, number>();
  for (const result of ranked.sort(byScore)) {
    const better = taken.get(result.file.id) ?? 0;
    taken.set(result.file.id, better + 1);
    result.parts.sameFile = sameFileFactor(better);
    result.score *= result.parts.sameFile;
  }
  return ranked.sort(byScore);
}
