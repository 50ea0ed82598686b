// A sync with the team store: of a project's own memory, of its linked repositories', and beside change files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SyncOptions, SyncReport, TeamStoreOptions } from '../../../api/types/exchange.js';
import { findLinks } from '../../../linked/registry.js';
import { CographError } from '../../../support/errors.js';
import { explainFailure } from '../../records/connection.js';
import { locateProjectStore } from '../../records/location.js';
import { Store } from '../../records/store.js';
import { endLongWrite, longWriteSince } from '../../records/turns.js';
import { SYNC_FOLDER } from '../git/change-files.js';
import { committedVersions } from '../git/history.js';
import { syncMemory } from '../git/remote.js';
import { parseAddress } from '../postgres/address.js';
import { Connection } from '../postgres/connection.js';
import { PostgresRemote, Replaced } from '../postgres/remote.js';
import type { Remote } from '../remote.js';
import { type Exchanged, type ExchangeOptions, syncWith } from '../sync.js';
import { namesOfRepository } from './identity.js';

/** News may come every few seconds, and a backup costs as much as the store is large. */
const BACKUP_EVERY_MS = 60 * 60 * 1000;
const ATTEMPTS = 3;

export type TeamExchange = Exchanged & { problems: string[] };

const hasChangeFiles = ({ location: { top } }: Store): boolean =>
  top !== undefined && existsSync(join(top, SYNC_FOLDER));

export async function exchange(
  store: Store,
  connection: Connection,
  names: string[],
  options: ExchangeOptions,
): Promise<TeamExchange> {
  const { top, inGit, database } = store.location;
  // The first sync with any remote is the one that finds out what was shared in the past.
  const pastVersions: Remote['pastVersions'] = async () =>
    top && inGit && hasChangeFiles(store) ? committedVersions(top, (problem) => remote.problems.add(problem)) : [];
  const mayWrite = !options.dryRun && !options.receiveOnly;
  const remote: PostgresRemote = new PostgresRemote(connection, { names, mayWrite, pastVersions });
  for (let attempt = 1; ; attempt++) {
    try {
      const exchanged = await syncWith(store, remote, { ...options, backupEveryMs: BACKUP_EVERY_MS });
      await connection.endReading();
      return { ...exchanged, problems: [...remote.problems] };
    } catch (error) {
      connection.close();
      if (!(error instanceof Replaced) || attempt === ATTEMPTS) throw explainFailure(error, database);
    }
  }
}

/** The memory of a project that is not open here. It has no index, so the next answer there checks the anchors. */
export const storeAt = (root: string, warn: (message: string) => void): Store =>
  new Store({ root, locate: () => locateProjectStore(root), warn, onReworded: () => undefined });

/** Ends a sync of such a store. */
export async function settle(store: Store): Promise<void> {
  if (store.read(longWriteSince) !== undefined) store.derive(endLongWrite);
  await store.labelMirror();
}

export const linkedRoots = (root: string): string[] =>
  findLinks(root).flatMap(({ repository, problem }) => (problem ? [] : repository));

/** A link is no leave to publish the other repository's notes, so they are only taken in. */
async function receiveLinked(root: string, connection: Connection, options: SyncOptions): Promise<string[]> {
  const problems: string[] = [];
  for (const linked of linkedRoots(root)) {
    const store = storeAt(linked, (problem) => problems.push(problem));
    try {
      const names = await namesOfRepository(store);
      problems.push(...(await exchange(store, connection, names, { ...options, receiveOnly: true })).problems);
      await settle(store);
    } catch (error) {
      if (!(error instanceof CographError) || error.code === 'ABORTED') throw error;
      problems.push(`The team's notes on ${linked} were not taken in. ${error.message}`);
    } finally {
      store.close();
    }
  }
  return problems;
}

function together(first: SyncReport, second: Partial<SyncReport>): SyncReport {
  const { received = 0, sent = 0, heldBack = [], problems = [] } = second;
  const held = new Map([...first.heldBack, ...heldBack].map((one) => [`${one.id} ${one.looksLike}`, one]));
  return {
    ...first,
    ...second,
    received: first.received + received,
    sent: first.sent + sent,
    heldBack: [...held.values()],
    problems: [...new Set([...first.problems, ...problems])],
  };
}

/** Change files are exchanged too where the project has them, and each side is given what the other brought. */
export async function syncTeam(
  store: Store,
  root: string,
  { url, readOnly }: TeamStoreOptions & { url: string },
  options: SyncOptions = {},
): Promise<SyncReport> {
  const connection = new Connection(parseAddress(url), options.signal);
  const names = await namesOfRepository(store);
  const usesFiles = options.changeFiles ?? hasChangeFiles(store);
  const team = { address: connection.address.shown, received: 0, sent: 0 };
  const withServer = async (): Promise<Partial<SyncReport>> => {
    const { received, sent, heldBack, problems } = await exchange(store, connection, names, {
      ...options,
      receiveOnly: readOnly,
    });
    team.received += received;
    team.sent += sent;
    return { received, sent, heldBack, problems };
  };
  const folder = join(store.location.top ?? root, SYNC_FOLDER);
  let report: SyncReport = { folder, received: 0, sent: 0, files: [], heldBack: [], problems: [], teamStore: team };
  try {
    const first = await withServer().catch(async (error: unknown) => {
      if (!usesFiles || !(error instanceof CographError) || error.code === 'ABORTED') throw error;
      const { files } = await syncMemory(store, options);
      const next = files.length > 0 ? `: commit ${files.join(' and ')}` : '';
      throw new CographError(error.code, `${error.message} The change files were exchanged${next}.`);
    });
    report = together(report, first);
    if (usesFiles) {
      const withFiles = await syncMemory(store, options);
      report = together(report, withFiles);
      if (withFiles.received > 0 && !options.dryRun) report = together(report, await withServer());
    }
    return options.dryRun ? report : together(report, { problems: await receiveLinked(root, connection, options) });
  } finally {
    connection.close();
  }
}
