import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { symlinkInOwnFolder } from '../../files/own-folder.js';
import { commonGitFolder } from '../../files/repositories.js';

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
        // A link that came with a clone could lead to another project's memory.
        beforeGit: symlinkInOwnFolder(root) ? undefined : local,
      };
    }
    if (dirname(top) === top) break;
  }
  return { database: local, top: root, prefix: '', inGit: false };
}
