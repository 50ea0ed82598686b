// Windows cannot rename a file that any process has open. So there each process closes memory soon after using it,
// and a restore waits for that.
import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ifPresent } from '../../files/read.js';
import { CographError, codeOf } from '../../support/errors.js';

export const IDLE_MS = 3000;
const RETRY_MS = 100;

async function renameOnceClosed(from: string, to: string): Promise<void> {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      ifPresent(() => renameSync(from, to));
      return;
    } catch (cause) {
      if (process.platform !== 'win32' || !/^E(?:BUSY|PERM|ACCES)$/.test(codeOf(cause))) throw cause;
      if (waited > 2 * IDLE_MS) {
        const advice = 'Run `cograph stop`, close the editors that use cograph, and try again.';
        throw new CographError('BUSY', `${from} is open in another program, so nothing was restored. ${advice}`, {
          cause,
        });
      }
      await sleep(RETRY_MS);
    }
  }
}

/** Moves a database, which this process has closed, out of the way with its journal. Returns where it went. */
export async function setAside(path: string): Promise<string> {
  const target = `${path}.damaged-${Date.now()}`;
  for (const suffix of ['-wal', '-shm', '-journal', '']) await renameOnceClosed(path + suffix, target + suffix);
  return target;
}
