// Tables and their columns as text.

import type { AffectedTable, ColumnUsage, TableSite, TablesAnswer, TableUsage } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { chainText, gapList, grouped, lines, some } from './data.js';
import { labelOf } from './elsewhere.js';
import { clean, firstFew, type List, list, page, styleOf, type TextOptions } from './page.js';
import { incompleteMark } from './unknowns.js';

type Usage = Pick<TableUsage, 'name' | 'readers' | 'writers'>;

const isMigration = ({ migration }: TableSite): boolean => migration === true;
const rowReaders = ({ readers }: Usage): TableSite[] => readers.filter((site) => !isMigration(site));
const migrationsOf = ({ readers, writers }: Usage): TableSite[] =>
  [...readers, ...writers]
    .filter(isMigration)
    .sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? 1 : -1));
const rowWriters = ({ writers }: Usage): TableSite[] => writers.filter((site) => !isMigration(site));

function totals(table: Usage): string {
  const migrations = new Set(migrationsOf(table).map(({ path }) => path)).size;
  const parts = [plural(rowWriters(table).length, 'write'), plural(rowReaders(table).length, 'read')];
  return [...parts, ...(migrations > 0 ? [plural(migrations, 'migration')] : [])].join(', ');
}

/** A line for each table. */
export function allTablesText(answer: TablesAnswer, options: TextOptions = {}): string {
  const { tables, unknowns } = answer;
  const uses = (table: TableUsage): number => rowReaders(table).length + rowWriters(table).length;
  const byUse = tables.toSorted((a, b) => uses(b) - uses(a));
  const head = tables.length > 0 ? 'Name a table to see its readers and writers' : 'No database tables were found';
  const overview = lines('tables', 'Tables, most used first', byUse, 6, (table) => `${table.name}: ${totals(table)}`);
  return page([head + (incompleteMark(answer) || '.')], [overview, gapList(unknowns, options)], options);
}

const FEW_USERS = 3;

function columnText(column: ColumnUsage): string {
  const users = (verb: string, sites: readonly TableSite[]): string[] => {
    const names = new Set(sites.filter(({ isTest }) => !isTest).map(({ path, symbol }) => symbol || path));
    return names.size > 0 ? [`${verb} by ${some([...names], FEW_USERS)}`] : [];
  };
  const parts = [...users('written', rowWriters(column)), ...users('read', rowReaders(column))];
  return `${column.name}: ${parts.join('; ') || 'no query outside tests names it'}`;
}

/** The users in linked repositories follow the table's own. Their migrations are their own affair. */
function withElsewhere(table: TableUsage): TableUsage {
  const { elsewhere = [] } = table;
  const all = (pick: (usage: Omit<Usage, 'name'>) => TableSite[]): TableSite[] => [
    ...pick(table),
    ...elsewhere.flatMap((other) =>
      pick(other).flatMap((site) =>
        site.migration ? [] : { ...site, path: `${labelOf(other.repository, elsewhere)}/${site.path}` },
      ),
    ),
  ];
  return { ...table, readers: all(({ readers }) => readers), writers: all(({ writers }) => writers) };
}

/** Every function that touches the tables, or the column, that one name found. */
export function tableText(answer: TablesAnswer, options: TextOptions = {}): string {
  const { column, unknowns } = answer;
  const tables = answer.tables.map(withElsewhere);
  const ofTable = (name: string): string => (tables.length > 1 ? ` [${name}]` : '');
  const sites = (name: string, title: string, weight: number, pick: (table: TableUsage) => TableSite[]): List => {
    const all = tables.flatMap((table) => pick(table).map((site) => ({ ...site, table: table.name })));
    const groups = grouped(all, ({ table, path, symbol }) => `${table} ${path}#${symbol}`);
    return lines(name, title, groups, weight, (group) => {
      const [{ table, path, symbol, isTest }] = group;
      const marks = [
        isTest && 'test',
        ...(['cascade', 'possible'] as const).filter((mark) => group.every((site) => site[mark])),
      ].filter(Boolean);
      const at = some(
        group.map(({ line }) => line),
        6,
      );
      return `${path}:${at}${symbol && `  ${symbol}`}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}${ofTable(table)}`;
    });
  };
  const head = tables.slice(0, 10).map((table, at) => {
    const title = column === undefined ? `Table ${table.name}` : `Column ${table.name}.${column}`;
    return `${styleOf(options).bold(clean(title))}: ${totals(table)}${at === 0 ? incompleteMark(answer) : ''}`;
  });
  const sharers = new Set(tables.flatMap(({ elsewhere = [] }) => elsewhere.map(({ repository }) => repository)));
  if (sharers.size > 0)
    head.push(clean(`This counts the linked repositories that share the database: ${[...sharers].join(', ')}`));
  if (column !== undefined)
    head.push('These queries name it. Its blast radius also has the code that takes it from a row.');
  const showsMigrations = options.all || options.only === 'migrations';
  const [last] = tables.flatMap(migrationsOf);
  const how = options.reader === 'person' ? '--all lists them' : 'only="migrations" lists them';
  if (last && !showsMigrations) head.push(styleOf(options).dim(clean(`The last migration is ${last.path}; ${how}.`)));
  const columns = tables.flatMap(({ name, columns: own }) => own.map((one) => columnText(one) + ofTable(name)));
  const lists = [
    sites('definitions', 'Defined by', 1, ({ definitions }) => definitions),
    sites('writers', 'Writers', 5, rowWriters),
    sites('readers', 'Readers', 4, rowReaders),
    column === undefined
      ? lines('columns', 'Columns; name one as table.column for all its users', columns, 4, (text) => text)
      : sites('constraints', 'Indexes and constraints', 1, (table) =>
          table.columns.flatMap(({ constraints }) => constraints),
        ),
    sites('migrations', 'Migrations, last first', 1, (table) => (showsMigrations ? migrationsOf(table) : [])),
    gapList(unknowns, options),
  ];
  return page(head, lists, options);
}

/** The table, or only the columns of it that change. */
export function partAtStake(table: AffectedTable): Usage {
  const { name, columns } = table;
  if (columns.length === 0) return table;
  return {
    name: some(
      columns.map((column) => `${name}.${column.name}`),
      5,
    ),
    readers: columns.flatMap(({ readers }) => readers),
    writers: columns.flatMap(({ writers }) => writers),
  };
}

/** Past this many tables, each gets one line without the places. */
const MAX_DETAILED_TABLES = 3;
const MAX_NAMED_TABLES = 12;

function affectedTableText(table: AffectedTable, detailed: boolean): string {
  const { relation, chain, confidence, columns } = table;
  const part = partAtStake(table);
  const others = (verb: string, sites: readonly TableSite[]): string[] => {
    const files = grouped(
      sites.filter((site) => !site.own),
      ({ path }) => path,
    );
    const places = some(
      files.map(([{ path, line }]) => `${path}:${line}`),
      3,
    );
    return files.length > 0 ? [`${verb} in ${plural(files.length, 'file')}${detailed ? `: ${places}` : ''}`] : [];
  };
  const written =
    chain.length > 1 ? `: written through ${chainText(detailed ? chain : chain.slice(-1))}` : ': written here';
  const how = { is: '', defines: ': defined here', writes: written }[relation];
  const users = [
    ...others(relation === 'writes' ? 'also written' : 'written', rowWriters(part)),
    ...others('read', rowReaders(part)),
    ...others(
      'indexed or constrained',
      columns.flatMap(({ constraints }) => constraints),
    ),
  ];
  const head = `${part.name}${how}${confidence === 'possible' ? ' (possible)' : ''}`;
  const parts = [
    head,
    ...(users.length > 0 ? users : [columns.length > 0 ? 'no query names it' : 'no other use found']),
  ];
  return `  ${parts.map(clean).join(detailed ? '\n    ' : '; ')}`;
}

/** The tables in a blast radius. */
export function tableList(tables: readonly AffectedTable[]): List {
  const detailed = tables.length <= MAX_DETAILED_TABLES;
  const title = detailed ? 'Tables' : 'Tables; ask for one by name to see who uses it';
  const line = (table: AffectedTable): string => affectedTableText(table, detailed);
  const certain = tables.filter(({ confidence }) => confidence === 'exact');
  const possible = tables.filter(({ confidence }) => confidence === 'possible');
  const { rows } = firstFew(certain, certain.length, line);
  const names = some(
    possible.map(({ name }) => name),
    MAX_NAMED_TABLES,
  );
  if (possible.length > 0) rows.push({ text: `  possible: ${clean(names)}`, items: possible.length });
  const digest = detailed ? undefined : { rows };
  return list({ name: 'tables', title, items: [...certain, ...possible], weight: 2.5, line, digest });
}
