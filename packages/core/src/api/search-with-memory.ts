// Where search meets memory, which neither may import.
import { notesFirst } from '../memory/documents/items.js';
import { CographError } from '../support/errors.js';
import type { CallOptions } from './types/calls.js';
import type { Memory } from './types/memory.js';
import type { MemoryItem, Place } from './types/notes.js';
import type { FoundCode, SearchAnswer, SearchResult, TaskBrief } from './types/search.js';

const RECALLED = 3;
/** `recall` takes a topic, where a task may be a page. */
const MAX_TOPIC_LENGTH = 1000;

/** Trouble with memory must not cost the caller the code. */
async function orNotice<T>(notices: string[], work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof CographError) || error.code === 'ABORTED') throw error;
    const notice = `Memories are left out. ${error.message}`;
    if (!notices.includes(notice)) notices.push(notice);
    return undefined;
  }
}

/** Lines outside any symbol go by their id, which only an anchor on the whole file or its folder takes in. */
const placeOf = ({ id, path, symbol, kind }: SearchResult): Place => ({
  path,
  symbol: kind === 'section' ? id : (symbol ?? id),
});

export async function withMemories(
  memory: Memory,
  found: FoundCode,
  { signal, onProgress }: CallOptions,
): Promise<SearchAnswer> {
  const notices = [...found.notices];
  const memories = await orNotice(notices, memory.anchoredAt(found.results.map(placeOf), { signal, onProgress }));
  return { ...found, notices, memories: memories ?? [] };
}

export async function briefTask(
  memory: Memory,
  answer: SearchAnswer,
  { signal, onProgress }: CallOptions,
): Promise<TaskBrief> {
  const notices = [...answer.notices];
  const topic = answer.query.trim().slice(0, MAX_TOPIC_LENGTH);
  const recollection = await orNotice(notices, memory.recall(topic, { limit: 3 * RECALLED, signal, onProgress }));
  const recalled = (recollection?.memories ?? []).filter(({ kind }) => kind !== 'checkpoint');
  const anchored = new Set(answer.memories.map(({ id }) => id));
  const ordered: MemoryItem[] = [
    ...recalled.filter(({ id }) => anchored.has(id)),
    ...recalled.slice(0, RECALLED),
    ...answer.memories,
  ];
  const memories = notesFirst(ordered.filter(({ id }, at) => ordered.findIndex((other) => other.id === id) === at));
  const checkpoint = (await orNotice(notices, memory.checkpoints.latest())) ?? null;
  return { ...answer, notices, memories, checkpoint };
}
