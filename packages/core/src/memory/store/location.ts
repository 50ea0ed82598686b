import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';

export interface StoreLocation {
  database: string;
  /** The folder that anchors are relative to. Absent in a store without a project. */
  top?: string;
  /** The project's root as seen from `top`: empty, or ending in a slash. */
  prefix: string;
  inGit: boolean;
  /** The `.git` folder that all worktrees share. */
  gitFolder?: string;
  /** Set when the database is beside another server's file, whose folder may have to be made. */
  beside?: boolean;
  /** Where this root's memory was before git arrived. */
  beforeGit?: string;
}

/** Reads git's own pointer files, which is much quicker than starting git. */
function commonGitFolder(folder: string): string | undefined {
  let git = join(folder, '.git');
  if (statSync(git, { throwIfNoEntry: false })?.isFile()) {
    const target = /^gitdir: *(.+)$/m.exec(readFileSync(git, 'utf8'))?.[1];
    if (!target) return undefined;
    git = resolve(folder, target.trim());
  }
  if (!existsSync(join(git, 'HEAD'))) return undefined;
  const pointer = join(git, 'commondir');
  return realpathSync.native(existsSync(pointer) ? resolve(git, readFileSync(pointer, 'utf8').trim()) : git);
}

export function locateProjectStore(root: string): StoreLocation {
  const local = join(root, '.cograph', 'memory.sqlite');
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir();
  for (let top = root; top !== home; top = dirname(top)) {
    const git = commonGitFolder(top);
    if (git) {
      const prefix = top === root ? '' : `${relative(top, root).split(sep).join('/')}/`;
      return {
        database: join(git, 'cograph', 'memory.sqlite'),
        top,
        prefix,
        inGit: true,
        gitFolder: git,
        beforeGit: local,
      };
    }
    if (dirname(top) === top) break;
  }
  return { database: local, top: root, prefix: '', inGit: false };
}
