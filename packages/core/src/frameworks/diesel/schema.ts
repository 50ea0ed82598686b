// The tables of `table!`, the paths that it declares for them, and the structs that stand for their rows.

import type { FrameworkFile } from '../../model/framework-file.js';
import { snakeCase } from '../source-text/names.js';
import { type Path, pathAt, pathsIn } from '../source-text/rust-code.js';
import {
  contentsOf,
  type Declared,
  type Item,
  membersIn,
  modulesIn,
  placeOf,
  says,
  settingOf,
  symbolsOfStruct,
} from '../source-text/rust-items.js';
import { itemOf, type Named, type Resolver } from '../source-text/rust-names.js';
import { beside, is, splitAt, type Token } from '../source-text/tokens.js';

export interface Table {
  /** Of its module. */
  name: Token;
  sqlName: string;
  key: string[];
  /** By their names in code. */
  columns: Map<string, { column: string; line: number }>;
  /** The module that declares it. */
  group: Token;
}

const DERIVES_ROWS = /^(Queryable|Selectable|Insertable|AsChangeset|Identifiable|QueryableByName|HasQuery)$/;

const sqlNameOf = (declared: Declared): string => settingOf(declared, 'sql_name')?.text ?? declared.name.text;

function readTable(group: Token, { parts }: Token): Table[] {
  const header = splitAt(parts, ';').at(-1) ?? [];
  const names = header.filter(({ kind }) => kind === 'name');
  const name = names.at(-1);
  if (!name) return [];
  const own = sqlNameOf({ name, attributes: header.filter((token) => is(token, '[')), rest: [] });
  const members = membersIn(header.at(-1));
  const columns = new Map(members.map((one) => [one.name.text, { column: sqlNameOf(one), line: one.name.line }]));
  const key = is(beside(name, 1), '(') ? membersIn(beside(name, 1)).map((one) => one.name.text) : ['id'];
  return [{ name, sqlName: names.length > 1 ? `${names[0]?.text}.${own}` : own, key, columns, group }];
}

const parsed = new WeakMap<Token, Table[]>();

function tablesIn(group: Token): Table[] {
  const tables =
    parsed.get(group) ??
    contentsOf(group).macros.flatMap(([name, body]) => (/^(table|view)$/.test(name) ? readTable(group, body) : []));
  parsed.set(group, tables);
  return tables;
}

/** `module` is `users` or `users::dsl`, which only lead on. `whole` is `users::all_columns`. */
export interface Meaning {
  table: Table;
  kind: 'module' | 'table' | 'whole' | 'column';
  column?: string;
}

export function meaningOf(named: Named | undefined): Meaning | undefined {
  const table = named && tablesIn(named.group).find(({ name }) => name.text === named.names[0]);
  if (!table) return undefined;
  const [own, ...rest] = named.names;
  const isInner = rest[0] === 'dsl' || rest[0] === 'columns';
  const name = rest[isInner ? 1 : 0];
  if (name === undefined) return { table, kind: 'module' };
  const column = table.columns.get(name)?.column;
  if (column) return { table, kind: 'column', column };
  if (name === (isInner ? own : 'table')) return { table, kind: 'table' };
  return !isInner && /^(all_columns|star)$/.test(name) ? { table, kind: 'whole' } : undefined;
}

/** The column of `child` that `joinable!` says refers to `parent`. */
export function joinKey(child: Table, parent: Table): string | undefined {
  const [, body] =
    contentsOf(child.group).macros.find(
      ([name, { parts }]) => name === 'joinable' && is(parts[0], child.name.text) && is(parts[2], parent.name.text),
    ) ?? [];
  return child.columns.get(body?.parts[3]?.parts[0]?.text ?? '')?.column;
}

export interface Row {
  table: Table;
  fields: { field: Declared; column: string }[];
}

function rowOfItem(resolve: Resolver, item: Item, path: string): Row | undefined {
  if (item.keyword !== 'struct' || !says(item, 'derive', DERIVES_ROWS)) return undefined;
  const given = settingOf(item, 'table_name');
  const segments = given?.kind === 'string' ? given.text.split('::') : pathAt(given)?.segments;
  const table = meaningOf(
    resolve({ first: item.name, segments: segments ?? [`${snakeCase(item.name.text)}s`] }, path),
  )?.table;
  if (!table) return undefined;
  const fields = membersIn(item.body).flatMap((field) => {
    const column = table.columns.get((settingOf(field, 'column_name') ?? field.name).text)?.column;
    return column && !says(field, 'diesel', /^(embed|select_expression)$/) ? [{ field, column }] : [];
  });
  return { table, fields };
}

/** For a path that begins with a struct's name, such as `User` or `User::belonging_to`. */
export function rowAt(resolve: Resolver, path: Path): Row | undefined {
  const named = path.segments.some((name) => /^([A-Z]|self$)/.test(name)) ? resolve(path) : undefined;
  const item = named && itemOf(named);
  return item && rowOfItem(resolve, item, named.path);
}

export const rowIn = (resolve: Resolver, type: readonly Token[]): Row | undefined =>
  pathsIn(type).flatMap((path) => rowAt(resolve, path) ?? [])[0];

export function readSchema(file: FrameworkFile, root: Token, resolve: Resolver): void {
  for (const group of modulesIn(root)) {
    for (const { name, sqlName, columns } of tablesIn(group)) {
      const fields = [...columns].map(([field, column]) => ({ name: field, ...column }));
      file.model(placeOf(file, name), { table: sqlName, aliases: [name.text], fields });
    }
    for (const item of contentsOf(group).items) {
      const row = rowOfItem(resolve, item, file.path);
      const symbols = row && symbolsOfStruct(file, item);
      if (!symbols) continue;
      const fields = row.fields.map(({ field, column }) => ({
        name: field.name.text,
        column,
        symbol: symbols.ofField(field),
        line: field.name.line,
      }));
      file.model(symbols.place, { table: row.table.sqlName, fields });
    }
  }
}
