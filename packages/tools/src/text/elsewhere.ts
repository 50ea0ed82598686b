// What an answer has in linked repositories. A path there starts with its repository's name.
import { basename } from 'node:path';
import type { Breakage, Elsewhere, Impact, MemoryItem } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { type Group, grouped, some } from './data.js';
import { clean, type List, list, styleOf, type TextOptions } from './page.js';

export type Crossing = Pick<Impact, 'elsewhere' | 'linked'>;

const MAX_ROWS = 12;
const MAX_LINES_NAMED = 6;

/** A repository's folder, with those above it as far as it takes to tell it from the others. */
export function labelOf(repository: string, others: readonly { repository: string }[] = []): string {
  const parts = repository.split(/[\\/]/);
  const endOf = (path: string, length: number): string => path.split(/[\\/]/).slice(-length).join('/');
  const isTelling = (length: number): boolean =>
    others.every(
      (other) => other.repository === repository || endOf(other.repository, length) !== endOf(repository, length),
    );
  return endOf(repository, parts.findIndex((_, at) => isTelling(at + 1)) + 1 || parts.length);
}

export const pathElsewhere = (
  { repository, path }: Pick<Elsewhere, 'repository' | 'path'>,
  { linked }: Pick<Crossing, 'linked'>,
): string => `${labelOf(repository, linked)}/${path}`;

/** The broken lines there, in the form of the root's own. */
export const brokenElsewhere = (answer: Crossing): Breakage[] =>
  answer.elsewhere.flatMap((place) =>
    place.broken
      ? { path: pathElsewhere(place, answer), line: place.line, symbol: place.symbol, reason: place.broken }
      : [],
  );

export const memoriesElsewhere = ({ linked }: Crossing): { from: string; memory: MemoryItem }[] =>
  linked.flatMap(({ repository, memories }) =>
    memories.map((memory) => ({ from: labelOf(repository, linked), memory })),
  );

export const versionLines = ({ linked }: Crossing): string[] =>
  linked.flatMap(({ notices }) => notices.map((notice) => clean(`${notice}. This answer is about the checkout.`)));

export function marksOf({ isTest, typeOnly, confidence, depth }: Elsewhere): string[] {
  return [
    depth > 1 && `depth ${depth}`,
    isTest && 'test',
    typeOnly && 'types only',
    confidence === 'possible' && 'possible',
  ].filter((mark) => mark !== false);
}

/** `detailOf` says what follows a place, in place of its phrase. */
export function elsewhereList(answer: Crossing, options: TextOptions, detailOf?: (place: Elsewhere) => string): List {
  const { dim } = styleOf(options);
  const { linked } = answer;
  const places = answer.elsewhere.filter(({ broken }) => !broken);
  const describe = (place: Elsewhere): string => detailOf?.(place) || `  ${dim(clean(place.via))}`;
  const row = (alike: Group<Elsewhere>): string => {
    const [first] = alike;
    const marks = marksOf(first);
    const lines = some(
      alike.map(({ line }) => line),
      MAX_LINES_NAMED,
    );
    const symbols = some([...new Set(alike.flatMap(({ symbol }) => symbol || []))], 2);
    const place = clean(`${pathElsewhere(first, answer)}:${lines}${symbols && `  ${symbols}`}`);
    return `  ${place}${marks.length > 0 ? ` [${marks.join(', ')}]` : ''}${describe(first)}`;
  };
  // Those that fold into one row stand together, so that the offset of the rest is true.
  const groups = grouped(places, (place) => `${pathElsewhere(place, answer)} ${marksOf(place)} ${describe(place)}`);
  const where = linked.map(({ repository, files }) => {
    const label = labelOf(repository, linked);
    return `${plural(files, 'file')} in ${label === basename(repository) ? repository : `${label} (${repository})`}`;
  });
  return list<Elsewhere>({
    name: 'elsewhere',
    title: 'In linked repositories',
    note: clean(where.join('; ')),
    items: groups.flat(),
    weight: 5,
    empty:
      linked.length > 0 && answer.elsewhere.length === 0
        ? clean(`Beyond the depth limit: ${where.join('; ')}.`)
        : undefined,
    line: (place) => row([place]),
    digest: { rows: groups.slice(0, MAX_ROWS).map((alike) => ({ text: row(alike), items: alike.length })) },
  });
}
