import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Backup, BackupReason } from '../../api/types/exchange.js';
import { isDamagedDatabase } from '../../support/damage.js';
import { CographError, messageOf } from '../../support/errors.js';
import type { Database } from '../../support/sqlite.js';
import { stateFolder } from '../../support/state-folder.js';
import { replaceFile } from '../../support/write-file.js';
import { randomId, sha256 } from './hash.js';

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Of each reason, so that a run of imports cannot push out the daily ones. */
export const KEPT = 5;
const FILE_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)_([a-z]+)_([\da-f]{8})\.sqlite$/;

const folderOf = (database: string): string => join(stateFolder(), 'backups', sha256(database).slice(0, 16));

/** A date more than a day ahead came from a wrong clock. It goes last, or it would pass for the latest for years. */
export function newestFirst(a: Backup, b: Backup): number {
  const isAhead = ({ createdAt }: Backup): number => Number(Date.parse(createdAt) > Date.now() + DAY_MS);
  return isAhead(a) - isAhead(b) || b.createdAt.localeCompare(a.createdAt);
}

/** Newest first. */
export function listBackups(database: string): Backup[] {
  const folder = folderOf(database);
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  const backups = names.flatMap((name) => {
    const [, hour, minute, second, reason, id] = FILE_NAME.exec(name) ?? [];
    const path = join(folder, name);
    const bytes = statSync(path, { throwIfNoEntry: false })?.size;
    if (!id || bytes === undefined) return [];
    return { id, reason: reason as BackupReason, createdAt: `${hour}:${minute}:${second}`, bytes, path };
  });
  return backups.sort(newestFirst);
}

function prune(database: string, reason: BackupReason): void {
  const surplus = listBackups(database).filter((backup) => backup.reason === reason);
  for (const { path } of surplus.slice(KEPT)) rmSync(path, { force: true });
  const folder = folderOf(database);
  for (const name of readdirSync(folder).filter((file) => file.includes('.partial'))) {
    const changed = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - changed > DAY_MS) rmSync(join(folder, name), { force: true });
  }
}

export function backUp(db: Database, database: string, reason: BackupReason): void {
  const folder = folderOf(database);
  const time = new Date().toISOString().replaceAll(':', '-');
  const path = join(folder, `${time}_${reason}_${randomId().slice(0, 8)}.sqlite`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    replaceFile(path, (draft) => db.sql('VACUUM INTO ?').run(draft));
    prune(database, reason);
  } catch (error) {
    if (isDamagedDatabase(error)) throw error;
    const advice = 'Free some space there, or set XDG_STATE_HOME to a folder that can be written.';
    const message = `Memory could not be backed up in ${folder}: ${messageOf(error)}. ${advice}`;
    throw new CographError('STORAGE_FAILED', message, { cause: error });
  }
}
