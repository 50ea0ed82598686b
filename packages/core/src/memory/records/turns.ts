// How a long write shares the database: it is cut into short transactions, and between two it stands back for long
// enough that any writer who is waiting gets in.
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, throwIfAborted } from '../../support/errors.js';
import type { Database } from '../../support/sqlite.js';
import type { Reader } from './records.js';
import { dropBookmark, lastPosition, readBookmark, writeBookmark } from './tracking.js';

/** Work of up to this many items is never cut. */
export const FIRST_SLICE = 1000;
const LEAST_SLICE = 250;
const SLICE_MS = 300;
export const PAUSE_MS = 20;

/** How long a statement waits for a lock, as `openDatabase` sets it. */
const PATIENCE_MS = 30_000;
/** Left to itself SQLite soon tries only ten times a second, and would miss most pauses. */
const ATTEMPT_MS = 8;

/** Runs `work` in a write transaction, once the lock is free. */
export function writeInTurn<T>(db: Database, work: () => T, patienceMs: number = PATIENCE_MS): T {
  if (db.inTransaction) return work();
  const deadline = performance.now() + patienceMs;
  db.exec(`PRAGMA busy_timeout = ${ATTEMPT_MS}`);
  try {
    while (!db.inTransaction) {
      try {
        db.exec('BEGIN IMMEDIATE');
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > deadline) throw error;
      }
    }
  } finally {
    db.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}`);
  }
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}

/** The pause between two slices, for work that cannot await. */
export function standBack(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
}

/** Hands `work` as many items at a time as it gets through in a moment. */
export async function inSlices<T>(
  items: Iterable<T>,
  work: (slice: T[], isLast: boolean) => void | Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  let size = FIRST_SLICE;
  let slice: T[] = [];
  for (const item of items) {
    if (slice.length >= size) {
      const began = performance.now();
      await work(slice, false);
      size = Math.max(LEAST_SLICE, size * Math.min(2, SLICE_MS / (performance.now() - began)));
      slice = [];
      await sleep(PAUSE_MS);
      throwIfAborted(signal);
    }
    slice.push(item);
  }
  await work(slice, true);
}

const LONG_WRITE = 'long write';
/** One that has not been heard of for this long was killed. */
const SILENCE_MS = 10_000;

/**
 * Where in the log a long write began, if one is going on. It anchors and checks what it brings once it has finished,
 * so an answer about code does not stop to do that.
 */
export function longWriteSince(reader: Reader): number | undefined {
  const mark = readBookmark<{ since: number; heard: number }>(reader, LONG_WRITE);
  return mark && Math.abs(Date.now() - mark.heard) < SILENCE_MS ? mark.since : undefined;
}

/** Call it first in each slice. */
export function announceLongWrite(reader: Reader): void {
  writeBookmark(reader, LONG_WRITE, { since: longWriteSince(reader) ?? lastPosition(reader), heard: Date.now() });
}

export const endLongWrite = (reader: Reader): void => dropBookmark(reader, LONG_WRITE);
