// Where repositories are, told from git's own files, which is much quicker than starting git.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ifPresent, readTextIfPresent } from './read.js';

/** The nearest folder at or above this one that holds `.git`. */
export function repositoryTop(folder: string): string | undefined {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
    if (dirname(at) === at) return undefined;
  }
}

/** What a `.git` file points at, or the `.git` folder itself. It need not exist. */
function gitFolderOf(checkout: string): string {
  const path = join(checkout, '.git');
  const target = /^gitdir: *(.+)$/m.exec(readPointer(path) ?? '')?.[1];
  return target ? resolve(checkout, target.trim()) : path;
}

function readPointer(path: string): string | undefined {
  return ifPresent(() => statSync(path, { throwIfNoEntry: false }))?.isFile() ? readTextIfPresent(path) : undefined;
}

/** The git folder that all worktrees of a repository share. Undefined unless this folder is the top of a checkout. */
export function commonGitFolder(checkout: string): string | undefined {
  const folder = gitFolderOf(checkout);
  if (!existsSync(join(folder, 'HEAD'))) return undefined;
  return ifPresent(() => realpathSync.native(resolve(folder, readPointer(join(folder, 'commondir'))?.trim() ?? '')));
}

/** Whether `git worktree add` made this checkout, even if its repository has since gone. */
export function isLinkedWorktree(checkout: string): boolean {
  const folder = gitFolderOf(checkout);
  return existsSync(folder) ? existsSync(join(folder, 'commondir')) : basename(dirname(folder)) === 'worktrees';
}
