// The change files in a working tree, as a remote. Its cursor lists the files that have been read.
import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallOptions } from '../../../api/types/calls.js';
import type { SyncReport } from '../../../api/types/exchange.js';
import { CographError } from '../../../support/errors.js';
import { explainFailure, makeFolderFor } from '../../records/connection.js';
import type { StoreLocation } from '../../records/location.js';
import type { Store } from '../../records/store.js';
import type { Remote } from '../remote.js';
import { syncWith } from '../sync.js';
import { VersionsByOwner } from './by-owner.js';
import { type ChangeFile, listChangeFiles, SYNC_FOLDER, writeChanges } from './change-files.js';
import { committedVersions, holdsAllTrackedFiles } from './history.js';

/** A file with a problem is read again by each sync, which reports it again, and may be a version that can read it. */
type Seen = [name: string, stamp: string, hasProblem: boolean];

interface GitRemote extends Remote, Pick<SyncReport, 'folder' | 'files' | 'problems'> {
  close(): void;
}

function openGitRemote(location: StoreLocation, top: string, dryRun: boolean): GitRemote {
  const folder = join(top, SYNC_FOLDER);
  const byOwner = new VersionsByOwner(folder, location.beside ? undefined : dirname(location.database));
  const problems: string[] = [];
  const files: string[] = [];
  let listed: ChangeFile[] = [];

  const read = (file: ChangeFile, owners?: Set<string>): Seen => {
    const found = new Set<string>();
    for (const owner of byOwner.read(file, (problem) => found.add(problem))) owners?.add(owner);
    for (const problem of found) problems.push(problem);
    return [file.name, file.stamp, found.size > 0];
  };

  return {
    name: `git ${folder}`,
    source: '',
    keepsOnlyLatest: false,
    folder,
    files,
    problems,
    async newsSince(cursor) {
      problems.length = 0;
      listed = listChangeFiles(folder);
      if (listed.length > 0 && !dryRun && !location.beside) makeFolderFor(location);
      byOwner.setFiles(listed);
      const stamps = new Map(listed.map(({ name, stamp }) => [name, stamp]));
      const before: Seen[] = JSON.parse(cursor ?? '[]');
      const isAll = cursor === undefined || before.some(([name, stamp]) => stamps.get(name) !== stamp);
      const seen = isAll ? [] : before.filter(([, , hasProblem]) => !hasProblem);
      const known = new Set(seen.map(([name]) => name));
      const owners = new Set<string>();
      for (const file of listed.filter(({ name }) => !known.has(name))) {
        seen.push(read(file, owners));
        await nextTurn();
      }
      return { owners: [...owners], isAll, cursor: JSON.stringify(seen) };
    },
    versionsOf: async (owners) => byOwner.versionsOf(owners),
    pastVersions: async () => (location.inGit ? committedVersions(top, (problem) => problems.push(problem)) : []),
    wantsOthersBack: async () => !location.inGit || !(await holdsAllTrackedFiles(top)),
    async send(records, cursor) {
      if (records.length === 0) return cursor;
      const written = writeChanges(folder, records);
      files.push(...written);
      const names = new Set(written.map((path) => basename(path)));
      const own = listChangeFiles(folder).filter(({ name }) => names.has(name));
      byOwner.setFiles([...listed.filter(({ name }) => !names.has(name)), ...own]);
      const before: Seen[] = JSON.parse(cursor);
      return JSON.stringify([...before.filter(([name]) => !names.has(name)), ...own.map((file) => read(file))]);
    },
    close: () => byOwner.close(),
  };
}

/** Takes in the change files in the working tree, then writes what they lack as a new one. */
export async function syncMemory(store: Store, options: CallOptions & { dryRun?: boolean } = {}): Promise<SyncReport> {
  const { location } = store;
  if (!location.top)
    throw new CographError('INVALID_INPUT', 'This memory belongs to no project, so it has no folder to share.');
  const remote = openGitRemote(location, location.top, options.dryRun === true);
  try {
    const { received, sent, heldBack, leftToAuthors } = await syncWith(store, remote, options);
    const { folder, files, problems } = remote;
    return { folder, received, sent, files, heldBack, ...(leftToAuthors > 0 && { leftToAuthors }), problems };
  } catch (error) {
    throw explainFailure(error, location.database);
  } finally {
    remote.close();
  }
}
