// Brings embeddings into the ranking of short texts, for memory's `recall`.
import type { CallOptions } from '../api/types/calls.js';
import type { Environment } from '../api/types/embedding.js';
import { type Backend, openBackend } from './embedding/backend.js';
import { embedLocally } from './embedding/local.js';
import { cosine } from './embedding/vectors.js';
import { NOTES } from './rank/weights.js';

export interface Note {
  text: string;
  /** By its words, from 0 to 1. Zero when it is no hit. */
  score: number;
}

export interface NoteScores {
  /** For each note, from 0 to 1. Zero means: leave it out. */
  scores: number[];
  /** Set when the backend failed, and words alone decided. */
  notice?: string;
}

export interface NoteRanker {
  /** Whether a model is in use, which can find notes that are no hit by their words. Then pass those too. */
  wantsAll(): boolean;
  rank(topic: string, notes: readonly Note[], call?: CallOptions): Promise<NoteScores>;
  close(): void;
}

const mix = (score: number, meaning: number, share: number): number => (1 - share) * score + share * meaning;

/**
 * How far each note's similarity stands above the median. Raw cosines will not do, since one model gives unrelated
 * texts 0.1 and another 0.6.
 */
function standouts(similarities: number[]): number[] {
  const sorted = similarities.toSorted((a, b) => a - b);
  const usual = sorted.length >= NOTES.fewest ? (sorted[sorted.length >> 1] ?? 0) : NOTES.usualCosine;
  return similarities.map((similarity) => Math.max(0, (similarity - usual) / (1 - usual || 1)));
}

function fuse(notes: readonly Note[], similarities: number[]): number[] {
  const meanings = standouts(similarities);
  const best = meanings.reduce((most, meaning) => Math.max(most, meaning), 0);
  return notes.map(({ score }, at) => {
    const meaning = meanings[at] ?? 0;
    const isHit = score > 0 || meaning >= Math.max(NOTES.minMeaning, NOTES.ofBest * best);
    return isHit ? mix(score, meaning, NOTES.model) : 0;
  });
}

export function createNoteRanker(warn: (message: string) => void, env: Environment): NoteRanker {
  let opened: Backend | undefined;
  const backend = (): Backend => {
    opened ??= openBackend(warn, env);
    return opened;
  };
  const wantsAll = (): boolean => backend().settings.backend !== 'local';

  async function rank(topic: string, notes: readonly Note[], call: CallOptions = {}): Promise<NoteScores> {
    if (notes.length === 0) return { scores: [] };
    if (!wantsAll()) {
      const wanted = embedLocally(topic);
      const likeness = (text: string): number => Math.max(0, cosine(wanted, embedLocally(text)));
      return { scores: notes.map(({ text, score }) => (score > 0 ? mix(score, likeness(text), NOTES.local) : 0)) };
    }
    const { closing, attempt, settings } = backend();
    const { value, problem } = await attempt(async (model) => {
      const wanted = await model.embedQuery(topic, closing);
      const texts = notes.map(({ text }) => text);
      return (await model.embedDocuments(texts, closing)).map((vector) => cosine(wanted, vector));
    }, call);
    if (value) return { scores: fuse(notes, value) };
    const notice = `The ${settings.backend} backend is unavailable, so this comes from the text index alone. ${problem}`;
    return { scores: notes.map(({ score }) => score), notice };
  }

  return { wantsAll, rank, close: () => opened?.close() };
}
