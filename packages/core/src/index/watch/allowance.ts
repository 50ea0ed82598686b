// How many files a process may watch. All of a user's programs draw on one allowance of watches, and an editor that finds
// it used up stops working.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readTextIfPresent } from '../../files/read.js';
import { ifPossible } from '../../support/if-possible.js';
import type { Database } from '../../support/sqlite.js';
import { stateFolder } from '../../support/state-folder.js';
import { tryLock } from '../store/index-file.js';

const LOT = 8000;
/** What any process may take, up to one lot. */
const OWN_SHARE = 1 / 20;
/** What all of cograph's processes may take beyond that, together. Each lot is a lock that dies with its holder. */
const COMMON_SHARE = 1 / 3;
const RETRY_MS = 60_000;

export interface Allowance {
  /** How many watches there may be, having tried to make room for this many. */
  upTo(wanted: number): number;
  release(): void;
}

export function watchAllowance(): Allowance {
  const total = Number(readTextIfPresent('/proc/sys/fs/inotify/max_user_watches')) || 0;
  const locks = new Map<number, Database>();
  const granted = (): number => Math.min(LOT, total * OWN_SHARE) + locks.size * LOT;
  let triedAt = Number.NEGATIVE_INFINITY;

  function claim(wanted: number): void {
    const folder = join(stateFolder(), 'watches');
    mkdirSync(folder, { recursive: true });
    for (let lot = 1; lot * LOT <= total * COMMON_SHARE && granted() < wanted; lot++) {
      const lock = locks.has(lot) ? undefined : tryLock(join(folder, `${lot}.lock`));
      if (lock) locks.set(lot, lock);
    }
  }

  return {
    upTo(wanted) {
      if (granted() < wanted && total > 0 && performance.now() - triedAt > RETRY_MS) {
        triedAt = performance.now();
        ifPossible(() => claim(wanted));
      }
      return granted();
    },
    release() {
      for (const lock of locks.values()) lock.close();
      locks.clear();
    },
  };
}
