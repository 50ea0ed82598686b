// A folder's watch hears only of writes made through that folder. A write through a hard link, which may be made at any
// time and from anywhere on the disk, reaches only a watch on the file itself.
import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { readTextIfPresent, UNSETTLED } from '../../files/read.js';
import { codeOf } from '../../support/errors.js';
import { countEvent } from './watches.js';

type StampedFiles = ReadonlyMap<string, { path: string; stamp: number }>;

export interface FileWatches {
  /**
   * Which of the index's files no watch vouches for, so that their stats must be looked at. Call it once all earlier
   * events have been delivered, and look afterwards.
   */
  takeDoubtful(files: StampedFiles): string[];
  close(): void;
}

interface FileWatch {
  handle: FSWatcher;
  /** The file's stamp in the index when the watch began. Under another stamp, the path may lead to another file. */
  stamp: number;
  isQuiet: boolean;
}

/** Closing a watch queues an event, and the kernel's queue holds 16,384. */
const MAX_WATCHES = 8000;
/** All of a user's programs draw on one allowance of watches. */
const SHARE_OF_ALLOWANCE = 1 / 20;

function watchBudget(): number {
  const allowance = Number(readTextIfPresent('/proc/sys/fs/inotify/max_user_watches')) || 0;
  return Math.min(MAX_WATCHES, allowance * SHARE_OF_ALLOWANCE);
}

/** Nothing is watched until the first call. Files beyond the budget are doubtful every time. */
export function watchFiles(root: string, maxWatches?: number): FileWatches {
  const watches = new Map<string, FileWatch>();
  let budget = maxWatches;

  function start(path: string, stamp: number): void {
    const hear = (): void => {
      countEvent();
      const own = watches.get(path);
      if (own) own.isQuiet = false;
    };
    try {
      const handle = watch(join(root, path), { persistent: false }, hear).on('error', hear);
      watches.set(path, { handle, stamp, isQuiet: true });
    } catch (error) {
      // A file that has gone or cannot be watched just stays doubtful.
      if (!codeOf(error)) throw error;
      if (['ENOSPC', 'EMFILE'].includes(codeOf(error))) budget = watches.size;
    }
  }

  function stop(path: string, { handle }: FileWatch): void {
    countEvent();
    handle.close();
    watches.delete(path);
  }

  return {
    takeDoubtful(files) {
      budget ??= watchBudget();
      for (const [path, own] of watches) if (!own.isQuiet || files.get(path)?.stamp !== own.stamp) stop(path, own);
      const doubtful: string[] = [];
      if (watches.size === files.size) return doubtful;
      for (const { path, stamp } of files.values()) {
        if (watches.has(path)) continue;
        // A new watch says nothing of the time before it began.
        doubtful.push(path);
        if (stamp !== UNSETTLED && watches.size < budget) start(path, stamp);
      }
      return doubtful;
    },
    close() {
      for (const [path, own] of watches) stop(path, own);
    },
  };
}
