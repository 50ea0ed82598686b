// Reading stored facts back, for linking.
import type { Surface } from '../../languages/facts.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import type { Body } from '../link/linking.js';
import { decodeBody, decodeSurface, numbersOf } from './codec.js';

export function storedSurface(db: Database, fileId: number | undefined): Surface | undefined {
  const row = db.sql<{ surface: string }>('SELECT surface FROM facts WHERE file_id = ?').get(fileId ?? 0);
  return row && decodeSurface(row.surface);
}

export function storedBody(db: Database, fileId: number): Body | undefined {
  const row = db.sql<{ body: string }>('SELECT body FROM facts WHERE file_id = ?').get(fileId);
  return row && decodeBody(row.body);
}

export function storedProviders(db: Database, key: string): { path: string; value: string }[] {
  return db
    .sql<{ path: string; value: string }>(
      'SELECT path, value FROM provides JOIN files ON files.id = file_id WHERE key = ?',
    )
    .all(key)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.value, b.value));
}

function holds(sorted: Int32Array, key: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

/** The ids of the files whose linking asked any of these questions. */
export function filesAsking(db: Database, keys: ReadonlySet<number>): number[] {
  if (keys.size === 0) return [];
  const wanted = [...keys];
  const asksAny = (asked: Int32Array): boolean =>
    wanted.length < 64 ? wanted.some((key) => holds(asked, key)) : asked.some((key) => keys.has(key));
  const rows = db.sql<{ id: number; keys: Uint8Array }>('SELECT file_id AS id, keys FROM lookups').all();
  return rows.filter((row) => asksAny(numbersOf(row.keys))).map((row) => row.id);
}
