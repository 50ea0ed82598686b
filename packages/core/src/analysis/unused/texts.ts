// The project's text, as a second witness beside the graph: a name that stands nowhere else is not used by name.

import { isAsset } from '../../files/content.js';
import { lstatIfPresent, readProjectText } from '../../files/read.js';
import { isCode, languageOf } from '../../frameworks/registry.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';

export interface Line {
  path: string;
  line: number;
  text: string;
}

export interface Texts {
  paths: readonly string[];
  of(path: string): string;
  linesOf(path: string): string[];
  /** The files that have every word of a name. */
  filesWith(name: string): string[];
  /** The lines of a file that have the name as a whole word, comments aside. */
  linesWith(path: string, name: string): Line[];
}

const WORD = /[\p{L}\p{N}_]+/gu;
const MAX_BYTES = 16 * 1024 * 1024;
/** These name what once was, or what is somebody else's. */
const NO_WITNESS = /(^|\/)(CHANGE(LOG|S)|HISTORY)(\.(md|rst|txt))?$|[.-]lock(\.\w+)?$|(^|\/)go\.sum$/;

export function readTexts(root: string, paths: Iterable<string>): Texts {
  const texts = new Map<string, string>();
  const filesByWord = new Map<string, string[]>();
  for (const path of [...paths].sort()) {
    if (isAsset(path) || (NO_WITNESS.test(path) && !isCode(path))) continue;
    if ((lstatIfPresent(`${root}/${path}`)?.size ?? 0) > MAX_BYTES) continue;
    const text = readProjectText(root, path) ?? '';
    texts.set(path, text);
    for (const word of new Set(text.match(WORD))) pushTo(filesByWord, word, path);
  }
  const lines = new Map<string, string[]>();
  const of = (path: string): string => texts.get(path) ?? '';
  const linesOf = (path: string): string[] => getOrCreate(lines, path, () => of(path).split(/\r\n|\r|\n/));
  return {
    paths: [...texts.keys()],
    of,
    linesOf,
    filesWith(name) {
      const lists = (name.match(WORD) ?? []).map((word) => filesByWord.get(word) ?? []);
      const [rarest = [], ...others] = lists.sort((a, b) => a.length - b.length);
      return others.length === 0 ? rarest : rarest.filter((path) => of(path).includes(name));
    },
    linesWith(path, name) {
      const whole = new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegExp(name)}(?![\\p{L}\\p{N}_])`, 'u');
      const comment = languageOf(path)?.usage?.comment;
      const found: Line[] = [];
      linesOf(path).forEach((text, at) => {
        // Code may follow the end of a comment.
        if (text.includes(name) && whole.test(text) && (!comment?.test(text) || /\*\/\s*\S/.test(text)))
          found.push({ path, line: at + 1, text });
      });
      return found;
    },
  };
}
