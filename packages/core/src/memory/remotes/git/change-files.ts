// A change file is JSON Lines: a header, then one record a line. Its name ends in a hash of its content, and it is
// never rewritten, so git has nothing to merge but the folder's listing.

import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../../files/decode.js';
import { isRecord } from '../../../support/collections.js';
import { CographError, messageOf } from '../../../support/errors.js';
import { invalid, MEMORY_LIMITS } from '../../checks.js';
import { isFromFuture } from '../../records/clock.js';
import { sha256 } from '../../records/hash.js';
import { fromPortable, toPortable } from '../../records/record-check.js';
import { idText, isLater, type StoredRecord } from '../../records/records.js';

export const SYNC_FOLDER = '.cograph-memory';

const HEADER = { format: 'cograph-memory-changes', version: 1 };
const RECORDS_PER_FILE = 20_000;

function readChangeFile(path: string, onProblem: (message: string) => void): StoredRecord[] {
  const stats = lstatSync(path);
  const text = stats.isFile() && stats.size <= MEMORY_LIMITS.importBytes ? decodeText(readFileSync(path)) : undefined;
  if (text === undefined) throw invalid('file', 'is not a text file of a size that can be read');
  const [first = '', ...lines] = text.split('\n');
  const header: unknown = JSON.parse(first);
  if (!isRecord(header) || header.format !== HEADER.format)
    throw invalid('line 1', 'is not the header of a change file');
  if (header.version !== HEADER.version) throw invalid('line 1', 'a newer cograph wrote this file. Upgrade to read it');
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [{ ...fromPortable(JSON.parse(line)), personal: 0 as const }] : [];
    } catch (error) {
      onProblem(`line ${index + 2} was skipped: ${messageOf(error)}`);
      return [];
    }
  });
}

/** The versions in the folder, by record id. */
export interface Changes {
  latest: Map<string, StoredRecord>;
  /** The latest that is not a tombstone. */
  lastLive: Map<string, StoredRecord>;
  /** The latest whose clock is not years ahead. */
  lastTimely: Map<string, StoredRecord>;
}

function addVersion({ latest, lastLive, lastTimely }: Changes, record: StoredRecord): void {
  const id = idText(record);
  const keepIfLater = (versions: Map<string, StoredRecord>): void => {
    const known = versions.get(id);
    if (!known || isLater(record, known)) versions.set(id, record);
  };
  keepIfLater(latest);
  if (record.value !== null) keepIfLater(lastLive);
  if (!isFromFuture(record)) keepIfLater(lastTimely);
}

/** What cannot be read is reported and passed over. */
export function readChanges(folder: string, onProblem: (message: string) => void): Changes {
  const changes: Changes = { latest: new Map(), lastLive: new Map(), lastTimely: new Map() };
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory())
    throw new CographError('INVALID_INPUT', `${folder} must be a folder, not a file or a link.`);
  for (const name of stats ? readdirSync(folder).filter((file) => file.endsWith('.jsonl')) : []) {
    try {
      const records = readChangeFile(join(folder, name), (problem) => onProblem(`${SYNC_FOLDER}/${name} ${problem}`));
      for (const record of records) addVersion(changes, record);
    } catch (error) {
      onProblem(`${SYNC_FOLDER}/${name} was skipped: ${messageOf(error)}`);
    }
  }
  return changes;
}

function writeChangeFile(folder: string, records: StoredRecord[]): string {
  const text = `${[HEADER, ...records.map(toPortable)].map((line) => JSON.stringify(line)).join('\n')}\n`;
  const name = `${new Date().toISOString().slice(0, 10)}-${sha256(text).slice(0, 16)}.jsonl`;
  const partial = join(folder, `${name}.${process.pid}.partial`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(partial, text, { flag: 'wx' });
    renameSync(partial, join(folder, name));
    return `${SYNC_FOLDER}/${name}`;
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw new CographError('STORAGE_FAILED', `A change file could not be written in ${folder}: ${messageOf(error)}.`);
  }
}

/** Returns the new files, from the repository's top. */
export function writeChanges(folder: string, records: StoredRecord[]): string[] {
  const files: string[] = [];
  for (let start = 0; start < records.length; start += RECORDS_PER_FILE) {
    files.push(writeChangeFile(folder, records.slice(start, start + RECORDS_PER_FILE)));
  }
  return files;
}
