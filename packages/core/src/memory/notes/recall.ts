import { termsOf } from '../../search/terms.js';
import type { CallOptions } from '../../support/progress.js';
import { checkCount, checkQuery } from '../checks.js';
import { rankByText, type TextRanking } from '../queries/ranked.js';
import { textsOf } from '../store/load.js';
import type { Entity, MemoryItem, MemoryKind, MemoryStatus } from '../types.js';
import type { Context } from './context.js';
import { contentOf, toItem } from './items.js';

export interface RecallOptions extends CallOptions {
  /** The default is 5. */
  limit?: number;
  tags?: string[];
}

export interface RecalledMemory extends MemoryItem {
  /** From 0 to 1. */
  score: number;
  /** The content, or of a long one the parts that match. */
  excerpt: string;
}

export interface Recollection {
  memories: RecalledMemory[];
}

/** A hit must have this share of the topic's weight in words, and this share of the best hit's score. */
const NOISE = { coverage: 0.15, ofBest: 0.3 };
const STATUS_FACTOR: Partial<Record<MemoryStatus, number>> = { changed: 0.8, missing: 0.5 };

/** What happened stays true whatever becomes of its code. */
const HISTORY: readonly MemoryKind[] = ['bug', 'error', 'fix'];

const EXCERPT_TEXTS = 4;
const SPARE_CANDIDATES = 20;

function textScores({ hits, weights }: TextRanking): { entity: Entity; score: number }[] {
  const weightOf = (terms: Iterable<string>): number =>
    [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  const whole = weightOf(weights.keys());
  const best = hits[0]?.score ?? 0;
  return hits
    .filter(({ matched, score }) => weightOf(matched) >= NOISE.coverage * whole && score >= NOISE.ofBest * best)
    .map(({ entity, score }) => ({ entity, score: score / (score + whole / 3) }));
}

function excerptOf(entity: Entity, weights: Map<string, number>): string {
  const texts = textsOf(entity);
  if (texts.length <= EXCERPT_TEXTS) return contentOf(entity, texts);
  const scored = texts.map((text) => ({
    text,
    weight: [...new Set(termsOf(text))].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0),
  }));
  const best = scored.sort((a, b) => b.weight - a.weight).slice(0, EXCERPT_TEXTS);
  return contentOf(entity, [
    ...best.map(({ text }) => text),
    `(${texts.length - EXCERPT_TEXTS} more in ${entity.name})`,
  ]);
}

/** The memories that bear on a topic, best first. Stale ones rank lower; weak matches are left out. */
export async function recall(context: Context, topic: string, options: RecallOptions = {}): Promise<Recollection> {
  const limit = checkCount('limit', options.limit ?? 5);
  const ranking = context.store.read((reader) =>
    rankByText(reader, checkQuery('topic', topic), { tags: options.tags }),
  );
  const candidates = textScores(ranking).slice(0, limit + SPARE_CANDIDATES);
  const survey = await context.anchors.survey(
    candidates.map(({ entity }) => entity.name),
    options,
  );
  const memories = candidates.map(({ entity, score }) => {
    const item = toItem(entity, survey);
    const factor = HISTORY.includes(item.kind) ? 1 : (STATUS_FACTOR[item.status] ?? 1);
    return { ...item, score: score * factor, excerpt: excerptOf(entity, ranking.weights) };
  });
  return { memories: memories.sort((a, b) => b.score - a.score).slice(0, limit) };
}
