// Every line that spells a name or a phrase exactly. The text index says which files to read.
import type { Occurrence } from '../api/types/search.js';
import { lineExcerpt } from '../files/excerpt.js';
import { readProjectText } from '../files/read.js';
import type { Snapshot } from '../index/snapshot.js';
import type { FileEntry } from '../index/store/files.js';
import { compareText } from '../support/collections.js';
import { escapeRegExp } from '../support/reg-exp.js';
import { corpusOf, occurrencesOf } from './corpus.js';
import { termsOf } from './terms.js';

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const MAX_TERMS = 6;
/** Only the two conventional marks: a reader skips what is called generated, so a looser guess would hide real work. */
const GENERATED_MARK = /@generated\b|generated\b.*\bDO NOT EDIT/;
const HEADER_LENGTH = 1000;

/** The files that may have the text: those with its first terms. A text without words may be in any. */
export function filesThatMayHave(snapshot: Snapshot, text: string): FileEntry[] {
  const { files, fileIndexes } = corpusOf(snapshot);
  // An identifier's first term is the whole of it, and far rarer than its parts.
  const terms = (text.match(/[\p{L}\p{N}_]+/gu) ?? []).flatMap((word) => termsOf(word)[0] ?? []);
  const [first, ...others] = [...new Set(terms)]
    .slice(0, MAX_TERMS)
    .map((term) => new Set(occurrencesOf(snapshot, term).map((chunk) => fileIndexes[chunk] as number)));
  const holders = first ? [...first].filter((index) => others.every((set) => set.has(index))) : files.keys();
  return [...holders].flatMap((index) => files[index]?.entry ?? []).sort((a, b) => compareText(a.path, b.path));
}

/** The ends of words count: `total` is not found in `subtotal` or `total_price`. */
export function findOccurrences(
  snapshot: Snapshot,
  text: string,
  files: readonly FileEntry[],
  ignoreCase = false,
): Occurrence[] {
  const [before, after] = [text.at(0), text.at(-1)].map((end) => WORD_CHARACTER.test(end ?? ''));
  const { source: word } = WORD_CHARACTER;
  const pattern = `${before ? `(?<!${word})` : ''}${escapeRegExp(text)}${after ? `(?!${word})` : ''}`;
  const exact = new RegExp(pattern, ignoreCase ? 'iu' : 'u');
  return files.flatMap(({ path }) => {
    const whole = readProjectText(snapshot.root, path) ?? '';
    if (!ignoreCase && !whole.includes(text)) return [];
    const mark = GENERATED_MARK.test(whole.slice(0, HEADER_LENGTH)) && { isGenerated: true };
    return whole.split('\n').flatMap((line, at) => {
      const found = exact.exec(line)?.[0];
      return found ? { path, line: at + 1, source: lineExcerpt(line, found), ...mark } : [];
    });
  });
}
