import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CographError } from '@cograph/core';
import { writeAtomically } from '@cograph/core/internal';

export { writeAtomically };

const BOM = '\uFEFF';

export interface TextFile {
  path: string;
  exists: boolean;
  /** Without its byte order mark. Empty if the file does not exist. */
  text: string;
  hasBom: boolean;
}

/** Reads a file that is somebody else's, so that it can be written back with nothing else changed. */
export function readTextFile(path: string): TextFile {
  if (!fs.existsSync(path)) return { path, exists: false, text: '', hasBom: false };
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new CographError('INVALID_CONFIG', 'it is not saved as UTF-8');
  const text = bytes.toString('utf8');
  const hasBom = text.startsWith(BOM);
  return { path, exists: true, text: hasBom ? text.slice(1) : text, hasBom };
}

export const lineEndingOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** The file that a path leads to, even where a link's target does not exist yet. */
export function throughLinks(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(dirname(path), fs.readlinkSync(path)) : path;
}

export function rewrite(file: TextFile, text: string): void {
  writeAtomically(file.path, file.hasBom ? BOM + text : text);
}

/** Of several processes that try at once, exactly one gets true. */
export function createIfAbsent(path: string, text = ''): boolean {
  try {
    fs.writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    return false;
  }
}
