import { existsSync } from 'node:fs';
import type { Backup, MemoryHealth, RestoreResult } from '../../api/types/exchange.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { checkFilled, quoted } from '../checks.js';
import { listBackups, newestFirst } from './backups.js';
import { inspect } from './connection.js';
import type { StoreLocation } from './location.js';
import { findOrphans, markRestored, type OwnMirror, ownMirror, waitingNotice, waitingOrphan } from './orphans.js';
import { allRecords, idText, type StoredRecord, writeSetting } from './records.js';
import { checkIntegrity } from './schema.js';
import { setAsideOnceClosed } from './set-aside.js';
import type { Store } from './store.js';
import type { Writer } from './writer.js';

const STATE_OF_CODE: Record<string, MemoryHealth['state']> = { MEMORY_DAMAGED: 'damaged', MEMORY_TOO_NEW: 'too-new' };

/** Newest first. */
export async function allBackups(
  location: StoreLocation,
  own: OwnMirror = ownMirror(location.database),
): Promise<Backup[]> {
  const mirrors = (await findOrphans(location, own)).map(({ backup }) => backup);
  return [...mirrors, ...listBackups(location.database)].sort(newestFirst);
}

/** A damaged store's own mirror is the best backup that it has, so it counts as an orphan. */
const mirrorInUse = (path: string, state: MemoryHealth['state']): OwnMirror =>
  state === 'damaged' ? {} : ownMirror(path);

function stateOf(path: string): Pick<MemoryHealth, 'state' | 'problem'> {
  if (!existsSync(path)) return { state: 'absent' };
  try {
    inspect(path, ({ db }) => checkIntegrity(db, path));
    return { state: 'ok' };
  } catch (error) {
    return { state: STATE_OF_CODE[codeOf(error)] ?? 'unreadable', problem: messageOf(error) };
  }
}

/** Reads every page, and changes nothing. */
export async function checkHealth({ location }: Store): Promise<MemoryHealth> {
  const path = location.database;
  const { state, problem } = stateOf(path);
  const backups = await allBackups(location, mirrorInUse(path, state));
  const waiting = problem ? undefined : await waitingNotice(location);
  return { path, state, ...(problem && { problem }), backups, ...(waiting && { waiting }) };
}

function findBackup(backups: Backup[], wanted: string): string {
  const matches = wanted === 'latest' ? backups.slice(0, 1) : backups.filter(({ id }) => id.startsWith(wanted));
  if (matches.length > 1) throw new CographError('AMBIGUOUS', `Several backups begin with ${quoted(wanted)}.`);
  const path = matches[0]?.path ?? wanted;
  if (existsSync(path)) return path;
  throw new CographError('NOT_FOUND', `There is no backup ${quoted(wanted)}. \`cograph memory restore\` lists them.`);
}

function readBackup(source: string): { records: StoredRecord[]; origin: string } | undefined {
  try {
    return inspect(source, (reader) => {
      checkIntegrity(reader.db, source);
      return { records: allRecords(reader), origin: reader.origin };
    });
  } catch (error) {
    if (codeOf(error) !== 'MEMORY_DAMAGED') throw error;
    const advice = 'Nothing was changed. Try another backup, or `cograph memory import` if this is an export.';
    throw new CographError('INVALID_INPUT', `${source} is not a whole backup. ${advice}`, { cause: error });
  }
}

/**
 * What the backup holds outranks what replaced it, so that a sync spreads the repair. What came later goes without a
 * tombstone: restoring is no reason to delete a teammate's memory.
 */
function replaceRecords(writer: Writer, wanted: StoredRecord[]): void {
  const present = new Map(allRecords(writer).map((record) => [idText(record), record]));
  for (const record of wanted) {
    const known = present.get(idText(record));
    present.delete(idText(record));
    if (!known || (known.value !== null && record.value === null)) writer.store(record);
    else if (known.value !== record.value) writer.store({ ...record, clock: Math.max(known.clock + 1, record.clock) });
  }
  for (const record of present.values()) writer.discard(record);
}

/** The store carries on as the one that it restores, so that neither's memories are shown as somebody else's. */
function takeOrigin(writer: Writer, origin: string): void {
  const own = allRecords(writer).filter((record) => record.origin === writer.origin);
  for (const record of own) writer.store({ ...record, origin });
  writeSetting(writer.db, 'origin', origin);
}

/**
 * Makes memory equal to a backup, named by id, by path or as `latest`. A mirror that was never restored is added to
 * memory instead, and one that is waiting counts as the latest. The present state is backed up first.
 */
export async function restoreBackup(store: Store, given: string): Promise<RestoreResult> {
  const wanted = checkFilled('backup', given);
  const { location } = store;
  const { state } = stateOf(location.database);
  const own = mirrorInUse(location.database, state);
  const waiting = wanted === 'latest' ? await waitingOrphan(location, own) : undefined;
  const source = waiting?.backup.path ?? findBackup(await allBackups(location, own), wanted);
  const backup = readBackup(source);
  if (!backup) throw new CographError('INVALID_INPUT', `${source} is empty, so it is not a backup.`);
  const orphans = await findOrphans(location, own);
  const orphan = orphans.find(({ backup: { path }, label }) => path === source && !label.restored);

  store.close();
  const aside = state === 'damaged' ? await setAsideOnceClosed(location.database) : undefined;
  store.write((writer) => {
    if (orphan || state !== 'ok') takeOrigin(writer, backup.origin);
    if (orphan) for (const record of backup.records) writer.merge(record);
    else replaceRecords(writer, backup.records);
  }, 'restore');
  await store.labelMirror();
  store.close();
  if (orphan) markRestored(orphan, orphans);
  const next = await waitingNotice(location);
  return {
    restoredFrom: source,
    ...(aside && { setAside: aside }),
    ...(orphan && { merged: true }),
    ...(next && { waiting: next }),
  };
}
