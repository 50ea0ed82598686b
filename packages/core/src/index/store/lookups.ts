// Which files made a lookup. Each file has a row with its keys. `askers` inverts those rows, coarsely: an entry says that
// some file in a block of ids has made the lookup at some time, and the rows of that block then say which do now.

import type { Database } from '../../support/sqlite.js';
import { numbersOf } from './codec.js';

/** Neighbours ask much the same, so a block of some dozens of files has far fewer entries than its files have keys. */
const BLOCK_IDS = 512;
const BLOCKS = 2 ** 20;
const ENTRIES_PER_INSERT = 20_000;
const OF_THIS_UPDATE = 'generation > (SELECT generation FROM state)';

interface Row {
  id: number;
  keys: Uint8Array;
}

/** Enters the lookups that this update has written. Call it before the state is moved on. */
export function invertLookups(db: Database): void {
  const rows = db.sql<Row>(`SELECT file_id AS id, keys FROM lookups WHERE ${OF_THIS_UPDATE}`).all();
  const entries = new Float64Array(rows.reduce((count, { keys }) => count + keys.byteLength / 4, 0));
  let count = 0;
  for (const { id, keys } of rows)
    for (const key of numbersOf(keys)) entries[count++] = key * BLOCKS + Math.floor(id / BLOCK_IDS);
  const distinct = entries.sort().filter((entry, at) => entry !== entries[at - 1]);
  for (let at = 0; at < distinct.length; at += ENTRIES_PER_INSERT) {
    const some = distinct.subarray(at, at + ENTRIES_PER_INSERT);
    db.sql('INSERT OR IGNORE INTO askers SELECT value FROM json_each(?)').run(`[${some.join()}]`);
  }
}

/** The files whose linking made any of these lookups, each with those that it made. */
export function lookupsAmong(db: Database, keys: ReadonlySet<number>): Map<number, number[]> {
  if (keys.size === 0) return new Map();
  const rows = db
    .sql<Row>(
      `SELECT file_id AS id, keys FROM (
         SELECT DISTINCT entry - value * ${BLOCKS} AS block FROM json_each(?)
         CROSS JOIN askers ON entry >= value * ${BLOCKS} AND entry < (value + 1) * ${BLOCKS}
       ) CROSS JOIN lookups ON file_id >= block * ${BLOCK_IDS} AND file_id < (block + 1) * ${BLOCK_IDS}
       UNION ALL SELECT file_id, keys FROM lookups WHERE ${OF_THIS_UPDATE}`,
    )
    .all(JSON.stringify([...keys]));
  const asked = rows.map((row): [number, number[]] => [
    row.id,
    [...numbersOf(row.keys).filter((key) => keys.has(key))],
  ]);
  return new Map(asked.filter(([, own]) => own.length > 0).sort(([a], [b]) => a - b));
}
