// How the working tree differs from the index.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, type Config } from '../files/config.js';
import { listFiles } from '../files/list.js';
import { nameOf } from '../files/paths.js';
import { ifPresent, settledStampOf, stampOf, statFile, UNSETTLED } from '../files/read.js';
import type { Catalog, FileEntry } from '../graph/store/catalog.js';
import type { Database } from '../support/sqlite.js';

export interface Changes {
  /** New, or with other stats than the index has. */
  touched: string[];
  removed: FileEntry[];
  /** Configs that linking read from outside the project's files, and that differ now. */
  outside: string[];
}

export const isEmpty = ({ touched, removed, outside }: Changes): boolean =>
  touched.length + removed.length + outside.length === 0;

/** Zero for a file that is absent. */
export function outsideStamp(root: string, path: string): number {
  const stats = ifPresent(() => statSync(join(root, path), { throwIfNoEntry: false }));
  return stats?.isFile() ? settledStampOf(stats) : 0;
}

function changedOutside(root: string, db: Database): string[] {
  const rows = db.sql<{ path: string; stamp: number }>('SELECT path, stamp FROM outside_files').all();
  return rows
    .filter(({ path, stamp }) => stamp === UNSETTLED || stamp !== outsideStamp(root, path))
    .map(({ path }) => path);
}

/** `hints` are the only paths that may have changed, when a watcher vouches for that. */
export async function findChanges(
  root: string,
  db: Database,
  config: Config,
  { byPath }: Catalog,
  hints?: ReadonlySet<string>,
): Promise<Changes> {
  const altersListing = (path: string): boolean =>
    !byPath.has(path) || path === CONFIG_FILE || nameOf(path) === '.gitignore';
  const listing = !hints || [...hints].some(altersListing) ? listFiles(root, config) : undefined;
  const links: string[] = [];
  // A symlink counts only if it leads to another of the project's files, which the listing has yet to say.
  const stampNow = (path: string, listed?: ReadonlySet<string>): number | undefined => {
    const stats = statFile(root, path, (target) => listed?.has(target) ?? (links.push(path) > 0 && byPath.has(target)));
    return stats && stampOf(stats);
  };
  // Git lists in its own process meanwhile.
  const stamps = new Map<string, number | undefined>();
  for (const path of hints ?? byPath.keys()) if (byPath.has(path)) stamps.set(path, stampNow(path));
  const listed = await listing;
  if (listed) {
    for (const path of links) stamps.set(path, stampNow(path, listed));
    for (const path of byPath.keys()) if (!listed.has(path)) stamps.set(path, undefined);
    for (const path of listed) if (!byPath.has(path)) stamps.set(path, stampNow(path, listed));
  }
  const changes: Changes = { touched: [], removed: [], outside: changedOutside(root, db) };
  for (const [path, stamp] of stamps) {
    const known = byPath.get(path);
    if (stamp === undefined) {
      if (known) changes.removed.push(known);
    } else if (stamp !== known?.stamp) changes.touched.push(path);
  }
  return changes;
}
