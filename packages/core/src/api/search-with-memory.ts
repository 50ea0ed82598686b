// Where search meets memory, which neither may import.
import { notesFirst } from '../memory/documents/items.js';
import { checkFilled } from '../search/options.js';
import { CographError } from '../support/errors.js';
import type { CallOptions } from './types/calls.js';
import type { Checkpoint } from './types/journal.js';
import type { Memory } from './types/memory.js';
import type { MemoryItem, Place } from './types/notes.js';
import type { FoundCode, SearchAnswer, SearchResult, TaskBrief } from './types/search.js';

const RECALLED = 3;
const MAX_SUMMARY_LENGTH = 120;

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

/** Says what was searched for, when that is not the task's own words. */
function resumingNotice(checkpoint: Checkpoint | null): string {
  if (!checkpoint) return 'There is no checkpoint to go on from, so any results only share words with the request.';
  const summary = checkpoint.summary.replace(/\s+/g, ' ').slice(0, MAX_SUMMARY_LENGTH);
  return `This is the code for the checkpoint of ${checkpoint.createdAt.slice(0, 10)}: ${summary}`;
}

export async function briefTask(
  memory: Memory,
  task: string,
  search: (query: string) => Promise<SearchAnswer>,
  { signal, onProgress }: CallOptions,
): Promise<TaskBrief> {
  checkFilled('query', task);
  const [{ gistOf }, { isResuming }] = await Promise.all([
    import('../search/report/read.js'),
    import('../search/report/resuming.js'),
  ]);
  const troubles: string[] = [];
  const checkpoint = (await orNotice(troubles, memory.checkpoints.latest())) ?? null;
  const resumes = isResuming(task) && troubles.length === 0;
  const query = resumes && checkpoint ? [checkpoint.summary, ...checkpoint.openTasks].join('\n') : task;
  const answer = await search(query);
  const notices = [...new Set([...(resumes ? [resumingNotice(checkpoint)] : []), ...answer.notices, ...troubles])];
  const topic = gistOf(query);
  const recollection = await orNotice(notices, memory.recall(topic, { limit: 3 * RECALLED, signal, onProgress }));
  const recalled = (recollection?.memories ?? []).filter(({ kind }) => kind !== 'checkpoint');
  const anchored = new Set(answer.memories.map(({ id }) => id));
  const ordered: MemoryItem[] = [
    ...recalled.filter(({ id }) => anchored.has(id)),
    ...recalled.slice(0, RECALLED),
    ...answer.memories,
  ];
  const memories = notesFirst(ordered.filter(({ id }, at) => ordered.findIndex((other) => other.id === id) === at));
  return { ...answer, query: task, notices, memories, checkpoint };
}
