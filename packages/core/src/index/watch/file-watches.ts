// A folder's watch hears only of writes made through that folder. A write through a hard link, which may be made at any
// time and from anywhere on the disk, reaches only a watch on the file itself.

import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { UNSETTLED } from '../../files/read.js';
import { codeOf } from '../../support/errors.js';
import { type Allowance, watchAllowance } from './allowance.js';
import { countEvent } from './watches.js';

type StampedFiles = ReadonlyMap<string, { path: string; stamp: number }>;

export interface FileWatches {
  /**
   * Which of the index's files no watch vouches for, so that their stats must be looked at. Call it once all earlier
   * events have been delivered, and look afterwards. `restamped` has the paths whose entries have changed, come or gone
   * since the last call, and is emptied.
   */
  takeDoubtful(files: StampedFiles, restamped?: Set<string>): string[];
  close(): void;
}

interface FileWatch {
  handle: FSWatcher;
  /** The file's stamp in the index when the watch began. Under another stamp, the path may lead to another file. */
  stamp: number;
}

/** Nothing is watched until the first call. Files beyond the allowance are doubtful every time. */
export function watchFiles(root: string, maxWatches: number = Number.POSITIVE_INFINITY): FileWatches {
  const watches = new Map<string, FileWatch>();
  const heard = new Set<string>();
  const unwatched = new Set<string>();
  let allowance: Allowance | undefined;
  let limit = maxWatches;
  let last: StampedFiles | undefined;

  function start(path: string, stamp: number): void {
    const hear = (): void => {
      countEvent();
      heard.add(path);
    };
    try {
      watches.set(path, { handle: watch(join(root, path), { persistent: false }, hear).on('error', hear), stamp });
      unwatched.delete(path);
    } catch (error) {
      // A file that has gone or cannot be watched just stays doubtful.
      if (!codeOf(error)) throw error;
      if (['ENOSPC', 'EMFILE'].includes(codeOf(error))) limit = watches.size;
    }
  }

  /** Closing a watch queues an event, so many at once are a flood like any other. */
  function stop(path: string, { handle }: FileWatch): void {
    countEvent();
    handle.close();
    watches.delete(path);
  }

  return {
    takeDoubtful(files, restamped) {
      const changed = files === last && restamped ? restamped : [...watches.keys(), ...unwatched, ...files.keys()];
      last = files;
      for (const path of [...changed, ...heard]) {
        const own = watches.get(path);
        if (own && (heard.has(path) || files.get(path)?.stamp !== own.stamp)) stop(path, own);
        if (files.has(path) && !watches.has(path)) unwatched.add(path);
        else unwatched.delete(path);
      }
      heard.clear();
      restamped?.clear();
      // A new watch says nothing of the time before it began.
      const doubtful = [...unwatched];
      allowance ??= watchAllowance();
      const budget = allowance.upTo(Math.min(files.size, limit));
      for (const path of doubtful) {
        if (watches.size >= Math.min(budget, limit)) break;
        const { stamp = UNSETTLED } = files.get(path) ?? {};
        if (stamp !== UNSETTLED) start(path, stamp);
      }
      return doubtful;
    },
    close() {
      for (const [path, own] of watches) stop(path, own);
      allowance?.release();
    },
  };
}
