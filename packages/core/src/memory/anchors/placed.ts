// Finds entities by where their anchors' code has been seen, through the index of paths.
import type { Place } from '../../api/types/notes.js';
import { foldersAbove } from '../../files/paths.js';
import type { Reader } from '../records/records.js';
import { IS_PLACED } from '../records/tracking.js';
import { overlapFinder } from './overlap.js';
import { fromRoot } from './tree.js';

const PATH = "json_extract(value, '$.path')";
const SYMBOL = "json_extract(value, '$.symbol')";
const FROM = `FROM records INDEXED BY records_by_path WHERE ${IS_PLACED}`;

type Row = Place & { owner: string };

export function ownersAtPath({ db }: Reader, path: string): string[] {
  const rows = db.sql<Row>(`SELECT DISTINCT owner ${FROM} AND ${PATH} = ?`).all(path);
  return rows.map(({ owner }) => owner);
}

/** The entities with an anchor that has ever been at, in or around one of the places, which are given from the root. */
export function ownersAt({ db }: Reader, places: readonly Place[], prefix: string): Set<string> {
  const select = `SELECT DISTINCT owner, ${PATH} AS path, ${SYMBOL} AS symbol ${FROM}`;
  const exact = new Set<string>();
  const folders = new Set<string>();
  for (const place of places.filter(({ table }) => !table)) {
    const path = fromRoot(prefix, place.path ?? '');
    for (const holder of [path, ...foldersAbove(path), '.']) exact.add(holder);
    if (!place.symbol) folders.add(path);
  }
  const inFolder = (folder: string): Row[] =>
    folder === '.' || folder === ''
      ? db.sql<Row>(`${select} AND ${PATH} IS NOT NULL`).all()
      : // The digit follows the slash in the order of characters.
        db.sql<Row>(`${select} AND ${PATH} >= ? AND ${PATH} < ?`).all(`${folder}/`, `${folder}0`);
  const onTables = `SELECT owner, json_extract(value, '$.table') AS "table", ${SYMBOL} AS symbol ${FROM} AND ${PATH} IS NULL`;
  const rows = [
    ...[...exact].flatMap((path) => db.sql<Row>(`${select} AND ${PATH} = ?`).all(path)),
    ...[...folders].flatMap(inFolder),
    ...(places.some(({ table }) => table) ? db.sql<Row>(onTables).all() : []),
  ];
  const firstOverlap = overlapFinder(places, prefix);
  return new Set(rows.filter((row) => firstOverlap(row) < places.length).map(({ owner }) => owner));
}
