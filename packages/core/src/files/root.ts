import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { CographError } from '../support/errors.js';

const HOW_TO_NAME = 'Name the project with --root <folder> or PROJECT_ROOT.';

/** An editor that does not know a variable passes it on as written. */
const isUnexpanded = (value: string): boolean => /\$\{[^}]*\}/.test(value);

function isTooWide(folder: string): boolean {
  const home = homedir();
  return dirname(folder) === folder || folder === (existsSync(home) ? realpathSync.native(home) : home);
}

function nearestProject(start: string): string {
  for (let folder = start; !isTooWide(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.cograph')) || existsSync(join(folder, '.git'))) return folder;
  }
  return start;
}

/** The real path of a folder that may be a project. The home folder and the top of a disk may not. */
export function checkRoot(root: string): string {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    const cause = isUnexpanded(root) ? 'holds a variable that was not expanded' : 'is not a folder';
    throw new CographError('INVALID_ROOT', `The project root ${root} ${cause}. ${HOW_TO_NAME}`);
  }
  const real = realpathSync.native(root);
  if (isTooWide(real)) {
    throw new CographError('INVALID_ROOT', `${real} is not a project, so nothing was indexed. ${HOW_TO_NAME}`);
  }
  return real;
}

/** `root`, else `PROJECT_ROOT`, else the nearest folder at or above `cwd` with `.cograph` or `.git`, else `cwd`. */
export function findRoot({ root, cwd = process.cwd() }: { root?: string; cwd?: string } = {}): string {
  const given = [root, process.env.PROJECT_ROOT].filter((value): value is string => Boolean(value));
  const named = given.find((value) => !isUnexpanded(value));
  if (named) return checkRoot(resolve(cwd, named));
  const nearest = nearestProject(realpathSync.native(cwd));
  // An unexpanded variable may fall back on a folder that is plainly a project, never on wherever the editor began.
  const marked = existsSync(join(nearest, '.git')) || existsSync(join(nearest, '.cograph'));
  return checkRoot(marked ? nearest : (given[0] ?? nearest));
}
