import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CographError, codeOf, messageOf } from './errors.js';

/** As many as Linux follows. The file system reports a longer chain, or a loop. */
const MOST_LINKS = 40;

/** Such a name stands for a stream that is already open, even when the shell has pointed that at a file. */
const OPEN_STREAM = /^\/(?:dev\/(?:stdout|stderr|fd\/\d+)|proc\/[^/]+\/fd\/\d+)$/;

/** A file may be writable and yet not replaceable: its folder is read-only, or it is mounted into a container. */
const NOT_REPLACEABLE = /^E(?:ACCES|PERM|BUSY|ROFS)$/;

/** Where a chain of links ends, even if nothing is there yet. */
function endOfLinks(path: string): string {
  let target = resolve(path);
  for (let links = 0; links < MOST_LINKS && !OPEN_STREAM.test(target); links++) {
    if (!fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) break;
    target = resolve(fs.realpathSync(dirname(target)), fs.readlinkSync(target));
  }
  return target;
}

function withFile(path: string, work: (file: number) => void): void {
  const file = fs.openSync(path, 'r+');
  try {
    work(file);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Has `fill` write a draft beside the target. The draft gets the target's name only once it is whole and on disk. */
export function replaceFile(target: string, fill: (draft: string) => void): void {
  const draft = join(dirname(target), `.cograph-${crypto.randomUUID()}.partial`);
  const old = fs.statSync(target, { throwIfNoEntry: false });
  try {
    fill(draft);
    withFile(draft, (file) => {
      if (old && process.getuid?.() === 0) fs.fchownSync(file, old.uid, old.gid);
      if (old) fs.fchmodSync(file, old.mode);
    });
    fs.renameSync(draft, target);
  } finally {
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/** Claims the room first, so that a full disk fails before any of the old text is lost. */
function overwrite(target: string, text: Content, oldSize: number): void {
  const bytes = Buffer.concat(Array.from(piecesOf(text), (piece) => Buffer.from(piece)));
  try {
    fs.appendFileSync(target, bytes.subarray(oldSize), { flush: true });
  } catch (error) {
    fs.truncateSync(target, oldSize);
    throw error;
  }
  withFile(target, (file) => {
    fs.writeFileSync(file, bytes);
    fs.ftruncateSync(file, bytes.length);
  });
}

/** A text, or a function that gives it in pieces, afresh each time that it is called. */
type Content = string | (() => Iterable<string>);

const piecesOf = (content: Content): Iterable<string> => (typeof content === 'string' ? [content] : content());

function pour(path: string, content: Content, flag: 'w' | 'a', mode?: number): void {
  const file = fs.openSync(path, flag, mode);
  try {
    for (const piece of piecesOf(content)) fs.writeFileSync(file, piece);
  } finally {
    fs.closeSync(file);
  }
}

function write(target: string, text: Content): void {
  const old = fs.statSync(target, { throwIfNoEntry: false });
  if (OPEN_STREAM.test(target) || (old && !old.isFile())) {
    pour(target, text, 'a');
    return;
  }
  // A rename would succeed over a file that its owner made read-only.
  if (old) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    replaceFile(target, (draft) => pour(draft, text, 'w', old?.mode));
  } catch (error) {
    if (!old || !NOT_REPLACEABLE.test(codeOf(error))) throw error;
    overwrite(target, text, old.size);
  }
}

/**
 * Writes a file whole or not at all, keeping its permissions and any link that leads to it. A pipe or a device is
 * simply written to.
 */
export function writeAtomically(path: string, text: Content): void {
  try {
    write(endOfLinks(path), text);
  } catch (cause) {
    if (!codeOf(cause) || cause instanceof CographError) throw cause;
    const message = `${path} could not be written, and was left as it was: ${messageOf(cause)}`;
    throw new CographError('STORAGE_FAILED', message, { cause });
  }
}
