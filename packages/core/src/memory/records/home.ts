// A long-lived process knows its project by a path, but the folder at that path may be moved, deleted or replaced.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { CographError } from '../../support/errors.js';
import { inodeOf, inspect } from './connection.js';
import type { StoreLocation } from './location.js';
import { remotesOf } from './repository.js';

function gone(folder: string, what: string): CographError {
  const advice =
    'Nothing was read or saved. Start cograph again in the right folder, or restart its server in your editor.';
  return new CographError('INVALID_ROOT', `${folder} ${what} since cograph opened it. ${advice}`);
}

/** Finds a store's database for each call, and refuses once that would be another project's, or nobody's. */
export class Home {
  /** Of the store that was last opened here. */
  origin?: string;
  private readonly root: string | undefined;
  private readonly find: () => StoreLocation;
  private rootInode: bigint | undefined;
  private remotes: string[] = [];
  private known?: StoreLocation;
  /** The folder of a store that is kept beside another server's file, once that has been seen to exist. */
  private besideFolder?: string;

  constructor(root: string | undefined, find: () => StoreLocation) {
    this.root = root;
    this.find = find;
    this.rootInode = root === undefined ? undefined : inodeOf(root);
  }

  locate(): StoreLocation {
    const { root, known, besideFolder } = this;
    for (const folder of [root, besideFolder]) {
      if (folder !== undefined && !existsSync(folder)) throw gone(folder, 'has been moved or deleted');
    }
    const rootInode = root === undefined ? undefined : inodeOf(root);
    const isSameFolder = rootInode === this.rootInode;
    // Outside git it is looked up afresh, since `git init` may come at any time.
    if (isSameFolder && known?.inGit && existsSync(known.database)) return known;

    const found = this.find();
    if (root !== undefined && known?.inGit && (!found.inGit || found.prefix.length > known.prefix.length)) {
      throw gone(root, 'has lost its git repository');
    }
    if (root !== undefined && !isSameFolder && !this.isSameProject(found)) {
      throw gone(root, 'has been replaced by another folder');
    }
    if (found.beside && existsSync(dirname(found.database))) this.besideFolder = dirname(found.database);
    this.rootInode = rootInode;
    this.remotes = remotesOf(found);
    this.known = found;
    return found;
  }

  /** A new clone of the same repository, or a copy that holds the same store. */
  private isSameProject(found: StoreLocation): boolean {
    if (remotesOf(found).some((remote) => this.remotes.includes(remote))) return true;
    if (this.origin === undefined || !existsSync(found.database)) return false;
    return inspect(found.database, ({ origin }) => origin) === this.origin;
  }
}
