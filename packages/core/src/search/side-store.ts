// A database whose loss costs only time: trouble with it is a warning, never a failed search.
import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { ifPresent } from '../files/read.js';
import { isDamagedDatabase, setAside } from '../support/damage.js';
import { codeOf, messageOf } from '../support/errors.js';
import { type Database, openDatabase } from '../support/sqlite.js';
import { stateFolder } from '../support/state-folder.js';

export interface SideStore {
  /** Undefined when the database cannot be used just now. */
  use<T>(work: (db: Database) => T): T | undefined;
  close(): void;
}

const BUSY_TIMEOUT_MS = 2000;
const STORAGE_FAULT = /^(SQLITE_|E[A-Z]+$)/;

/** Opens on first use. A damaged or deleted file is started afresh. */
export function sideStore(path: string, schema: string, warn: (message: string) => void): SideStore {
  let db: Database | undefined;
  let inode: number | undefined;
  let hasWarned = false;
  let isClosed = false;
  const inodeNow = (): number | undefined => ifPresent(() => statSync(path).ino);

  function close(): void {
    db?.close();
    db = undefined;
  }

  function open(): Database {
    if (db && inode === inodeNow()) return db;
    close();
    // A store inside a project lies beside its index. Making that folder would bring back a root that has gone.
    if (path.startsWith(stateFolder())) mkdirSync(dirname(path), { recursive: true });
    else statSync(dirname(path));
    db = openDatabase(path, { busyTimeoutMs: BUSY_TIMEOUT_MS });
    inode = inodeNow();
    // The rollback journal: it is safe on a network disk, and processes that switch to WAL together get lock errors.
    db.exec(`PRAGMA synchronous = OFF; ${schema}`);
    return db;
  }

  function use<T>(work: (db: Database) => T, isRetry = false): T | undefined {
    if (isClosed) return undefined;
    try {
      return work(open());
    } catch (error) {
      if (!STORAGE_FAULT.test(codeOf(error))) throw error;
      close();
      if (isDamagedDatabase(error) && !isRetry && setAside(path, `${path}.damaged`)) return use(work, true);
      if (!hasWarned) warn(`${path} cannot be used (${messageOf(error)}). Search goes on without it.`);
      hasWarned = true;
      return undefined;
    }
  }

  return {
    use: (work) => use(work),
    close() {
      isClosed = true;
      close();
    },
  };
}
