// What lets a reader of many records go on from where it stopped: a log of whose records changed, its bookmarks in that
// log, and two indexes. None of it is part of the format. SQLite keeps it true through triggers, and so it also shows
// the writes of a release that has never heard of it.
import type { Reader } from './records.js';

type Db = Pick<Reader, 'db'>;

/** A row's new number is chosen before the old row goes, so positions only rise. */
const logged = (row: 'old' | 'new'): string => `INSERT OR REPLACE INTO change_log (owner) VALUES (${row}.owner);`;

/** A query must say this as it stands here, for the index to serve it. */
export const IS_PLACED = "kind IN ('anchor', 'sighting') AND value IS NOT NULL";

const TRACKING = `
  CREATE TABLE change_log (position INTEGER PRIMARY KEY, owner TEXT NOT NULL UNIQUE);
  INSERT INTO change_log (owner) SELECT DISTINCT owner FROM records;
  CREATE TRIGGER log_insert AFTER INSERT ON records BEGIN ${logged('new')} END;
  CREATE TRIGGER log_update AFTER UPDATE ON records BEGIN ${logged('old')} ${logged('new')} END;
  CREATE TRIGGER log_delete AFTER DELETE ON records BEGIN ${logged('old')} END;
  CREATE INDEX records_by_path ON records (json_extract(value, '$.path'), json_extract(value, '$.symbol'))
    WHERE ${IS_PLACED};
  CREATE INDEX records_removed ON records (kind) WHERE value IS NULL;
  CREATE TABLE bookmarks (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)`;

/** Each worktree leaves a few. Losing one costs its reader one reading of everything. */
const BOOKMARKS_KEPT = 64;

export const isTracked = ({ db }: Db): boolean =>
  db.sql("SELECT 1 FROM sqlite_schema WHERE name = 'bookmarks'").get() !== undefined;

/** Call it in a write transaction. */
export function startTracking(reader: Db): void {
  if (!isTracked(reader)) reader.db.exec(TRACKING);
}

export const lastPosition = ({ db }: Db): number =>
  db.sql<{ position: number | null }>('SELECT max(position) AS position FROM change_log').get()?.position ?? 0;

/** The owners whose latest change lies between the positions. After 0 come all that there are. */
export function ownersChanged({ db }: Db, after: number, upTo: number = Number.MAX_SAFE_INTEGER): string[] {
  const rows = db.sql<{ owner: string }>('SELECT owner FROM change_log WHERE position > ? AND position <= ?');
  return rows.all(after, upTo).map(({ owner }) => owner);
}

export function readBookmark<T>(reader: Db, name: string): T | undefined {
  if (!isTracked(reader)) return undefined;
  const row = reader.db.sql<{ value: string }>('SELECT value FROM bookmarks WHERE name = ?').get(name);
  return row && JSON.parse(row.value);
}

export function writeBookmark({ db }: Db, name: string, value: unknown): void {
  db.sql('INSERT OR REPLACE INTO bookmarks VALUES (?, ?)').run(name, JSON.stringify(value));
  db.exec(`DELETE FROM bookmarks WHERE rowid NOT IN (
    SELECT rowid FROM bookmarks ORDER BY rowid DESC LIMIT ${BOOKMARKS_KEPT})`);
}

export function dropBookmark({ db }: Db, name: string): void {
  db.sql('DELETE FROM bookmarks WHERE name = ?').run(name);
}
