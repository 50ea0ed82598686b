// `insert_into`, `update` and `delete`, with the columns that their chains set and filter by.

import { firstDefined } from '../../support/collections.js';
import {
  argumentsOf,
  bindingAt,
  headOf,
  type Link,
  linksAfter,
  type Path,
  pathAt,
  pathsIn,
  startOfChain,
  tokensOfLinks,
} from '../source-text/rust-code.js';
import { placeOf } from '../source-text/rust-items.js';
import { isFromCrate } from '../source-text/rust-names.js';
import { allTokens, beside, is, type Token } from '../source-text/tokens.js';
import { keyRead, type Reading } from './reads.js';
import { type Row, rowAt, rowIn, type Table } from './schema.js';

const WRITES = /^(insert_into|insert_or_ignore_into|replace_into|copy_from|update|uplete|delete)$/;
const MAX_VARIABLES = 6;

/** An expression, and the values of the variables that it starts from, in turn. */
function expanded(tokens: readonly Token[], depth = 0): Token[][] {
  const value = depth < MAX_VARIABLES ? bindingAt(headOf(tokens))?.value : undefined;
  return [[...tokens], ...(value ? expanded(value, depth + 1) : [])];
}

function rowOf({ resolve }: Reading, tokens: readonly Token[]): Row | undefined {
  return firstDefined(expanded(tokens), (run) => {
    const head = headOf(run);
    const loaded = head && linksAfter(head).find(({ name }) => /^(first|get_result)$/.test(name.text));
    const type =
      bindingAt(head)?.type ??
      run.slice(loaded ? run.indexOf(loaded.name) : run.length).filter(({ kind }) => kind !== 'group');
    return rowIn(resolve, type) ?? (head && rowAt(resolve, head));
  });
}

/** The columns of `(a.eq(1), b.eq(2))`, and whether it has nothing else. */
function assigned(reading: Reading, tokens: readonly Token[], depth = 0): { paths: Path[]; isAll: boolean } {
  const found = { paths: [] as Path[], isAll: depth < MAX_VARIABLES };
  for (const token of found.isAll ? tokens : []) {
    const before = beside(token, -1);
    if (token !== tokens[0] && !/^(,|&|!)$/.test(before?.text ?? '')) continue;
    if (/^(&|vec)$/.test(token.text)) continue;
    const path = pathAt(token);
    const inner =
      token.kind === 'group' ? token.parts : path && !reading.meaningAt(path) ? bindingAt(path)?.value : undefined;
    const nested = inner?.length ? assigned(reading, inner, depth + 1) : undefined;
    if (nested) found.paths.push(...nested.paths);
    else if (path && reading.meaningAt(path)?.column) found.paths.push(path);
    found.isAll &&= nested ? nested.isAll : found.paths.at(-1) === path && path !== undefined;
  }
  return found;
}

function write(reading: Reading, at: Token, verb: string, table: Table, target: Token[], links: Link[]): void {
  const { file, meaningAt, taken } = reading;
  const given = links.filter(({ name }) => /^(set|set_null|values|into_columns)$/.test(name.text));
  const values = given.map(({ args }) => assigned(reading, args?.parts ?? []));
  const set = values.flatMap(({ paths }) => paths).filter((path) => meaningAt(path)?.table === table);
  const rows = given
    .flatMap(({ args }) => rowOf(reading, args?.parts ?? []) ?? [])
    .filter((row) => row.table === table);
  const own = pathsIn([...target, ...tokensOfLinks(links, /./)]).filter((path) => meaningAt(path)?.table === table);
  const columnsOf = (paths: readonly Path[]): string[] => paths.flatMap((path) => meaningAt(path)?.column ?? []);
  const filters = own.filter(({ first }) => !set.some((path) => path.first === first));
  const head = headOf(target);
  const givesRows = links.some(({ name }) => /^(get_results?|load)$/.test(name.text));
  // A second mention of the table is a subquery, which is a read of its own.
  for (const { first } of [...set, ...own.filter((path, index) => index === 0 || meaningAt(path)?.column)])
    taken.add(first);
  file.query(placeOf(file, at), {
    on: { table: table.sqlName },
    access: verb === 'delete' ? 'delete' : 'write',
    writes: [...columnsOf(set), ...rows.flatMap(({ fields }) => fields.map(({ column }) => column))],
    reads: [...columnsOf(filters), ...keyRead(table, [...(head ? linksAfter(head) : []), ...links])],
    isNarrow: /^up/.test(verb) && values.length > 0 && values.every(({ isAll }) => isAll) && !givesRows,
  });
}

function readWrite(reading: Reading, at: Token, verb: string, args: Token, links: Link[], isCertain: boolean): void {
  const runs = expanded(args.parts);
  const named = firstDefined(runs, (run) => {
    const head = headOf(run);
    const meaning = head && reading.meaningAt(head);
    return meaning?.kind === 'table' ? { table: meaning.table, run } : undefined;
  });
  const table =
    named?.table ??
    (isCertain
      ? (rowOf(reading, args.parts) ?? rowOf(reading, tokensOfLinks(links, /^(set|values)$/)))?.table
      : undefined);
  if (table) write(reading, at, verb, table, named?.run ?? [], links);
  else if (isCertain && !reading.file.isTest) {
    const reason = 'writes a table through Diesel, and which one could not be told';
    reading.file.unknown({ code: 'unknown_model', line: at.line, reason, scope: 'tables' });
  }
}

export function readWrites(reading: Reading, root: Token, paths: readonly Path[]): void {
  for (const path of paths) {
    const [verb = '', args] = [path.segments.at(-1), argumentsOf(path)];
    if (!args || !WRITES.test(verb) || is(beside(path.first, -1), 'fn')) continue;
    const links = linksAfter(path);
    const isRun = links.some(({ name }) => /^(set|values|execute|get_results?)$/.test(name.text));
    const isCertain = isFromCrate(path, /^diesel/) && (isRun || path.segments.length > 1);
    if (isCertain || !reading.resolve(path)) readWrite(reading, path.first, verb, args, links, isCertain);
  }
  // These two are methods of the values.
  for (const token of allTokens(root.parts)) {
    if (!/^(insert_into|save_changes)$/.test(token.text) || !is(beside(token, -1), '.')) continue;
    const start = startOfChain(token);
    const links = start ? linksAfter(start) : [];
    const args = is(token, 'insert_into') ? beside(token, 1) : undefined;
    const row = start && !args ? rowOf(reading, token.parent?.parts.slice(start.first.at) ?? []) : undefined;
    if (row) write(reading, token, 'update', row.table, [], []);
    else
      readWrite(
        reading,
        token,
        'insert_into',
        args ?? token,
        links.filter(({ name }) => name.at > token.at),
        true,
      );
  }
}
