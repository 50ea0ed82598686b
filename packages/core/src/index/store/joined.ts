// The edges that joining gives, by file and lane, and what tells when a part has to be joined again.

import { randomUUID } from 'node:crypto';
import type { LinkedEdge } from '../../model/edges.js';
import type { Database } from '../../support/sqlite.js';
import { STRIDE } from '../graph/edge-table.js';
import { bytesOf, numbersOf } from './codec.js';
import { concatenated, fileIdOf, joinedEdgesOf, packEdges, type Writer, writeEdges } from './write.js';

function storedLane(db: Database, fileId: number, lane: number): Int32Array {
  const select = db.sql<{ edges: Uint8Array }>('SELECT edges FROM joined_edges WHERE file_id = ? AND lane = ?');
  return numbersOf(select.get(fileId, lane)?.edges ?? new Uint8Array());
}

function replaceLane(writer: Writer, fileId: number, lane: number, edges: Int32Array): void {
  const { db } = writer;
  const old = storedLane(db, fileId, lane);
  if (old.length === edges.length && old.every((value, at) => value === edges[at])) return;
  const stored = db.sql<{ edges: Uint8Array }>('SELECT edges FROM links WHERE file_id = ?').get(fileId);
  if (!stored) return;
  const row = numbersOf(stored.edges);
  const own = row.subarray(0, row.length - joinedEdgesOf(db, fileId).length);
  db.sql('DELETE FROM joined_edges WHERE file_id = ? AND lane = ?').run(fileId, lane);
  if (edges.length > 0) db.sql('INSERT INTO joined_edges VALUES (?, ?, ?)').run(fileId, lane, bytesOf(edges));
  writeEdges(writer, fileId, concatenated(own, joinedEdgesOf(db, fileId)));
}

export function writeLane(writer: Writer, path: string, lane: number, edges: readonly LinkedEdge[]): void {
  const id = fileIdOf(writer, path);
  const leadsSomewhere = ({ to }: LinkedEdge): boolean => !('path' in to) || fileIdOf(writer, to.path) !== undefined;
  if (id !== undefined)
    replaceLane(writer, id, lane, new Int32Array(packEdges(writer, id, edges.filter(leadsSomewhere))));
}

export function moveLane(writer: Writer, fileId: number, lane: number, lines: ReadonlyMap<number, number>): void {
  const moved = (value: number, at: number): number =>
    at % STRIDE === STRIDE - 1 ? (lines.get(value) ?? value) : value;
  replaceLane(writer, fileId, lane, storedLane(writer.db, fileId, lane).map(moved));
}

export const pathsInLane = (db: Database, lane: number): string[] =>
  db
    .sql<{ path: string }>('SELECT path FROM joined_edges JOIN files ON id = file_id WHERE lane = ?')
    .all(lane)
    .map(({ path }) => path);

/** Whether the edges of a part start at, or lead to, any of these `nameKey`s. */
export function namesAny(db: Database, part: number, keys: Iterable<number>): boolean {
  const select = db.sql(
    'SELECT 1 FROM json_each(?) CROSS JOIN joined_names AS named ON part = ? AND named.key = value',
  );
  return select.get(JSON.stringify([...keys]), part) !== undefined;
}

export function addNames(db: Database, part: number, keys: Iterable<number>): void {
  db.sql('INSERT OR IGNORE INTO joined_names SELECT ?, value FROM json_each(?)').run(part, JSON.stringify([...keys]));
}

/** Tells one joining of a whole part from any other, by whichever process, and from one that was rolled back. */
export const tokenOf = (db: Database, part: number): string | undefined =>
  db.sql<{ token: string }>('SELECT token FROM joins WHERE part = ?').get(part)?.token;

export function startPart(db: Database, part: number): void {
  db.sql('DELETE FROM joined_names WHERE part = ?').run(part);
  db.sql('DELETE FROM joins WHERE part = ?').run(part);
  db.sql('INSERT INTO joins VALUES (?, ?)').run(part, randomUUID());
}
