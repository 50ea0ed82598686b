// One repository may be checked out in several folders, as git worktrees. A project is the same subfolder of each.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CographError } from '../support/errors.js';
import { commonGitFolder, isLinkedWorktree } from './repositories.js';
import { checkRoot } from './root.js';

export interface Checkout {
  /** The top folder of the working tree. */
  top: string;
  /** The top folder of the main checkout. A worktree of a bare repository has the repository's folder here. */
  main: string;
  /** The git folder that all the repository's checkouts share. */
  repository: string;
}

const isGitFolder = (folder: string): boolean => ['HEAD', 'objects'].every((name) => existsSync(join(folder, name)));
const realIfThere = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** The checkout whose top is `top`. */
export function checkoutAt(top: string): Checkout | undefined {
  const repository = commonGitFolder(top);
  if (!repository) return undefined;
  if (!isLinkedWorktree(top)) return { top, main: top, repository };
  return { top, main: basename(repository) === '.git' ? dirname(repository) : repository, repository };
}

/** A path and the folders above it, nearest first. */
function upFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];
}

/** The checkout that holds a path, which need not exist. A bare repository stands for its missing main checkout. */
export function findCheckout(path: string): Checkout | undefined {
  for (const folder of upFrom(realIfThere(path))) {
    const checkout = checkoutAt(folder);
    if (checkout) return checkout;
    if (isGitFolder(folder)) return { top: folder, main: folder, repository: folder };
  }
  return undefined;
}

/** The project at `root`, as it is in the checkout at `top`, for somebody who is at `place` in that checkout. */
function counterpart(root: string, own: Checkout, top: string, place: string): string {
  const same = join(top, relative(own.top, root));
  if (!(place + sep).startsWith(same + sep)) {
    // A repository may hold several projects. A new worktree has no `.cograph` yet, so the other checkout is asked too.
    const isProject = (folder: string): boolean =>
      [folder, join(own.top, relative(top, folder))].some((candidate) => existsSync(join(candidate, '.cograph')));
    const sibling = upFrom(place).find((folder) => folder.length > top.length && isProject(folder));
    if (sibling) return checkRoot(sibling);
  }
  if (existsSync(same)) return checkRoot(same);
  const advice = 'Run `cograph register` in the folder that holds the project here.';
  throw new CographError('INVALID_ROOT', `The checkout ${top} has no folder ${relative(top, same)}. ${advice}`);
}

/**
 * The project at `root`, in the checkout where somebody is working: that of the first of `places` that is in the same
 * repository. With `root` at `/shop/web` and a place in the worktree `/shop-fix`, it is `/shop-fix/web`. If no place is
 * in the repository, it is `root`.
 */
export function followWorktree(root: string, places: string[]): string {
  const own = findCheckout(root);
  if (!own) return checkRoot(root);
  for (const place of places.map(realIfThere)) {
    // A submodule is passed over for the checkout around it.
    const top = upFrom(place).find((folder) => checkoutAt(folder)?.repository === own.repository);
    if (top) return counterpart(realIfThere(root), own, top, place);
  }
  if (own.top !== own.repository) return checkRoot(root);
  throw new CographError('INVALID_ROOT', `${own.top} has no files checked out. Start in one of its worktrees.`);
}
