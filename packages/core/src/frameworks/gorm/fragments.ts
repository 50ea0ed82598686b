// The columns and tables that the pieces of a query name, in SQL or as keys.

import { DECLARED_TYPE } from '../../languages/go/declared-type.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { nameOf } from '../axum/chains.js';

const NAME = String.raw`[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)?`;
const KEYWORD = 'on|using|where|join|left|right|inner|outer|cross|full|group|order|limit|union|having';
const SOURCE = String.raw`(${NAME})(?![\w.(\0])(?:\s+(?:as\s+)?(?!(?:${KEYWORD})\b)(\w+))?`;
/** In `EXTRACT(year FROM at)` and `IS DISTINCT FROM`, what follows is no table. */
const JOINED = new RegExp(
  String.raw`(?:\bjoin|(?<=\bselect\b[^]*)(?<!(?:extract\s*\(\s*\w+|distinct)\s+)\bfrom)\s+${SOURCE}`,
  'gi',
);
const USED = new RegExp(String.raw`(?<![\w.@:\0]|\bas\s+)${NAME}(?![\w(\0])`, 'gi');

const bare = (sql: string): string => sql.replace(/'[^']*'/g, "''").replace(/["`]/g, '');

/** For the argument of `Table`: `users`, `users u` or `users AS u`. */
export function sourceIn(sql: string): { table: string; alias?: string } | undefined {
  const [, table, alias] = new RegExp(`^\\s*${SOURCE}`, 'i').exec(bare(sql)) ?? [];
  return table ? { table, alias } : undefined;
}

export function joinedIn(sql: string): { table: string; alias?: string }[] {
  return [...bare(sql).matchAll(JOINED)].map(([, table = '', alias]) => ({ table, alias }));
}

/** The words that may be columns. Those of a subquery get its table in front. */
export function namesIn(sql: string): string[] {
  const inner: string[] = [];
  const words = (text: string): string[] => text.replace(JOINED, ' ').match(USED) ?? [];
  const outer = bare(sql).replace(/\(\s*select\b(?:[^()]|\([^()]*\))*\)/gi, (subquery) => {
    const [source] = joinedIn(subquery);
    inner.push(...words(subquery).map((name) => (name.includes('.') ? name : `${source?.table}.${name}`)));
    return ' ';
  });
  return [...words(outer), ...inner];
}

/** The keys of a map's or a struct's literal, or of those in a slice. */
export function keysOf(file: FrameworkFile, value: Traced | undefined): string[] {
  const items = file.items(value).flatMap(file.options);
  const entries = items.flatMap((item) => file.entries(item.kind === 'call' ? item.keywords : item));
  return entries.map(([key]) => key).filter((key) => key !== DECLARED_TYPE);
}

/** Each string that a value may be or list. The format stands for the result of `Sprintf`. */
export function stringsOf(file: FrameworkFile, value: Traced | undefined): string[] {
  return file.items(value).flatMap((item) => {
    const isFormatted = item.kind === 'call' && /^(Sprintf|Expr)$/.test(nameOf(item));
    return isFormatted ? file.texts(item.args[0]).map((text) => text.replace(/%\w/g, '\0')) : file.texts(item);
  });
}

/** The names in `clause.OnConflict{…}` and its like, under one key or all. */
export function namesInClause(file: FrameworkFile, value: Traced, depth = 0): string[] {
  const within = (parts: readonly Traced[]): string[] =>
    depth > 6 ? [] : parts.flatMap((part) => namesInClause(file, part, depth + 1));
  const named = (entries: [string, Traced][]): string[] =>
    within(entries.filter(([key]) => !/^(Value|Values|Vars|Table|Strength|Options)$/.test(key)).map(([, one]) => one));
  if (value.kind === 'text') return namesIn(value.value);
  if (value.kind === 'list') return within(value.parts);
  if (value.kind === 'object') return named(value.entries);
  if (value.kind !== 'call') return [];
  if (nameOf(value) === 'Assignments') return keysOf(file, value.args[0]);
  return [...within(value.args), ...named(file.entries(value.keywords))];
}

/** The SQL that a call such as `Where` or `Select` is given. */
export function sqlOf(file: FrameworkFile, link: TracedCall): string[] {
  const takesList = /^(Select|Distinct)$/.test(nameOf(link)) && !file.text(link.args[0])?.includes('?');
  return link.args.slice(0, takesList ? undefined : 1).flatMap((argument) => stringsOf(file, argument));
}
