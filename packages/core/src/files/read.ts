import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { codeOf } from '../support/errors.js';
import { decodeText } from './decode.js';
import { isNeverIndexed } from './ignore-rules.js';
import { folderOf } from './paths.js';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'EACCES', 'EPERM']);

/** Runs a file system call. A path that is gone or out of reach gives undefined. */
export function ifPresent<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (ABSENT.has(codeOf(error))) return undefined;
    throw error;
  }
}

export const lstatIfPresent = (absolutePath: string | Buffer): Stats | undefined =>
  ifPresent(() => lstatSync(absolutePath, { throwIfNoEntry: false }));

/** It follows symlinks wherever they lead. For a file of the project, see `readProjectText`. */
export function readTextIfPresent(absolutePath: string): string | undefined {
  const bytes = ifPresent(() => readFileSync(absolutePath));
  return bytes && decodeText(bytes);
}

/** Where a path really leads, relative to the root, or undefined when that is outside it. */
export function realPathInside(root: string, path: string): string | undefined {
  const real = ifPresent(() => realpathSync.native(join(root, path)));
  if (real === root) return '';
  const inside = join(root, sep);
  return real?.startsWith(inside) ? real.slice(inside.length).replaceAll(sep, '/') : undefined;
}

/** Whether a folder exists with no symlink in any part of its path. */
export type FolderCheck = (folder: string) => boolean;

/** It looks at each folder once, so it serves one pass over the tree. */
export function realFolders(root: string): FolderCheck {
  const known = new Map([['', true]]);
  const isReal: FolderCheck = (folder) => {
    let answer = known.get(folder);
    if (answer === undefined) {
      answer = isReal(folderOf(folder)) && lstatIfPresent(`${root}/${folder}`)?.isDirectory() === true;
      known.set(folder, answer);
    }
    return answer;
  };
  return isReal;
}

/**
 * The stats of a regular file, or of a symlink's target when `followsTo` accepts the place that it leads to. As for
 * git, nothing lies beyond a symlink to a folder.
 */
export function statFile(
  root: string,
  path: string,
  followsTo: (target: string) => boolean,
  isRealFolder: FolderCheck = realFolders(root),
): Stats | undefined {
  const absolute = `${root}/${path}`;
  let stats = isRealFolder(folderOf(path)) ? lstatIfPresent(absolute) : undefined;
  if (stats?.isSymbolicLink()) {
    const target = realPathInside(root, path);
    stats = target !== undefined && followsTo(target) ? ifPresent(() => statSync(absolute)) : undefined;
  }
  return stats?.isFile() ? stats : undefined;
}

/** The text of one of the project's files. The path is checked again, since it may have changed after it was indexed. */
export function readProjectText(root: string, path: string): string | undefined {
  return statFile(root, path, (target) => !isNeverIndexed(target)) && readTextIfPresent(`${root}/${path}`);
}

const microseconds = (time: number): number => Math.round((Math.abs(time) % 1e10) * 1000);

/** Differs whenever the content may differ. The change time catches tools that restore the modification time. */
export function stampOf(stats: Stats): number {
  return 1 + microseconds(stats.mtimeMs) * 3 + microseconds(stats.ctimeMs) + stats.size * 7919 + (stats.ino % 65521);
}

/** The stamp of a file that has to be read again whatever its stats say. */
export const UNSETTLED = -1;

/** As `stampOf`, but a second write within one tick of the file system's clock would leave no trace, so wait that out. */
export function settledStampOf(stats: Stats): number {
  const tickMs = stats.ctimeMs % 1000 === 0 ? 2500 : 25;
  return Math.abs(Date.now() - stats.ctimeMs) < tickMs ? UNSETTLED : stampOf(stats);
}
