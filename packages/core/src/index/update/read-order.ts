// Which thread reads which file, and when.
import { nameOf } from '../../files/paths.js';
import { governedScope, languageOf } from '../../frameworks/registry.js';
import type { FileJob } from './read-file.js';

export interface ReadOrder {
  /** How many have yet to be taken. */
  left(): number;
  take(count: number, by: 'worker' | 'main'): FileJob[];
  /** Has these files read ahead of the rest, unless they have been taken. */
  hurry(paths: Iterable<string>): void;
}

/** In this many files, the main thread makes up for warming up a parser of its own. */
const LONG_BACKLOG = 4000;

export const isLinkedEarly = (path: string): boolean => languageOf(path)?.linksEarly === true;

/** How most imports resolve hangs on these. */
const mayBeConfig = (path: string): boolean => nameOf(path).includes('config') || governedScope(path) !== undefined;

/** With `leftToWorkers`, the main thread takes no file that is linked early, since it has the linking to do. */
export function readOrder(jobs: readonly FileJob[], leftToWorkers: boolean): ReadOrder {
  const waiting = new Map(jobs.map((job) => [job.path, job]));
  const lines = { hurried: [] as FileJob[], early: [] as FileJob[], other: [] as FileJob[] };
  const heads = { hurried: 0, early: 0, other: 0 };
  for (const job of jobs) {
    const isEarly = leftToWorkers && isLinkedEarly(job.path);
    lines[!isEarly ? 'other' : mayBeConfig(job.path) ? 'hurried' : 'early'].push(job);
  }
  return {
    left: () => waiting.size,
    take(count, by) {
      const taken: FileJob[] = [];
      const ofMain = waiting.size > LONG_BACKLOG ? (['other', 'hurried', 'early'] as const) : (['other'] as const);
      for (const line of by === 'main' ? ofMain : (['hurried', 'early', 'other'] as const)) {
        while (taken.length < count && heads[line] < lines[line].length) {
          const job = lines[line][heads[line]++] as FileJob;
          if (waiting.delete(job.path)) taken.push(job);
        }
      }
      return taken;
    },
    hurry(paths) {
      for (const path of paths) {
        const job = waiting.get(path);
        if (job && isLinkedEarly(path)) lines.hurried.push(job);
      }
    },
  };
}
