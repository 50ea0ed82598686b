// The index on disk: opening it, its lock, and starting afresh when it is damaged.
import { statSync, truncateSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CallOptions } from '../../api/types/calls.js';
import { ifPresent } from '../../files/read.js';
import { isDamagedDatabase, setAside } from '../../support/damage.js';
import { CographError, codeOf, throwIfAborted } from '../../support/errors.js';
import { hash32 } from '../../support/hash.js';
import { chooseJournal } from '../../support/journal-mode.js';
import { type Database, openDatabase, transaction } from '../../support/sqlite.js';
import { CHUNK_SCHEMA } from './chunks.js';
import { DamagedIndexError } from './codec.js';
import { GRAPH_SCHEMA } from './schema.js';

const SCHEMA = GRAPH_SCHEMA + CHUNK_SCHEMA;
const SCHEMA_MARK = hash32(SCHEMA) >>> 1;
const TABLES = [...SCHEMA.matchAll(/CREATE (?:VIRTUAL )?TABLE (\w+)/g)].map(([, name]) => name);
const LOCK_WAIT_MS = 10 * 60_000;
const LOCK_POLL_MS = 15;
const WAL_LIMIT_BYTES = 4 * 1024 * 1024;

export interface IndexFile {
  path: string;
  db: Database;
  /** Whether the path still leads to the database that was opened. */
  isCurrent(): boolean;
}

/** Goes by the error's class or code. Its text may quote whatever the user typed. */
export function isDamage(error: unknown): boolean {
  return error instanceof DamagedIndexError || isDamagedDatabase(error);
}

/** SQLite gives a missing table the same code as any faulty statement, so the database is asked which it was. */
export function isLostTable(error: unknown, db: Database): boolean {
  const isPlainError = codeOf(error) === 'SQLITE_ERROR' || (error instanceof Error && error.name === 'SQLiteError');
  if (!isPlainError) return false;
  const present = db.sql<{ name: string }>('SELECT name FROM sqlite_schema').all();
  return TABLES.some((table) => !present.some(({ name }) => name === table));
}

const isBusy = (error: unknown): boolean => codeOf(error).startsWith('SQLITE_BUSY');

export function tryLock(path: string): Database | undefined {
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

function createSchema(db: Database, path: string): void {
  if (schemaMark(db) !== 0) return;
  db.exec('PRAGMA page_size = 8192');
  chooseJournal(db, path);
  transaction(db, 'write', () => db.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_MARK}`));
}

export async function openIndexFile(path: string, call: CallOptions): Promise<IndexFile> {
  const db = openDatabase(path);
  const inode = inodeOf(path);
  try {
    if (schemaMark(db) === 0) await withLock(path, call, () => createSchema(db, path));
    else chooseJournal(db, path);
    if (schemaMark(db) !== SCHEMA_MARK) throw new DamagedIndexError('The index has another layout.');
    db.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES}`);
  } catch (error) {
    db.close();
    throw error;
  }
  // A query may write nothing, and other builds go by this time to tell whether the index is still wanted.
  ifPresent(() => utimesSync(path, new Date(), new Date()));
  return { path, db, isCurrent: () => inodeOf(path) === inode };
}

/**
 * Gives the path at which to start afresh: the same one, or a spare beside it if the damaged file will not move. The
 * caller has closed its own connection. `inode` is the damaged file's, since another process may have replaced it.
 */
export function replaceDamaged(path: string, inode: number | undefined, call: CallOptions): Promise<string> {
  return withLock(path, call, () =>
    inodeOf(path) !== inode || setAside(path, `${path}.damaged`) ? path : path.replace(/\.sqlite$/, '-spare.sqlite'),
  );
}
