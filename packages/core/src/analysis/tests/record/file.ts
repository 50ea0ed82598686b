// The record as a file: gzipped JSON, with paths from the root, so that it holds in any checkout.

import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { findCheckout } from '../../../files/checkout.js';
import { ifPresent, stampOf } from '../../../files/read.js';
import { isRecord } from '../../../support/collections.js';
import { CographError, codeOf, messageOf } from '../../../support/errors.js';
import { hash32 } from '../../../support/hash.js';
import { stateFolder } from '../../../support/state-folder.js';
import { replaceFile } from '../../../support/write-file.js';
import type { FileState } from './state.js';

/** One run of one test file. Functions are named `path#name`. */
export interface RecordedRun {
  at: string;
  entered: Set<string>;
  /** The files in which entering a function would have been noticed. Empty if some of its tests were skipped. */
  seen: Set<string>;
}

export interface StoredRecord {
  /** The one state of the project for which all the runs are true. */
  files: Map<string, FileState>;
  runs: Map<string, RecordedRun>;
  /** The functions whose result a test file may use without entering them. */
  cached: Set<string>;
}

/** Each list of numbers is of positions in `names`. */
interface Json {
  cographTestRecord: number;
  names: string[];
  files: [string, FileState][];
  runs: [test: string, at: string, entered: number[], seen: number[]][];
  cached: number[];
}

const VERSION = 1;
const MAX_BYTES = 500 * 1024 * 1024;

/** In the git folder that all worktrees share, where a clone cannot bring one along. */
export function recordPath(root: string): string {
  const chosen = process.env.COGRAPH_TEST_RECORD;
  if (chosen) return resolve(chosen);
  const checkout = findCheckout(root);
  if (!checkout) return join(stateFolder(), 'test-records', `${hash32(root)}.json.gz`);
  const folder = encodeURIComponent(relative(checkout.top, root).replaceAll(sep, '/'));
  return join(checkout.repository, 'cograph', `test-record${folder && `-${folder}`}.json.gz`);
}

/** Zero if there is no record. */
export function recordStamp(path: string): number {
  const stats = ifPresent(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? stampOf(stats) : 0;
}

function decode(bytes: Buffer): StoredRecord {
  const json: unknown = JSON.parse(gunzipSync(bytes, { maxOutputLength: MAX_BYTES }).toString());
  if (!isRecord(json) || json.cographTestRecord !== VERSION) throw new Error('it is in another format');
  const { names, files, runs, cached } = json as unknown as Json;
  const named = (positions: number[]): Set<string> => new Set(positions.map((position) => names[position] as string));
  return {
    files: new Map(files),
    runs: new Map(runs.map(([test, at, entered, seen]) => [test, { at, entered: named(entered), seen: named(seen) }])),
    cached: named(cached),
  };
}

/** A record that cannot be read is only a loss of precision, so it gives the reason and no error. */
export function readRecord(path: string): { record: StoredRecord } | { problem: string } {
  try {
    return { record: decode(readFileSync(path)) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function writeRecord(path: string, { files, runs, cached }: StoredRecord): void {
  const positions = new Map<string, number>();
  const numbered = (names: ReadonlySet<string>): number[] =>
    [...names].map((name) => positions.get(name) ?? positions.set(name, positions.size).size - 1).sort((a, b) => a - b);
  const listed: Json['runs'] = [...runs].map(([test, { at, entered, seen }]) => [
    test,
    at,
    numbered(entered),
    numbered(seen),
  ]);
  const json: Json = {
    cographTestRecord: VERSION,
    runs: listed,
    cached: numbered(cached),
    names: [...positions.keys()],
    files: [...files],
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, (draft) => writeFileSync(draft, gzipSync(JSON.stringify(json))));
  } catch (cause) {
    if (!codeOf(cause)) throw cause;
    const message = `The record could not be written to ${path}: ${messageOf(cause)}. COGRAPH_TEST_RECORD names another file.`;
    throw new CographError('STORAGE_FAILED', message, { cause });
  }
}
