// The lines that have a column's name, for the code that no type ties to it: a presenter, a form, a client's own model.

import { nameOf } from '../../files/paths.js';
import { readProjectText } from '../../files/read.js';
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { plainSpelling } from '../../model/schema.js';
import { isMigrationPath } from '../../model/tables.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { isTemplate } from '../reach/files.js';

export interface Sought {
  /** The column's name and those of its fields. */
  names: string[];
  /** The names of its table and its models. */
  holders: string[];
  /** Those of the names that nothing else is likely to have. */
  distinctive: string[];
}

export const wordsOf = (name: string): string[] => name.split(/_+|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);

const anySpelling = (names: readonly string[]): string =>
  `(?:${names.map((name) => wordsOf(name).map(escapeRegExp).join('_?')).join('|')})`;

/** `title__contains` and `getTitle` have the name `title`, and `title_size` has not. */
const wholeName = (names: readonly string[]): string =>
  String.raw`(?<![a-z\d$]|[a-z\d]_)(?:get|set|is)?${anySpelling(names)}(?![a-z\d]|_[a-z\d])`;

const COMMENT = /^\s*(\/\/|\/?\*|#(?!\[)|<!--|--\s)/;

/**
 * A common name counts only on a value that is called after its table, as in `document.title`, or in a file that is.
 * `found` is given the first such line of each symbol.
 */
export function findSpellings<Item extends Sought>(
  snapshot: Snapshot,
  items: readonly Item[],
  found: (item: Item, file: number, node: number, line: number) => void,
): void {
  const patterns = items.map((item) => {
    const onHolder = String.raw`${anySpelling(item.holders)}\w{0,3}[?!]?(\.|__|->)${wholeName(item.names)}`;
    return {
      item,
      inOwnFile: new RegExp(wholeName(item.names), 'i'),
      elsewhere: new RegExp([onHolder, ...item.distinctive.map((name) => wholeName([name]))].join('|'), 'i'),
      holders: item.holders.map(plainSpelling),
    };
  });
  const anyName = new RegExp(anySpelling([...new Set(items.flatMap(({ names }) => names))]), 'i');
  for (const { id, path } of items.length > 0 ? snapshot.byId.values() : []) {
    if (isMigrationPath(path) || !(isCode(path) || isTemplate(snapshot, id))) continue;
    const text = readProjectText(snapshot.root, path) ?? '';
    if (!anyName.test(text)) continue;
    const lines = text.split('\n').map((line) => (anyName.test(line) && !COMMENT.test(line) ? line : ''));
    const symbols = snapshot.symbols.inFile(id).filter(({ isField }) => !isField);
    const fileName = plainSpelling(nameOf(path).replaceAll('-', ''));
    for (const { item, inOwnFile, elsewhere, holders } of patterns) {
      const pattern = holders.some((holder) => fileName.includes(holder)) ? inOwnFile : elsewhere;
      const seen = new Set<number>();
      for (const [at, line] of lines.entries()) {
        if (!line || !pattern.test(line)) continue;
        const node = symbols.findLast(({ startLine, endLine }) => startLine <= at + 1 && at < endLine)?.id ?? id;
        if (seen.size < seen.add(node).size) found(item, id, node, at + 1);
      }
    }
  }
}
