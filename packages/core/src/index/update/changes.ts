// How the working tree differs from the index.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, type Config } from '../../files/config.js';
import { type Listing, listFiles } from '../../files/list.js';
import { type Layout, listWithin } from '../../files/list-within.js';
import { isAtOrInside, nameOf, overlap } from '../../files/paths.js';
import { ifPresent, lstatIfPresent, realFolders, stampOf, statFile, UNSETTLED } from '../../files/read.js';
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
  /** Those that had an event. A folder stands for all that it holds or held. */
  reported: ReadonlySet<string>;
  /** Files of the index that may have changed without one. */
  doubtful: readonly string[];
  layout: Layout;
}

export interface ScanOptions {
  hints?: Hints;
  signal?: AbortSignal;
  /** Hears why git could not list the files. */
  onObstacle(obstacle: string): void;
}

type Relisting = Partial<Pick<Listing, 'unread' | 'obstacles'>> & { paths: Set<string>; scopes?: readonly string[] };

const holdsRules = (path: string): boolean => path === CONFIG_FILE || nameOf(path) === '.gitignore';

/** Lists the reported paths that may have become the project's, or all files if those cannot be listed alone. */
async function relist(
  root: string,
  config: Config,
  { byPath }: FileTable,
  { reported, layout }: Hints,
  signal: AbortSignal | undefined,
): Promise<Relisting> {
  // A name that is not UTF-8 cannot be looked at.
  const mayBeNew = (path: string): boolean => {
    const stats = lstatIfPresent(join(root, path));
    if (stats?.isDirectory()) return ifPresent(() => readdirSync(join(root, path)))?.length !== 0;
    return !byPath.has(path) && (stats !== undefined || path.includes('\ufffd'));
  };
  const bearsOnUnread = (path: string): boolean => layout.unread.some(({ place }) => overlap(place, path));
  const scopes = [...reported].filter((path) => bearsOnUnread(path) || mayBeNew(path));
  const paths = await listWithin(root, config, layout, scopes, signal);
  return paths ? { paths, scopes } : listFiles(root, config, signal);
}

export async function findChanges(
  root: string,
  db: Database,
  config: Config,
  files: FileTable,
  { hints, signal, onObstacle }: ScanOptions,
): Promise<Changes> {
  const { byPath } = files;
  const isRealFolder = realFolders(root);
  const links: string[] = [];
  // A symlink counts only if it leads to another of the project's files, which the listing has yet to say.
  const stampNow = (path: string, isListed?: (path: string) => boolean): number | undefined => {
    const followsTo = (target: string): boolean => isListed?.(target) ?? (links.push(path) > 0 && byPath.has(target));
    const stats = statFile(root, path, followsTo, isRealFolder);
    return stats && stampOf(stats);
  };
  const hasNewRules = (path: string): boolean => holdsRules(path) && stampNow(path) !== byPath.get(path)?.stamp;
  const mustList = !hints || [...hints.reported].some(holdsRules) || hints.doubtful.some(hasNewRules);
  const pending: Promise<Relisting> = mustList
    ? listFiles(root, config, signal)
    : relist(root, config, files, hints, signal);
  // Git lists in its own process meanwhile.
  const stamps = new Map<string, number | undefined>();
  const known = (path: string): readonly string[] => (byPath.has(path) ? [path] : files.paths.under(path));
  for (const path of hints ? [...[...hints.reported].flatMap(known), ...hints.doubtful] : byPath.keys()) {
    const stamp = stampNow(path);
    if (stamp !== byPath.get(path)?.stamp) stamps.set(path, stamp);
  }
  const { paths: listed, scopes, unread, obstacles = [] } = await pending;
  const isListed = (path: string): boolean =>
    !scopes || scopes.some((scope) => isAtOrInside(path, scope)) ? listed.has(path) : byPath.has(path);
  for (const path of links.splice(0)) stamps.set(path, stampNow(path, isListed));
  for (const path of scopes?.flatMap(known) ?? byPath.keys()) if (!listed.has(path)) stamps.set(path, undefined);
  for (const path of listed) if (!byPath.has(path)) stamps.set(path, stampNow(path, isListed));
  for (const obstacle of obstacles) onObstacle(obstacle);

  const changes: Changes = { touched: [], removed: [], outside: changedOutside(root, db) };
  const parts = unread && unreadPartsOf(unread);
  if (parts && !areSameParts(parts, storedUnreadParts(db))) changes.unread = parts;
  for (const [path, stamp] of stamps) {
    const file = byPath.get(path);
    if (stamp === undefined) {
      if (file) changes.removed.push(file);
    } else if (stamp !== file?.stamp) changes.touched.push(path);
  }
  return changes;
}
