// Room on disk for work that is too large for memory. SQLite's temporary tables vanish even if the process is killed.
import { type Database, openDatabase } from '../../support/sqlite.js';

const ROWS_AT_ONCE = 1000;

/** A database for temporary tables alone. */
export function openScratch(): Database {
  const db = openDatabase(':memory:');
  db.exec('PRAGMA temp_store = FILE; PRAGMA temp.cache_size = -16384');
  return db;
}

/** The rows of a table in the order in which they were added, read a few at a time. */
export function* rowsOf<Row>(db: Database, table: string): Generator<Row> {
  const page = db.sql<Row & { id: number }>(
    `SELECT rowid AS id, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ?`,
  );
  for (let rows = page.all(0, ROWS_AT_ONCE); rows.length > 0; rows = page.all(rows.at(-1)?.id ?? 0, ROWS_AT_ONCE)) {
    yield* rows;
  }
}

/** The rows of a query, however many. Only one such reading may be under way on a connection. */
export function* eachRow<Row>(db: Database, query: string): Generator<Row> {
  db.exec(`DROP TABLE IF EXISTS temp.listed; CREATE TEMP TABLE listed AS ${query}`);
  yield* rowsOf<Row>(db, 'temp.listed');
  db.exec('DROP TABLE temp.listed');
}
