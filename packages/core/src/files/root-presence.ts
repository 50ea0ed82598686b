import { realpathSync } from 'node:fs';
import { CographError } from '../support/errors.js';
import { ifPresent } from './read.js';

/** A server can outlive its project's folder. `root` is the real path that the folder had when it was opened. */
export function throwIfRootIsGone(root: string): void {
  // The final slash makes the call fail for a file that has taken the folder's name.
  if (ifPresent(() => realpathSync.native(`${root}/`)) === root) return;
  throw new CographError(
    'INVALID_ROOT',
    `The project folder ${root} has been moved or deleted. Open the project where it is now, or restart the server there.`,
  );
}
