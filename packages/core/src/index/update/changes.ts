// How the working tree differs from the index.
import { CONFIG_FILE, type Config } from '../../files/config.js';
import { listFiles } from '../../files/list.js';
import { nameOf } from '../../files/paths.js';
import { realFolders, stampOf, statFile, UNSETTLED } from '../../files/read.js';
import type { Database } from '../../support/sqlite.js';
import type { FileEntry, FileTable } from '../store/files.js';
import { outsideStamp } from '../store/outside-files.js';
import { areSameParts, storedUnreadParts, type UnreadPart, unreadPartsOf } from '../store/unread.js';

export interface Changes {
  /** New, or with other stats than the index has. */
  touched: string[];
  removed: FileEntry[];
  /** Configs that linking read from outside the project's files, and that differ now. */
  outside: string[];
  /** All the parts that cannot be read, if they are not those that the index has. */
  unread?: UnreadPart[];
}

export const isEmpty = ({ touched, removed, outside, unread }: Changes): boolean =>
  touched.length + removed.length + outside.length === 0 && !unread;

function changedOutside(root: string, db: Database): string[] {
  const rows = db.sql<{ path: string; stamp: number }>('SELECT path, stamp FROM outside_files').all();
  return rows
    .filter(({ path, stamp }) => stamp === UNSETTLED || stamp !== outsideStamp(root, path))
    .map(({ path }) => path);
}

/** What the watcher knows. When it is sure that it missed nothing, only these paths are looked at. */
export interface Hints {
  /** Those that had an event. */
  reported: ReadonlySet<string>;
  /** Files of the index that may have changed without one. */
  doubtful: readonly string[];
}

export interface ScanOptions {
  hints?: Hints;
  signal?: AbortSignal;
  /** Hears why git could not list the files. */
  onObstacle(obstacle: string): void;
}

export async function findChanges(
  root: string,
  db: Database,
  config: Config,
  { byPath }: FileTable,
  { hints, signal, onObstacle }: ScanOptions,
): Promise<Changes> {
  const altersListing = (path: string): boolean =>
    !byPath.has(path) || path === CONFIG_FILE || nameOf(path) === '.gitignore';
  const isRealFolder = realFolders(root);
  const links: string[] = [];
  // A symlink counts only if it leads to another of the project's files, which the listing has yet to say.
  const stampNow = (path: string, listed?: ReadonlySet<string>): number | undefined => {
    const followsTo = (target: string): boolean => listed?.has(target) ?? (links.push(path) > 0 && byPath.has(target));
    const stats = statFile(root, path, followsTo, isRealFolder);
    return stats && stampOf(stats);
  };
  const hasNewRules = (path: string): boolean => altersListing(path) && stampNow(path) !== byPath.get(path)?.stamp;
  const mustList = !hints || [...hints.reported].some(altersListing) || hints.doubtful.some(hasNewRules);
  const pendingListing = mustList ? listFiles(root, config, signal) : undefined;
  // Git lists in its own process meanwhile.
  const stamps = new Map<string, number | undefined>();
  const suspects = hints ? [...hints.reported, ...hints.doubtful] : byPath.keys();
  for (const path of suspects) if (byPath.has(path)) stamps.set(path, stampNow(path));
  const listing = await pendingListing;
  const changes: Changes = { touched: [], removed: [], outside: changedOutside(root, db) };
  if (listing) {
    const listed = listing.paths;
    for (const path of links) stamps.set(path, stampNow(path, listed));
    for (const path of byPath.keys()) if (!listed.has(path)) stamps.set(path, undefined);
    for (const path of listed) if (!byPath.has(path)) stamps.set(path, stampNow(path, listed));
    const unread = unreadPartsOf(listing.unread);
    if (!areSameParts(unread, storedUnreadParts(db))) changes.unread = unread;
    for (const obstacle of listing.obstacles) onObstacle(obstacle);
  }
  for (const [path, stamp] of stamps) {
    const known = byPath.get(path);
    if (stamp === undefined) {
      if (known) changes.removed.push(known);
    } else if (stamp !== known?.stamp) changes.touched.push(path);
  }
  return changes;
}
