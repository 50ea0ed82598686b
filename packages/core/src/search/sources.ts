// The text of indexed files, read from the working tree.
import { readProjectText } from '../files/read.js';
import type { FileEntry } from '../index/store/files.js';

/** A file's lines, or undefined when it is no longer as the index has it. */
export type Sources = (file: Pick<FileEntry, 'path' | 'hash'>) => string[] | undefined;

const MAX_KEPT_CHARACTERS = 4_000_000;

export function createSources(root: string, hashOf: (text: string) => string): Sources {
  const kept = new Map<string, string[]>();
  let size = 0;
  return ({ path, hash }) => {
    const known = kept.get(hash);
    if (known) return known;
    const text = readProjectText(root, path);
    if (text === undefined || hashOf(text) !== hash) return undefined;
    size += text.length;
    if (size > MAX_KEPT_CHARACTERS) {
      kept.clear();
      size = text.length;
    }
    const lines = text.split('\n');
    kept.set(hash, lines);
    return lines;
  };
}
