// Project paths are relative to the root and use `/`. The root itself is the empty string.
import { posix } from 'node:path';

export function folderOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '' : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** In lower case with its dot, or empty. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot).toLowerCase() : '';
}

/** The path without any of its extensions: `a/b.test.ts` gives `a/b`. */
export function stemOf(path: string): string {
  const dot = path.indexOf('.', path.lastIndexOf('/') + 2);
  return dot < 0 ? path : path.slice(0, dot);
}

export function joinPath(...parts: string[]): string {
  const joined = posix.join('.', ...parts);
  const trimmed = joined.endsWith('/') ? joined.slice(0, -1) : joined;
  return trimmed === '.' ? '' : trimmed;
}

/** The folders that hold a path, nearest first and ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folders[0]; folder; ) {
    folder = folderOf(folder);
    folders.push(folder);
  }
  return folders;
}

export function isInside(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

export const isAtOrInside = (path: string, folder: string): boolean => path === folder || isInside(path, folder);

/** Whether two paths are the same, or one lies in the other. */
export const overlap = (a: string, b: string): boolean => isAtOrInside(a, b) || isInside(b, a);

/** How long the folder is that two paths share. */
export function sharedFolderLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.lastIndexOf('/', length - 1);
}

/** A folder and those above it, nearest first. */
export const foldersFrom = (folder: string): string[] => foldersAbove(joinPath(folder, '_'));

/** A path as seen from a folder. It is empty for the folder itself. */
export const relativeTo = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`);

/** The same as a command line has it, where the folder itself is `.`. */
export const relativeOrDot = (folder: string, path: string): string => relativeTo(folder, path) || '.';
