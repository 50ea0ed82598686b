// What file events cannot vouch for.
import { statfsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ifPresent, stampOf } from '../../files/read.js';
import { repositoryTop } from '../../files/repositories.js';
import { tryGit } from '../../support/git.js';

/** Another machine can write to these without an event here: NFS, SMB, CIFS, SMB2, 9P, FUSE, Ceph, VirtualBox, AFS. */
const SHARED_FILE_SYSTEMS = new Set([
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x00c36400, 0x786f4256, 0x5346414f,
]);

/**
 * Whether the arrival of one event proves that all earlier ones have arrived. That takes one ordered queue for all
 * watches, which inotify has as Node uses it.
 */
export function eventsAreOrdered(root: string): boolean {
  if (process.platform !== 'linux' || process.versions.bun) return false;
  const type = ifPresent(() => statfsSync(root).type);
  return type !== undefined && !SHARED_FILE_SYSTEMS.has(type >>> 0);
}

/** The files outside the watched folders that decide which files are the project's. `root` may be a nested repository. */
export async function listingInputs(root: string): Promise<string[]> {
  const top = repositoryTop(root);
  if (!top) return [];
  const gitFiles = ['index', 'config', 'info/exclude'].flatMap((name) => ['--git-path', name]);
  const answers = await Promise.all([
    tryGit(root, ['rev-parse', ...gitFiles]),
    tryGit(root, ['config', '--path', 'core.excludesFile']),
  ]);
  const paths = answers.flatMap(({ stdout }) => stdout.toString().split('\n')).filter(Boolean);
  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
  paths.push(
    join(top, '.git/info/exclude'),
    join(homedir(), '.gitconfig'),
    join(settings, 'config'),
    join(settings, 'ignore'),
  );
  for (let folder = root; folder !== top; folder = dirname(folder)) paths.push(join(dirname(folder), '.gitignore'));
  return [...new Set(paths.map((path) => resolve(root, path)))];
}

export function stampsOf(paths: readonly string[]): (number | undefined)[] {
  const stats = paths.map((path) => ifPresent(() => statSync(path, { throwIfNoEntry: false })));
  return stats.map((found) => found && stampOf(found));
}
