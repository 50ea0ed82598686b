// The index on disk: where it is, its lock, and starting afresh when it is damaged.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ifPresent } from '../files/read.js';
import { DamagedIndexError } from '../graph/store/codec.js';
import { GRAPH_SCHEMA, INDEX_FORMAT } from '../graph/store/schema.js';
import { SEARCH_SCHEMA } from '../search/indexing.js';
import { CographError, codeOf, messageOf, throwIfAborted } from '../support/errors.js';
import { hash32, TokenDigest } from '../support/hash.js';
import type { CallOptions } from '../support/progress.js';
import { type Database, openDatabase, transaction } from '../support/sqlite.js';
import { stateFolder } from '../support/state-folder.js';

const SCHEMA = GRAPH_SCHEMA + SEARCH_SCHEMA;
const SCHEMA_MARK = hash32(SCHEMA) >>> 1;
const LOCK_WAIT_MS = 10 * 60_000;
const LOCK_POLL_MS = 15;
const WAL_LIMIT_BYTES = 4 * 1024 * 1024;

export interface IndexFile {
  path: string;
  db: Database;
  /** Whether the path still leads to the database that was opened. */
  isCurrent(): boolean;
}

function prepareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
}

/** Under the root, or in the user's state folder when the root cannot be written to. */
export function indexPath(root: string, onWarning: (message: string) => void): string {
  const name = `index-v${INDEX_FORMAT}.sqlite`;
  const own = join(root, '.cograph');
  try {
    prepareFolder(own);
    if (existsSync(join(own, name))) accessSync(join(own, name), constants.W_OK);
    return join(own, name);
  } catch (error) {
    const digest = new TokenDigest();
    for (const char of root) digest.token(char);
    const elsewhere = join(stateFolder(), 'indexes', `${basename(root)}-${digest}`);
    if (!existsSync(elsewhere))
      onWarning(`Cannot write to ${own} (${codeOf(error)}), so the index is kept in ${elsewhere}.`);
    prepareFolder(elsewhere);
    return join(elsewhere, name);
  }
}

export function isDamage(error: unknown): boolean {
  const isSqlite = /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(codeOf(error));
  return error instanceof DamagedIndexError || isSqlite || /no such table|malformed/.test(messageOf(error));
}

const isBusy = (error: unknown): boolean => codeOf(error).startsWith('SQLITE_BUSY');

function tryLock(path: string): Database | undefined {
  const lock = openDatabase(path, { busyTimeoutMs: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return lock;
  } catch (error) {
    lock.close();
    if (isDamage(error)) truncateSync(path);
    else if (!isBusy(error)) throw error;
    return undefined;
  }
}

/** Runs `work` while no other process updates this index. The lock dies with its holder. */
export async function withLock<T>(
  path: string,
  { signal, onProgress }: CallOptions,
  work: () => Promise<T> | T,
): Promise<T> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  const lockPath = path.replace(/\.sqlite$/, '.lock');
  let lock = tryLock(lockPath);
  while (!lock) {
    throwIfAborted(signal);
    if (Date.now() > deadline) {
      throw new CographError(
        'BUSY',
        'Another cograph process has been indexing this project for ten minutes. Let it finish, or stop it.',
      );
    }
    onProgress?.({ phase: 'waiting for another process to index', done: 0, total: 0 });
    await sleep(LOCK_POLL_MS);
    lock = tryLock(lockPath);
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}

export const inodeOf = (path: string): number | undefined => ifPresent(() => statSync(path).ino);

function schemaMark(db: Database): number {
  return db.sql<{ user_version: number }>('PRAGMA user_version').get()?.user_version ?? 0;
}

function createSchema(db: Database): void {
  if (schemaMark(db) !== 0) return;
  db.exec('PRAGMA page_size = 8192; PRAGMA journal_mode = WAL');
  transaction(db, 'write', () => db.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_MARK}`));
}

export async function openIndexFile(path: string, call: CallOptions): Promise<IndexFile> {
  const db = openDatabase(path);
  const inode = inodeOf(path);
  try {
    if (schemaMark(db) === 0) await withLock(path, call, () => createSchema(db));
    if (schemaMark(db) !== SCHEMA_MARK) throw new DamagedIndexError('The index has another layout.');
    db.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES}`);
  } catch (error) {
    db.close();
    throw error;
  }
  return { path, db, isCurrent: () => inodeOf(path) === inode };
}

/** Another process may have the file open, so it is renamed, not unlinked; that process notices and opens the new one. */
export function setAside(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) ifPresent(() => renameSync(path + suffix, `${path}.damaged${suffix}`));
}
