// Reading stored facts back, for linking.
import type { Body } from '../../link/linking.js';
import type { Surface } from '../../model/facts.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import { bytesOf, decodeBody, decodeSurface, numbersOf } from './codec.js';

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

/** Up to this many keys, SQLite searches the rows faster than they could be handed over. */
const FEW_KEYS = 8;

/** The ids of the files whose linking asked any of these questions. */
export function filesAsking(db: Database, keys: ReadonlySet<number>): number[] {
  type Row = { id: number; keys: Uint8Array };
  const select = 'SELECT file_id AS id, keys FROM lookups';
  const rows =
    keys.size > FEW_KEYS
      ? db.sql<Row>(select).all()
      : [...keys].flatMap((key) => db.sql<Row>(`${select} WHERE instr(keys, ?)`).all(bytesOf(Int32Array.of(key))));
  return [...new Set(rows.filter((row) => numbersOf(row.keys).some((key) => keys.has(key))).map((row) => row.id))];
}
