// A mirror whose store has gone is an orphan. It holds every write of that store, and waits to be restored.
import { existsSync, rmSync, statSync } from 'node:fs';
import type { Backup } from '../../api/types/exchange.js';
import { CographError } from '../../support/errors.js';
import { DAY_MS, KEPT, listBackups, newestFirst } from './backups.js';
import { inspect } from './connection.js';
import type { StoreLocation } from './location.js';
import { MIRROR_ID, MIRRORED_SINCE } from './mirror.js';
import { labelPath, type MirrorLabel, mirrorIds, mirrorPath, readLabel, writeLabel } from './mirror-files.js';
import { type Reader, readSetting } from './records.js';
import { commitsIn, remotesOf } from './repository.js';

/** Whoever has worked this long on a new store without restoring the old one does not want to be reminded. */
const REMINDING_MS = 7 * DAY_MS;

export interface Orphan {
  backup: Backup;
  label: MirrorLabel;
}

/** What a store says of its own mirror. Empty for one that is absent or cannot be read. */
export interface OwnMirror {
  id?: string;
  since?: string;
}

const ownMirrorOf = ({ db }: Reader): OwnMirror => ({
  id: readSetting(db, MIRROR_ID),
  since: readSetting(db, MIRRORED_SINCE),
});

/** Undefined for a database that is absent or damaged. */
function ifReadable<T>(path: string, read: (reader: Reader) => T): T | undefined {
  try {
    return existsSync(path) ? inspect(path, read) : undefined;
  } catch (error) {
    if (error instanceof CographError) return undefined;
    throw error;
  }
}

export const ownMirror = (database: string): OwnMirror => ifReadable(database, ownMirrorOf) ?? {};

/** The mirrors of this project's lost stores: from the same path, or from another clone of the repository. */
async function labelsOfLost(location: StoreLocation, own: OwnMirror): Promise<{ id: string; label: MirrorLabel }[]> {
  const all = mirrorIds().flatMap((id) => {
    const label = id === own.id ? undefined : readLabel(id);
    return label ? [{ id, label }] : [];
  });
  const remotes = remotesOf(location);
  // Without a remote this is no clone, so only its path can tie it to a mirror.
  const gone = remotes.length > 0 ? all.filter(({ label }) => !existsSync(label.database)) : [];
  const commits = await commitsIn(
    location,
    gone.flatMap(({ label }) => label.firstCommit ?? []),
  );
  return all.filter(({ id, label }) => {
    if (label.database === location.database) return true;
    const isSameRepository =
      label.remotes.some((remote) => remotes.includes(remote)) || commits.includes(label.firstCommit ?? '');
    return isSameRepository && ownMirror(label.database).id !== id;
  });
}

/** Those from this very path first, and then the newest first. */
export async function findOrphans(location: StoreLocation, own: OwnMirror): Promise<Orphan[]> {
  const orphans = (await labelsOfLost(location, own)).flatMap(({ id, label }): Orphan[] => {
    const path = mirrorPath(id);
    const createdAt = ifReadable(path, ({ db }) => readSetting(db, 'written'));
    return createdAt ? [{ label, backup: { id, reason: 'mirror', createdAt, bytes: statSync(path).size, path } }] : [];
  });
  const isFromHere = ({ label }: Orphan): number => Number(label.database === location.database);
  return orphans.sort((a, b) => isFromHere(b) - isFromHere(a) || newestFirst(a.backup, b.backup));
}

const isNewStore = ({ since }: OwnMirror): boolean => !since || Date.now() - Date.parse(since) < REMINDING_MS;

export async function waitingOrphan(location: StoreLocation, own: OwnMirror): Promise<Orphan | undefined> {
  return isNewStore(own) ? (await findOrphans(location, own)).find(({ label }) => !label.restored) : undefined;
}

/** What to tell the user of a new clone, or of a database that has gone, when there is memory to bring back. */
export async function waitingNotice(location: StoreLocation): Promise<string | undefined> {
  const orphan = await waitingOrphan(location, ownMirror(location.database));
  const backup = orphan?.backup ?? (existsSync(location.database) ? undefined : listBackups(location.database)[0]);
  if (!backup) return undefined;
  const source = `${orphan?.label.database ?? location.database} as it was on ${backup.createdAt.slice(0, 10)}`;
  return `A backup of this project's memory is waiting: ${source}. \`cograph memory restore latest\` brings it back.`;
}

/** Ends an orphan's wait. Only orphans that have been restored are ever deleted, and the newest of those are kept. */
export function markRestored({ backup, label }: Orphan, all: Orphan[]): void {
  writeLabel(backup.id, { ...label, restored: true });
  const earlier = all.filter((other) => other.label.restored);
  for (const { id, path } of earlier.slice(KEPT - 1).map((other) => other.backup)) {
    for (const file of [labelPath(id), path, `${path}-wal`, `${path}-shm`]) rmSync(file, { force: true });
  }
}
