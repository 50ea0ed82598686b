import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDamagedDatabase } from '../../support/damage.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { chooseJournal } from '../../support/journal-mode.js';
import { type Database, openDatabase } from '../../support/sqlite.js';
import { backUp } from './backups.js';
import type { StoreLocation } from './location.js';
import { type Reader, readSetting } from './records.js';
import { checkFormat, checkIntegrity, damaged, MIGRATIONS, migrate, newOrigin } from './schema.js';
import { startTracking } from './tracking.js';
import { Vocabulary } from './vocabulary.js';

/** Checking every page takes too long above this. The daily backup reads a larger database whole. */
const CHECKED_BYTES = 32 * 1024 * 1024;

export interface Connection extends Reader {
  path: string;
  /** Tells whether the path still leads to the file that is open. */
  inode: bigint | undefined;
  checked: boolean;
}

export const inodeOf = (path: string): bigint | undefined =>
  statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** SQLite's and the file system's failures, as errors that say what to do. */
export function explainFailure(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (error instanceof CographError) return error;
  if (isDamagedDatabase(error)) return damaged(path, messageOf(error));
  if (code.startsWith('SQLITE_BUSY')) {
    return new CographError('BUSY', 'Another process has been writing memory for a long time. Try again.');
  }
  if (!/^(SQLITE_(FULL|IOERR|READONLY|CANTOPEN|PERM)|E(NOSPC|DQUOT|FBIG|ACCES|PERM|ROFS|NOTDIR|EXIST))/.test(code)) {
    return error;
  }
  const advice = 'Nothing was changed or lost. Check the free space and the permissions there, then try again.';
  const message = `The memory database ${path} could not be written: ${messageOf(error)}. ${advice}`;
  return new CographError('STORAGE_FAILED', message, { cause: error });
}

const readerOf = (db: Database): Reader => ({
  db,
  origin: readSetting(db, 'origin') ?? '',
  vocabulary: new Vocabulary(),
});

/** Hands the database to `prepare`, and closes it if that fails. */
function opened<T>(db: Database, prepare: (db: Database) => T): T {
  try {
    return prepare(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** A project's store gets its own folder and none above it, so that a root that has just gone is not made again. */
export function makeFolderFor({ database, beside }: StoreLocation): void {
  const folder = dirname(database);
  try {
    mkdirSync(folder, { recursive: beside === true });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const ignoreFile = join(folder, '.gitignore');
  if (basename(folder) === '.cograph' && !existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
}

/** Opens a memory database, creating or migrating it as needed. `top` is where git knows the user's name. */
export function connect(
  path: string,
  top: string | undefined,
  steps = MIGRATIONS,
  warn?: (message: string) => void,
): Connection {
  return opened(openDatabase(path), (db) => {
    const format = checkFormat(db, path, steps.length);
    chooseJournal(db, path, warn);
    // EXTRA is FULL under a write-ahead log. With a rollback journal it also waits for the journal's deletion.
    db.exec(`PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;
      PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -32768`);
    if (format > 0 && format < steps.length) backUp(db, path, 'migration');
    if (format < steps.length) migrate(db, path, () => newOrigin(top), steps);
    return { ...readerOf(db), path, inode: inodeOf(path), checked: format === 0 };
  });
}

/** Stands in for a database that does not exist yet, so that reading creates nothing. */
export function connectToNothing(): Reader {
  const db = openDatabase(':memory:');
  migrate(db, ':memory:', () => '');
  startTracking({ db });
  return readerOf(db);
}

/** Keeps the first write out of a damaged file. */
export function checkBeforeWriting(connection: Connection): void {
  if (connection.checked) return;
  if (statSync(connection.path).size <= CHECKED_BYTES) checkIntegrity(connection.db, connection.path);
  connection.checked = true;
}

/** A connection of its own that sees one state of the database until it is closed, so that its user may await. */
export function holdState(path: string): Reader {
  return opened(openDatabase(path, { readonly: true }), (db) => {
    db.exec('PRAGMA temp_store = FILE; BEGIN');
    return readerOf(db);
  });
}

/** Reads some other memory database, such as a backup, without changing it. Undefined if it is still empty. */
export function inspect<T>(path: string, read: (reader: Reader) => T): T | undefined {
  let db: Database | undefined;
  try {
    // A rollback journal that a killed process left must be played back before anything can be read.
    db = openDatabase(path, { readonly: !existsSync(`${path}-journal`) });
    return checkFormat(db, path) === 0 ? undefined : read(readerOf(db));
  } catch (error) {
    throw explainFailure(error, path);
  } finally {
    db?.close();
  }
}
