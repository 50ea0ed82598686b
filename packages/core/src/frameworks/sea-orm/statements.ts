// The statements of sea-query, as migrations build them: `Table::alter()…`, `Index::create()…`, `Query::update()…`.

import type { ColumnUse, QueryAccess } from '../../model/schema.js';
import { snakeCase } from '../source-text/names.js';
import {
  argumentsOf,
  calledWith,
  type Link,
  linksAfter,
  type Path,
  pathsIn,
  tokensOfLinks,
} from '../source-text/rust-code.js';
import { type Declared, membersIn, placeOf, says, settingOf } from '../source-text/rust-items.js';
import { itemOf } from '../source-text/rust-names.js';
import { allTokens, is, splitAt, type Token } from '../source-text/tokens.js';
import { actionOf, columnOf } from './entities.js';
import { mentionAt, type Reading } from './values.js';

const ACCESSES: Record<string, QueryAccess> = {
  'Table::create': 'create',
  'Table::alter': 'alter',
  'Table::drop': 'alter',
  'Table::rename': 'alter',
  'Table::truncate': 'delete',
  'Index::create': 'alter',
  'ForeignKey::create': 'alter',
  'Query::select': 'read',
  'Query::insert': 'write',
  'Query::update': 'write',
  'Query::delete': 'delete',
};

/** A name for the database. That of a column has its table too, if the path says it. */
interface Identifier {
  token: Token;
  name: string;
  table?: string;
}

const givenName = (declared: Declared): string | undefined => settingOf(declared, 'iden')?.text;

function identifierAt(reading: Reading, path: Path): Identifier | undefined {
  const token = path.first;
  const { entity, part, member } = mentionAt(reading, path) ?? {};
  const column = entity && part === 'Column' ? columnOf(entity, member) : undefined;
  if (entity)
    return column
      ? { token, name: column, table: entity.table }
      : part === 'Entity' && !member
        ? { token, name: entity.table }
        : undefined;
  const named = /^[A-Z]/.test(path.segments.at(-1) ?? '') ? reading.resolve(path) : undefined;
  const item = named && itemOf(named);
  if (!item || !says(item, 'derive', /^(Derive)?Iden(Static)?$/)) return undefined;
  const variants = membersIn(item.body);
  const [own, variant] = ['Table', named.names[1]].map((wanted) => variants.find(({ name }) => name.text === wanted));
  const table = (own && givenName(own)) ?? givenName(item) ?? snakeCase(item.name.text);
  return !variant || variant === own
    ? { token, name: table }
    : { token, name: givenName(variant) ?? snakeCase(variant.name.text), table };
}

/** Strings count where they stand first in brackets, as in `Alias::new("users")` and `string("name")`. */
function identifiersIn(reading: Reading, tokens: readonly Token[]): Identifier[] {
  const strings = allTokens(tokens).filter(
    (token) => token.kind === 'string' && token.at === 0 && /^\w+$/.test(token.text),
  );
  const named = strings.filter(
    (token) => !/^(default|name|comment|custom|extra|eq|ne|value|val|cust)$/.test(calledWith(token.parent)?.text ?? ''),
  );
  const found = [
    ...pathsIn(tokens).flatMap((path) => identifierAt(reading, path) ?? []),
    ...named.map((token) => ({ token, name: token.text })),
  ];
  const order = allTokens(tokens);
  return found.sort((a, b) => order.indexOf(a.token) - order.indexOf(b.token));
}

/** The first name in the brackets of each of these methods. */
const firstIn = (reading: Reading, links: readonly Link[], methods: RegExp, at = 0): string[] =>
  links.flatMap(({ name, args }) =>
    methods.test(name.text) ? (identifiersIn(reading, args?.parts ?? [])[at]?.name ?? []) : [],
  );

function readForeignKey(reading: Reading, links: readonly Link[]): void {
  const [table] = firstIn(reading, links, /^from(_tbl)?$/);
  const [parent] = firstIn(reading, links, /^to(_tbl)?$/);
  const [column] = [...firstIn(reading, links, /^from$/, 1), ...firstIn(reading, links, /^from_col$/)];
  const onDelete = actionOf(tokensOfLinks(links, /^on_delete$/).at(-1)?.text);
  if (table && parent && onDelete) reading.file.cascade(table, { parent, onDelete, column });
}

function columnsOf(reading: Reading, statement: string, links: readonly Link[], table: string): ColumnUse {
  const own = (tokens: readonly Token[]): string[] =>
    identifiersIn(reading, tokens).flatMap((one) => (one.table === table ? one.name : []));
  if (statement === 'Index::create') return { constrains: firstIn(reading, links, /^col$/), isNarrow: true };
  if (statement === 'ForeignKey::create') return { constrains: own(tokensOfLinks(links, /^from/)), isNarrow: true };
  if (statement.startsWith('Table')) {
    const writes = [
      ...firstIn(reading, links, /^(col|(add|modify)_column\w*)$/),
      ...firstIn(reading, links, /^rename_column$/, 1),
    ];
    const drops = firstIn(reading, links, /^(drop|rename)_column$/);
    return {
      writes,
      drops,
      constrains: own(tokensOfLinks(links, /^(primary_key|index|(add_)?foreign_key)$/)),
      isNarrow: statement === 'Table::alter',
    };
  }
  const pairs = tokensOfLinks(links, /^values$/).flatMap(({ parts }) => parts.filter((part) => is(part, '(')));
  const set = [
    ...pairs.flatMap(({ parts }) => own(splitAt(parts, ',')[0] ?? [])),
    ...firstIn(reading, links, /^value$/),
  ];
  const writes =
    statement === 'Query::insert' ? own(tokensOfLinks(links, /^columns$/)) : statement === 'Query::update' ? set : [];
  return { writes, reads: own(tokensOfLinks(links, /./)).filter((name) => !writes.includes(name)) };
}

export function readStatement(reading: Reading, path: Path): void {
  const { file, taken } = reading;
  const statement = path.segments.slice(-2).join('::');
  const access = ACCESSES[statement];
  if (statement === 'TableForeignKey::new') readForeignKey(reading, linksAfter(path));
  if (!access || argumentsOf(path)?.parts.length !== 0 || reading.resolve(path)) return;
  const links = linksAfter(path);
  const [table] = firstIn(reading, links, /^(table|from(_table|_tbl|_as)?|into_table)$/);
  // A key or an index without a table is a part of the statement around it.
  const isPart = /^(primary_key|index|foreign_key)$/.test(calledWith(path.first.parent)?.text ?? '');
  if (statement === 'ForeignKey::create') readForeignKey(reading, links);
  if (isPart || (!table && access === 'read')) return;
  const place = placeOf(file, path.first);
  file.query(place, {
    on: { table: table ?? '' },
    access,
    ...(table ? columnsOf(reading, statement, links, table) : {}),
  });
  for (const joined of firstIn(reading, links, /join(_as)?$/))
    file.query(place, { on: { table: joined }, access: 'read' });
  for (const one of identifiersIn(reading, tokensOfLinks(links, /./)))
    if (one.table === table || access === 'create' || access === 'alter') taken.add(one.token);
}
