import { existsSync, renameSync } from 'node:fs';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { checkFilled, quoted } from '../checks.js';
import { type Backup, listBackups } from './backups.js';
import { inspect } from './connection.js';
import { allRecords, idText, type StoredRecord, writeSetting } from './records.js';
import { checkIntegrity } from './schema.js';
import type { Store } from './store.js';
import type { Writer } from './writer.js';

export interface MemoryHealth {
  path: string;
  state: 'absent' | 'ok' | 'damaged' | 'too-new' | 'unreadable';
  /** What is wrong and what to do. */
  problem?: string;
  /** Newest first. */
  backups: Backup[];
}

export interface RestoreResult {
  restoredFrom: string;
  /** Where the damaged database now is. */
  setAside?: string;
}

const STATE_OF_CODE: Record<string, MemoryHealth['state']> = { MEMORY_DAMAGED: 'damaged', MEMORY_TOO_NEW: 'too-new' };

/** Reads every page, and changes nothing. */
export function checkHealth(store: Store): MemoryHealth {
  const path = store.location.database;
  const backups = listBackups(path);
  if (!existsSync(path)) return { path, state: 'absent', backups };
  try {
    inspect(path, ({ db }) => checkIntegrity(db, path));
    return { path, state: 'ok', backups };
  } catch (error) {
    return { path, state: STATE_OF_CODE[codeOf(error)] ?? 'unreadable', problem: messageOf(error), backups };
  }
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

function setAside(store: Store, path: string): string {
  store.close();
  const target = `${path}.damaged-${Date.now()}`;
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(path + suffix)) renameSync(path + suffix, target + suffix);
  return target;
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

/** Makes memory equal to a backup, named by id, by path or as `latest`. The present state is backed up first. */
export function restoreBackup(store: Store, wanted: string): RestoreResult {
  const { path, state, backups } = checkHealth(store);
  const source = findBackup(backups, checkFilled('backup', wanted));
  const backup = readBackup(source);
  if (!backup) throw new CographError('INVALID_INPUT', `${source} is empty, so it is not a backup.`);
  const aside = state === 'damaged' ? setAside(store, path) : undefined;
  store.write((writer) => {
    replaceRecords(writer, backup.records);
    if (state !== 'ok') writeSetting(writer.db, 'origin', backup.origin);
  }, 'restore');
  store.close();
  return { restoredFrom: source, ...(aside && { setAside: aside }) };
}
