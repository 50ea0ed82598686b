// The statements and wrappers that linking finds in each file. Most files have neither, and get no row.

import { laneOf } from '../../link/join/lanes.js';
import type { Draft, Wrappers } from '../../link/wiring/drafts.js';
import type { Statement } from '../../model/wiring.js';
import { compareText, getOrCreate, pushTo } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import { parseStored } from './codec.js';

const NONE = '[]';

const wrappersText = (db: Database, fileId: number): string =>
  db.sql<{ text: string }>('SELECT wrappers AS text FROM wrappers WHERE file_id = ?').get(fileId)?.text ?? NONE;

export const wrappersOf = (db: Database, fileId: number): Wrappers => parseStored(wrappersText(db, fileId));

/** Returns what was there before, or nothing if that is no different. */
export function replaceWrappers(db: Database, fileId: number, wrappers: Wrappers): Wrappers | undefined {
  const [old, text] = [wrappersText(db, fileId), JSON.stringify(wrappers)];
  if (old === text) return undefined;
  db.sql('DELETE FROM wrappers WHERE file_id = ?').run(fileId);
  if (wrappers.length > 0) db.sql('INSERT INTO wrappers VALUES (?, ?)').run(fileId, text);
  return parseStored(old);
}

export interface DraftReader {
  of(wrapper: string): readonly Draft[];
  /** Call it when a file's wrappers have been replaced. */
  forget(path: string): void;
}

/** A wrapper's id starts with the path of its file, whose row is read when it is first needed. */
export function draftReader(wrappersAt: (path: string) => Wrappers): DraftReader {
  const byPath = new Map<string, Map<string, Draft[]>>();
  return {
    of(wrapper) {
      // A path may have this sign too.
      for (let at = wrapper.indexOf('#'); at >= 0; at = wrapper.indexOf('#', at + 1)) {
        const path = wrapper.slice(0, at);
        const drafts = getOrCreate(byPath, path, () => new Map(wrappersAt(path))).get(wrapper);
        if (drafts) return drafts;
      }
      return [];
    },
    forget: (path) => void byPath.delete(path),
  };
}

/** Returns the lanes that differ, each with what it had. */
export function replaceStatements(
  db: Database,
  fileId: number,
  statements: readonly Statement[],
): Map<number, Statement[]> {
  const select = db.sql<{ lane: number; text: string }>(
    'SELECT lane, statements AS text FROM statements WHERE file_id = ?',
  );
  const old = new Map(select.all(fileId).map(({ lane, text }) => [lane, text]));
  const byLane = new Map<number, Statement[]>([...old.keys()].map((lane) => [lane, []]));
  for (const statement of statements) pushTo(byLane, laneOf(statement), statement);
  const replaced = new Map<number, Statement[]>();
  for (const [lane, own] of byLane) {
    const text = JSON.stringify(own);
    if (text === old.get(lane)) continue;
    replaced.set(lane, parseStored(old.get(lane) ?? NONE));
    if (old.has(lane)) db.sql('DELETE FROM statements WHERE file_id = ? AND lane = ?').run(fileId, lane);
    if (own.length > 0) db.sql('INSERT INTO statements VALUES (?, ?, ?)').run(fileId, lane, text);
  }
  return replaced;
}

export function statementsOf(db: Database, fileId: number, lane: number): Statement[] {
  const select = db.sql<{ text: string }>('SELECT statements AS text FROM statements WHERE file_id = ? AND lane = ?');
  return parseStored(select.get(fileId, lane)?.text ?? NONE);
}

/** In the order of paths: those of one lane, or of all. */
export function allStatements(db: Database, lane?: number): [path: string, Statement[]][] {
  type Row = { path: string; lane: number; text: string };
  const select = 'SELECT path, lane, statements AS text FROM statements JOIN files ON id = file_id';
  const rows = lane === undefined ? db.sql<Row>(select).all() : db.sql<Row>(`${select} WHERE lane = ?`).all(lane);
  const byPath = new Map<string, Statement[]>();
  for (const { path, text } of rows.sort((a, b) => compareText(a.path, b.path) || a.lane - b.lane))
    byPath.set(path, (byPath.get(path) ?? []).concat(parseStored<Statement[]>(text)));
  return [...byPath];
}
