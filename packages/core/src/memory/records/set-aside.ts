// Windows cannot rename a file that any process has open. So there each process closes memory soon after using it,
// and a restore waits for that.
import { setTimeout as sleep } from 'node:timers/promises';
import { setAside } from '../../support/damage.js';
import { CographError } from '../../support/errors.js';

export const IDLE_MS = 3000;
const RETRY_MS = 100;

/** Moves a database, which this process has closed, out of the way. Returns where it went. */
export async function setAsideOnceClosed(path: string): Promise<string> {
  const target = `${path}.damaged-${Date.now()}`;
  for (let waited = 0; !setAside(path, target); waited += RETRY_MS) {
    if (process.platform !== 'win32')
      throw new CographError(
        'STORAGE_FAILED',
        `${path} cannot be renamed, so nothing was restored. Check its folder's permissions.`,
      );
    if (waited > 2 * IDLE_MS) {
      const advice = 'Run `cograph stop`, close the editors that use cograph, and try again.';
      throw new CographError('BUSY', `${path} is open in another program, so nothing was restored. ${advice}`);
    }
    await sleep(RETRY_MS);
  }
  return target;
}
