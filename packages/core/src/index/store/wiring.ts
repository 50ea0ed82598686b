// The statements and wrappers that linking finds in each file.

import type { Draft, Wrappers } from '../../link/wiring/drafts.js';
import type { Statement } from '../../model/wiring.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import { parseStored } from './codec.js';

type Table = 'statements' | 'wrappers';

const storedText = (db: Database, table: Table, fileId: number): string =>
  db.sql<{ text: string }>(`SELECT ${table} AS text FROM ${table} WHERE file_id = ?`).get(fileId)?.text ?? '[]';

/** Returns what was there before, or nothing if that is no different. Most files have neither, and get no row. */
export function replaceRow<Item>(db: Database, table: Table, fileId: number, items: Item[]): Item[] | undefined {
  const [old, text] = [storedText(db, table, fileId), JSON.stringify(items)];
  if (old === text) return undefined;
  db.sql(`DELETE FROM ${table} WHERE file_id = ?`).run(fileId);
  if (items.length > 0) db.sql(`INSERT INTO ${table} VALUES (?, ?)`).run(fileId, text);
  return parseStored(old);
}

export const wrappersOf = (db: Database, fileId: number): Wrappers => parseStored(storedText(db, 'wrappers', fileId));

export function allDrafts(db: Database): Map<string, Draft[]> {
  const rows = db.sql<{ wrappers: string }>('SELECT wrappers FROM wrappers').all();
  return new Map(rows.flatMap(({ wrappers }) => parseStored<Wrappers>(wrappers)));
}

/** In the order of paths. */
export function allStatements(db: Database): [path: string, Statement[]][] {
  const rows = db
    .sql<{ path: string; text: string }>('SELECT path, statements AS text FROM statements JOIN files ON id = file_id')
    .all();
  return rows.sort((a, b) => compareText(a.path, b.path)).map(({ path, text }) => [path, parseStored(text)]);
}
