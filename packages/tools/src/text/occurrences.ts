// Lines that spell a name, under their files.
import type { Occurrence } from '@cograph/core';
import { isCatalog, plural } from '@cograph/core/internal';
import { type Group, grouped, some } from './data.js';
import { clean, type Digest, type List, list, page, type TextOptions } from './page.js';

const MAX_SOURCE = 140;
const MAX_LINES_NAMED = 12;
/** Up to this many, each line shows its source. Of more, each file's first does. */
const FEW_LINES = 25;

export const sourceText = (source = ''): string =>
  source && `  | ${clean(source.length > MAX_SOURCE ? `${source.slice(0, MAX_SOURCE)}…` : source)}`;

const lineText = ({ path, line, source }: Occurrence, previous?: Occurrence): string =>
  `  ${path === previous?.path ? '  ' : clean(path)}:${line}${sourceText(source)}`;

const extensionOf = (path: string): string => /\.\w+$/.exec(path)?.[0] ?? '';
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** The lines that may share a row: those of generated files, and those of a folder of translations. */
function rowKeyOf({ path, isGenerated }: Occurrence): string {
  if (isGenerated) return '\0generated';
  return isCatalog(path) ? `\0${folderOf(path)}${extensionOf(path)}` : path;
}

function rowOf(lines: Group<Occurrence>): string {
  const [{ path, source, isGenerated }] = lines;
  const paths = [...new Set(lines.map((line) => line.path))];
  if (isGenerated) return `  ${clean(`Generated: ${some(paths, MAX_LINES_NAMED)}`)}`;
  if (paths.length > 1) {
    const names = paths.map((one) => one.slice(folderOf(path).length, one.length - extensionOf(path).length));
    return `  ${clean(`${folderOf(path)}{${names.join(',')}}${extensionOf(path)}`)}${sourceText(source)}`;
  }
  const numbers = lines.map(({ line }) => line);
  return `  ${clean(path)}:${some(numbers, MAX_LINES_NAMED)}${sourceText(source)}`;
}

/** `mostFiles` is how many get a row when the lines are many. */
export function occurrenceList(name: string, title: string, found: readonly Occurrence[], mostFiles: number): List {
  const generatedLast = found.toSorted((a, b) => Number(a.isGenerated ?? false) - Number(b.isGenerated ?? false));
  const groups = grouped(generatedLast, rowKeyOf);
  const isFew = found.filter(({ isGenerated }) => !isGenerated).length <= FEW_LINES;
  const shown = isFew ? groups : groups.slice(0, mostFiles);
  const rows = shown.flatMap((lines) =>
    isFew && !lines[0].isGenerated
      ? lines.map((line, at) => ({ text: lineText(line, lines[at - 1]), items: 1 }))
      : { text: rowOf(lines), items: lines.length },
  );
  const left = new Set(groups.slice(shown.length).flatMap((lines) => lines.map(({ path }) => path)));
  const digest: Digest = { rows, rest: left.size > 0 ? `in ${plural(left.size, 'file')}` : undefined };
  return list({ name, title, items: groups.flat(), weight: 3, line: lineText, digest });
}

export function occurrencesText(
  text: string,
  occurrences: readonly Occurrence[],
  options: TextOptions & { ignoreCase?: boolean } = {},
): string {
  const files = new Set(occurrences.map(({ path }) => path)).size;
  const head = `${clean(text)}: ${options.ignoreCase ? 'in any case' : 'exactly so'} in ${plural(files, 'file')}, and in no other that is indexed.`;
  return page([head], [occurrenceList('lines', 'Lines', occurrences, files)], options);
}
