// The lines that have a column's name, for the code that no type ties to it: a presenter, a form, a client's own model.

import { readProjectText } from '../../files/read.js';
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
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

/** A comment or an import. What an import brings in is used on another line, or is a namesake such as the class `Tag`. */
const NO_USE = /^\s*(\/\/|\/?\*|#(?!\[)|<!--|--\s|(from \S+ )?import\s)/;

/** A name that no more than this share of the files has is seldom a coincidence in a file that also names the table. */
const UNCOMMON_SHARE = 0.05;
const FEW_FILES = 10;

interface Candidate {
  id: number;
  path: string;
  text: string;
  /** Empty where a line has none of the names. */
  lines: string[];
}

function candidatesFor(snapshot: Snapshot, names: readonly string[]): { candidates: Candidate[]; total: number } {
  const anyName = new RegExp(anySpelling([...new Set(names)]), 'i');
  const files = [...snapshot.byId.values()].filter(
    ({ id, path }) => !isMigrationPath(path) && (isCode(path) || isTemplate(snapshot, id)),
  );
  const candidates = files.flatMap(({ id, path }): Candidate[] => {
    const text = readProjectText(snapshot.root, path) ?? '';
    if (!anyName.test(text)) return [];
    return [
      {
        id,
        path,
        text,
        lines: text.split('\n').map((line) => (anyName.test(line) && !NO_USE.test(line) ? line : '')),
      },
    ];
  });
  return { candidates, total: files.length };
}

/**
 * The more common a name is, the more else must speak for a line: nothing, the table's name in the file, or else that name
 * in the file's path or on the value, as in `document.title`. `found` is given the first such line of each symbol.
 */
export function findSpellings<Item extends Sought>(
  snapshot: Snapshot,
  items: readonly Item[],
  found: (item: Item, node: number, line: number) => void,
): void {
  if (items.length === 0) return;
  const { candidates, total } = candidatesFor(
    snapshot,
    items.flatMap(({ names }) => names),
  );
  for (const item of items) {
    const anywhere = new RegExp(wholeName(item.names), 'i');
    const holder = new RegExp(anySpelling(item.holders), 'i');
    const onHolder = String.raw`${holder.source}\w{0,3}[?!]?(\.|__|->)${anywhere.source}`;
    const elsewhere = new RegExp([onHolder, ...item.distinctive.map((name) => wholeName([name]))].join('|'), 'i');
    const files = candidates.filter(({ lines }) => lines.some((line) => line && anywhere.test(line)));
    const isUncommon = files.length <= Math.max(FEW_FILES, total * UNCOMMON_SHARE);
    for (const { id, path, text, lines } of files) {
      const pattern =
        holder.test(path.replaceAll('-', '_')) || (isUncommon && holder.test(text)) ? anywhere : elsewhere;
      const symbols = snapshot.symbols.inFile(id).filter(({ isField }) => !isField);
      const seen = new Set<number>();
      for (const [at, line] of lines.entries()) {
        if (!line || !pattern.test(line)) continue;
        const node = symbols.findLast(({ startLine, endLine }) => startLine <= at + 1 && at < endLine)?.id ?? id;
        if (seen.size < seen.add(node).size) found(item, node, at + 1);
      }
    }
  }
}
