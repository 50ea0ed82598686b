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
import { sha256 } from '../../records/hash.js';
import { fromPortable, toPortable } from '../../records/record-check.js';
import type { StoredRecord } from '../../records/records.js';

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

/** What cannot be read is reported and passed over. */
export function readChanges(folder: string, name: string, onProblem: (message: string) => void): StoredRecord[] {
  try {
    return readChangeFile(join(folder, name), (problem) => onProblem(`${SYNC_FOLDER}/${name} ${problem}`));
  } catch (error) {
    onProblem(`${SYNC_FOLDER}/${name} was skipped: ${messageOf(error)}`);
    return [];
  }
}

export interface ChangeFile {
  name: string;
  bytes: number;
  /** Differs once the file has been written to. */
  stamp: string;
}

export function listChangeFiles(folder: string): ChangeFile[] {
  const kind = lstatSync(folder, { throwIfNoEntry: false });
  if (kind && !kind.isDirectory())
    throw new CographError('INVALID_INPUT', `${folder} must be a folder, not a file or a link.`);
  return (kind ? readdirSync(folder) : []).flatMap((name) => {
    const stats = name.endsWith('.jsonl') ? lstatSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    return stats ? { name, bytes: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` } : [];
  });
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
