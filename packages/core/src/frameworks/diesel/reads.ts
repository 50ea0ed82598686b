// Each mention of a table or a column that is no part of a write.

import type { FrameworkFile } from '../../model/framework-file.js';
import {
  argumentsOf,
  calledWith,
  isInTypeAlias,
  type Link,
  linksAfter,
  type Path,
  pathsIn,
  startOfChain,
  tokensOfLinks,
} from '../source-text/rust-code.js';
import { placeOf } from '../source-text/rust-items.js';
import type { Resolver } from '../source-text/rust-names.js';
import { is, type Token } from '../source-text/tokens.js';
import { joinKey, type Meaning, rowAt, type Table } from './schema.js';

export interface Reading {
  file: FrameworkFile;
  resolve: Resolver;
  meaningAt(path: Path): Meaning | undefined;
  /** The first tokens of the paths that a write has accounted for. */
  taken: Set<Token>;
}

const JOINS = /_join$/;

/** `find` filters by the primary key. */
export const keyRead = ({ key }: Table, links: readonly Link[]): string[] =>
  links.some(({ name }) => is(name, 'find')) ? key : [];

/** The start of the chain that joins this table. */
function joinerOf({ first }: Path): Path | undefined {
  const method = calledWith(first.parent);
  return method && JOINS.test(method.text) ? startOfChain(method) : undefined;
}

/** Whether the query that a table is in gives a count, or columns that are all written out. */
function isNarrow(reading: Reading, path: Path): boolean {
  const joiner = joinerOf(path);
  if (joiner) return isNarrow(reading, joiner);
  const links = linksAfter(path);
  if (is(calledWith(path.first.parent), 'exists') || links.some(({ name }) => is(name, 'count'))) return true;
  const selected = pathsIn(tokensOfLinks(links, /^select$/));
  const isPlain = (one: Path): boolean =>
    reading.meaningAt(one)?.kind === 'column' ||
    is(one.first, 'count_star') ||
    (argumentsOf(one)?.parts.length ?? 0) > 0;
  return selected.length > 0 && selected.every(isPlain);
}

/** A join without `on` goes by the key of a `joinable!`. */
function readJoinKeys({ file, meaningAt }: Reading, path: Path, table: Table): void {
  const joiner = joinerOf(path);
  const other = joiner && !linksAfter(path).some(({ name }) => is(name, 'on')) ? meaningAt(joiner)?.table : undefined;
  for (const [child, parent] of other
    ? ([
        [table, other],
        [other, table],
      ] as const)
    : []) {
    const key = joinKey(child, parent);
    if (key)
      file.query(placeOf(file, path.first), {
        on: { table: child.sqlName },
        access: 'read',
        reads: [key],
        isNarrow: true,
      });
  }
}

export function readMention(reading: Reading, path: Path): void {
  const { file, resolve, meaningAt, taken } = reading;
  if (taken.has(path.first)) return;
  const isQuery = path.segments.length > 1 && /^(belonging_to|table|query)$/.test(path.segments.at(-1) ?? '');
  const meaning = meaningAt(path);
  const table = meaning?.table ?? (isQuery && argumentsOf(path) ? rowAt(resolve, path)?.table : undefined);
  if (!table) return;
  const column = meaning?.column;
  file.query(placeOf(file, path.first), {
    on: { table: table.sqlName },
    access: 'read',
    onlyNames: isInTypeAlias(path.first),
    reads: column ? [column] : keyRead(table, linksAfter(path)),
    isNarrow: column !== undefined || (meaning?.kind !== 'whole' && isNarrow(reading, path)),
  });
  if (meaning?.kind === 'table') readJoinKeys(reading, path, table);
}
