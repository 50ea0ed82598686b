// What git knows of change files that are no longer in the working tree.
import { CographError } from '../../../support/errors.js';
import { tryGit } from '../../../support/git.js';
import { fromPortable } from '../../records/record-check.js';
import type { StoredRecord } from '../../records/records.js';
import { SYNC_FOLDER } from './change-files.js';

const PLAIN_PATCH = ['--format=', '--patch', '--text', '--no-color', '--no-ext-diff', '--no-textconv', '--no-renames'];

/** Every version in a change file that was ever committed here, on any branch, even one that was reset since. */
export async function committedVersions(top: string, onProblem: (message: string) => void): Promise<StoredRecord[]> {
  const everywhere = ['--all', '--reflog', '--full-history', '--diff-filter=A', '--no-show-signature'];
  const { stdout, obstacle } = await tryGit(top, ['log', ...everywhere, ...PLAIN_PATCH, '--', SYNC_FOLDER]);
  if (obstacle) onProblem(`Change files that are only in git's history were not read. ${obstacle}`);
  const patch = stdout.toString();
  return patch.split('\n').flatMap((line) => {
    try {
      return line.startsWith('+{"kind"') ? [fromPortable(JSON.parse(line.slice(1)))] : [];
    } catch (error) {
      // No store took in a line that cannot be read, so it was never shared.
      if (error instanceof SyntaxError || error instanceof CographError) return [];
      throw error;
    }
  });
}

/** Whether the folder is as git left it. If not, files were lost here, or deleted to have them written afresh. */
export async function holdsAllTrackedFiles(top: string): Promise<boolean> {
  const { stdout } = await tryGit(top, ['ls-files', '--deleted', '--', SYNC_FOLDER]);
  return stdout.length === 0;
}
