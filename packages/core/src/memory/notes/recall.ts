import type { Entity } from '../../api/types/knowledge.js';
import type { MemoryKind, MemoryStatus, RecallOptions, Recollection } from '../../api/types/notes.js';
import { checkCount, checkQuery } from '../checks.js';
import { activeNames } from '../knowledge/pages.js';
import { exactTerms, rankByText, type TextRanking } from '../knowledge/queries/ranked.js';
import { filterCondition, selectNames } from '../knowledge/queries/select.js';
import { loadEntities, textsOf } from '../records/load.js';
import type { Reader } from '../records/records.js';
import type { Context } from './context.js';
import { contentOf, toItem } from './items.js';

/** A hit must have this share of the topic's weight in words, and this share of the best hit's score. */
const NOISE = { coverage: 0.1, ofBest: 0.3 };
const STATUS_FACTOR: Partial<Record<MemoryStatus, number>> = { changed: 0.8, missing: 0.5 };

/** What happened stays true whatever becomes of its code. */
const HISTORY: readonly MemoryKind[] = ['bug', 'error', 'fix'];

export const RECALLED_BY_DEFAULT = 5;
const EXCERPT_TEXTS = 4;
const SPARE_CANDIDATES = 20;

/** How many of the newest memories a model compares with the topic, besides those that share a word with it. */
const MOST_EMBEDDED = 5000;

interface Candidate {
  entity: Entity;
  score: number;
}

function textScores({ hits, weights }: TextRanking): Candidate[] {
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
    weight: [...new Set(exactTerms(text))].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0),
  }));
  const best = scored.sort((a, b) => b.weight - a.weight).slice(0, EXCERPT_TEXTS);
  return contentOf(entity, [
    ...best.map(({ text }) => text),
    `(${texts.length - EXCERPT_TEXTS} more in ${entity.name})`,
  ]);
}

function withoutSharedWords(reader: Reader, hits: Candidate[], tags: string[] | undefined): Candidate[] {
  const known = new Set(hits.map(({ entity }) => entity.name));
  const names = tags?.length ? selectNames(reader, filterCondition(reader, { tags })) : activeNames(reader);
  const others = names.slice(-MOST_EMBEDDED).filter((name) => !known.has(name));
  return loadEntities(reader, others).map((entity) => ({ entity, score: 0 }));
}

/** The memories that bear on a topic, best first. Stale ones rank lower; weak matches are left out. */
export async function recall(context: Context, topic: string, options: RecallOptions = {}): Promise<Recollection> {
  const limit = checkCount('limit', options.limit ?? RECALLED_BY_DEFAULT);
  const { store, ranker } = context;
  const ranking = store.read((reader) => rankByText(reader, checkQuery('topic', topic), { tags: options.tags }));
  const hits = textScores(ranking);
  const all = ranker.wantsAll()
    ? [...hits, ...store.read((reader) => withoutSharedWords(reader, hits, options.tags))]
    : hits;
  const notes = all.map(({ entity, score }) => ({ text: [contentOf(entity), ...entity.tags].join(' '), score }));
  const { scores, notice } = await ranker.rank(topic, notes, options);
  const candidates = all
    .map(({ entity }, index) => ({ entity, score: scores[index] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit + SPARE_CANDIDATES);
  const survey = await context.anchors.survey(
    candidates.map(({ entity }) => entity.name),
    options,
  );
  const memories = candidates.map(({ entity, score }) => {
    const item = toItem(entity, survey);
    const factor = HISTORY.includes(item.kind) ? 1 : (STATUS_FACTOR[item.status] ?? 1);
    return { ...item, score: score * factor, excerpt: excerptOf(entity, ranking.weights) };
  });
  return { memories: memories.sort((a, b) => b.score - a.score).slice(0, limit), notices: notice ? [notice] : [] };
}
