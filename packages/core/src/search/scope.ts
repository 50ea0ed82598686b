// The files that a search's arguments name.
import type { NearbyFiles } from '../api/types/search.js';
import { nameOf } from '../files/paths.js';
import type { Snapshot } from '../index/snapshot.js';
import type { FileEntry } from '../index/store/files.js';
import { resolveTarget } from '../index/targets.js';
import { compareText } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { linksOf } from './rank/file-links.js';

/** A file, or the file of a symbol. */
export function resolveFile(snapshot: Snapshot, written: string, cwd?: string): FileEntry {
  const target = resolveTarget(snapshot, written, cwd);
  if ('file' in target) return target.file;
  throw new CographError('INVALID_INPUT', `${written} is a ${target.kind}. Name a file.`);
}

/** Tells whether a file is, or lies in, what was written. */
export function resolveScope(snapshot: Snapshot, written: string, cwd?: string): (file: FileEntry) => boolean {
  const target = resolveTarget(snapshot, written, cwd);
  if (target.kind === 'table')
    throw new CographError('INVALID_INPUT', `${written} is a table. Name a file or a folder.`);
  const ids = new Set((target.kind === 'folder' ? target.files : [target.file]).map(({ id }) => id));
  return ({ id }) => ids.has(id);
}

const MAX_FILE_NAMES = 8;

/** The file that a query names, if its name fits exactly one. */
export function fileNamedIn(snapshot: Snapshot, query: string): FileEntry | undefined {
  const words = query.replaceAll('\\', '/').split(/[\s"'`(),:;#?]+/);
  const names = words.map((word) => word.replace(/^\.\/|\.$/g, '')).filter((word) => /.\.\w+$/.test(nameOf(word)));
  for (const name of names.slice(0, MAX_FILE_NAMES)) {
    const exact = snapshot.byPath.get(name);
    const files = exact ? [exact] : [...snapshot.byPath.values()].filter(({ path }) => path.endsWith(`/${name}`));
    if (files.length === 1) return files[0];
  }
  return undefined;
}

export function nearbyFiles(snapshot: Snapshot, written: string, cwd?: string): NearbyFiles {
  const { id, path } = resolveFile(snapshot, written, cwd);
  const { uses, usedBy } = linksOf(snapshot, id);
  const paths = (ids: number[]): string[] => ids.map((other) => snapshot.file(other).path).sort(compareText);
  return { path, uses: paths(uses), usedBy: paths(usedBy) };
}
