import { chooseDriver } from './sqlite-drivers/choose.js';
import type { OpenDriver, Statement } from './sqlite-drivers/driver.js';

export type { SqlValue, Statement } from './sqlite-drivers/driver.js';

/** The part of SQLite that every driver offers. Parameters are positional, and errors have codes like `SQLITE_BUSY`. */
export interface Database {
  /** Prepares a statement once and keeps it, so the text must not vary with the data. */
  sql<Row = never>(text: string): Statement<Row>;
  exec(text: string): void;
  readonly inTransaction: boolean;
  close(): void;
}

export interface OpenOptions {
  readonly?: boolean;
  /** How long a statement waits for another process's lock. */
  busyTimeoutMs?: number;
}

let openDriver: OpenDriver | undefined;

/** The one place that opens a database. */
export function openDatabase(path: string, { readonly = false, busyTimeoutMs = 30_000 }: OpenOptions = {}): Database {
  openDriver ??= chooseDriver();
  const driver = openDriver(path, readonly);
  driver.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
  const finalizers: (() => void)[] = [];
  const statements = new Map<string, Statement<unknown>>();
  return {
    sql<Row>(text: string): Statement<Row> {
      let statement = statements.get(text);
      if (!statement) {
        const prepared = driver.prepare(text);
        finalizers.push(() => prepared.finalize?.());
        statement = {
          run: (...values) => prepared.run(...values),
          get: (...values) => prepared.get(...values) ?? undefined,
          all: (...values) => prepared.all(...values),
        };
        statements.set(text, statement);
      }
      return statement as Statement<Row>;
    },
    exec: (text) => driver.exec(text),
    get inTransaction() {
      return driver.inTransaction;
    },
    close() {
      // Bun keeps the file open, with its locks, for as long as one statement is prepared.
      for (const finalize of finalizers.splice(0)) finalize();
      driver.close();
    },
  };
}

/** Runs `work` in one transaction, or inside the one that is open. A `read` sees a single snapshot. */
export function transaction<T>(db: Database, mode: 'read' | 'write', work: () => T): T {
  if (db.inTransaction) return work();
  db.exec(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}

/** The version of the SQLite in use. Throws if it does not load, or lacks the full-text search that both stores need. */
export function checkSqlite(): string {
  const db = openDatabase(':memory:');
  try {
    db.exec('CREATE VIRTUAL TABLE probe USING fts5(text)');
    return db.sql<{ version: string }>('SELECT sqlite_version() AS version').get()?.version ?? '';
  } finally {
    db.close();
  }
}
