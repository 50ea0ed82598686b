// Lines that spell a name, under their files.
import type { Occurrence } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { grouped, some } from './data.js';
import { clean, type Digest, type List, list, page, type TextOptions } from './page.js';

const MAX_SOURCE = 140;
const MAX_LINES_NAMED = 12;
/** Up to this many, each line shows its source. Of more, each file's first does. */
const FEW_LINES = 25;

export const sourceText = (source = ''): string =>
  source && `  | ${clean(source.length > MAX_SOURCE ? `${source.slice(0, MAX_SOURCE)}…` : source)}`;

const lineText = ({ path, line, source }: Occurrence, previous?: Occurrence): string =>
  `  ${path === previous?.path ? '  ' : clean(path)}:${line}${sourceText(source)}`;

function byFile(occurrences: readonly Occurrence[], most: number): Digest {
  const files = grouped(occurrences, ({ path }) => path);
  const rows = files.slice(0, most).map((lines) => {
    const numbers = some(
      lines.map(({ line }) => line),
      MAX_LINES_NAMED,
    );
    return { text: `  ${clean(lines[0].path)}:${numbers}${sourceText(lines[0].source)}`, items: lines.length };
  });
  return { rows, rest: `in ${plural(files.length - rows.length, 'file')}` };
}

/** `mostFiles` is how many get a row when the lines are many. */
export function occurrenceList(name: string, title: string, found: readonly Occurrence[], mostFiles: number): List {
  const items = grouped(found, ({ path }) => path).flat();
  const digest = items.length > FEW_LINES ? byFile(items, mostFiles) : undefined;
  return list({ name, title, items, weight: 3, line: lineText, digest });
}

export function occurrencesText(text: string, occurrences: readonly Occurrence[], options: TextOptions = {}): string {
  const files = new Set(occurrences.map(({ path }) => path)).size;
  const head = `${clean(text)}: exactly so in ${plural(files, 'file')}, and in no other that is indexed.`;
  return page([head], [occurrenceList('lines', 'Lines', occurrences, files)], options);
}
