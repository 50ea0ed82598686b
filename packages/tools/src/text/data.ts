// Tables and side effects as text.
import type { AffectedTable, SideEffect, SideEffects, TableSite, TablesAnswer, TableUsage } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { clean, type List, list, page, styleOf, type TextOptions } from './page.js';
import { incompleteMark } from './unknowns.js';

type Group<Item> = [Item, ...Item[]];

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

function some(items: readonly (string | number)[], limit: number): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

function lines<Item>(
  name: string,
  title: string,
  items: readonly Item[],
  weight: number,
  text: (item: Item) => string,
): List {
  return list({ name, title, items, weight, line: (item) => `  ${clean(text(item))}` });
}

/** One line for each reason and each text match, unless this list alone is asked for. */
function gapList(gaps: TablesAnswer['unknowns'], { only, all }: TextOptions): List {
  const groups = grouped(gaps, ({ path, line, code, reason }) =>
    only || all || code === 'text_match' ? `${path}:${line} ${reason}` : reason,
  );
  return lines('unknowns', 'Unknowns: this may be incomplete', groups, 3, ([{ path, line, reason }, ...others]) => {
    return `${path}:${line} ${reason}${others.length > 0 ? ` (and ${others.length} more like it)` : ''}`;
  });
}

const isMigration = ({ migration }: TableSite): boolean => migration === true;
const rowReaders = ({ readers }: TableUsage): TableSite[] => readers.filter((site) => !isMigration(site));
const migrationsOf = ({ readers, writers }: TableUsage): TableSite[] =>
  [...readers, ...writers]
    .filter(isMigration)
    .sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? 1 : -1));
const rowWriters = ({ writers }: TableUsage): TableSite[] => writers.filter((site) => !isMigration(site));

function totals(table: TableUsage): string {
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

/** Every function that touches the tables that one name found. */
export function tableText(answer: TablesAnswer, options: TextOptions = {}): string {
  const { tables, unknowns } = answer;
  const sites = (name: string, title: string, weight: number, pick: (table: TableUsage) => TableSite[]): List => {
    const all = tables.flatMap((table) => pick(table).map((site) => ({ ...site, table: table.name })));
    return lines(
      name,
      title,
      grouped(all, ({ table, path, symbol }) => `${table} ${path}#${symbol}`),
      weight,
      (group) => {
        const [{ table, path, symbol, isTest }] = group;
        const at = some(
          group.map(({ line }) => line),
          6,
        );
        return `${path}:${at}${symbol && `  ${symbol}`}${isTest ? ' (test)' : ''}${tables.length > 1 ? ` [${table}]` : ''}`;
      },
    );
  };
  const head = tables
    .slice(0, 10)
    .map(
      (table, at) =>
        `${styleOf(options).bold(clean(`Table ${table.name}`))}: ${totals(table)}${at === 0 ? incompleteMark(answer) : ''}`,
    );
  const lists = [
    sites('definitions', 'Defined by', 1, ({ definitions }) => definitions),
    sites('writers', 'Writers', 5, rowWriters),
    sites('readers', 'Readers', 4, rowReaders),
    sites('migrations', 'Migrations, last first', 1, migrationsOf),
    gapList(unknowns, options),
  ];
  return page(head, lists, options);
}

/** A chain's links by their symbols, with the middle of a long one left out. */
function chainText(chain: readonly string[]): string {
  const names = chain.map((link) => link.slice(link.indexOf('#') + 1));
  return (names.length > 6 ? [...names.slice(0, 3), '…', ...names.slice(-2)] : names).join(' > ');
}

/** Past this many tables, each gets one line without the places. */
const MAX_DETAILED_TABLES = 3;

function affectedTableText(table: AffectedTable, detailed: boolean): string {
  const { name, relation, chain, confidence } = table;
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
    ...others(relation === 'writes' ? 'also written' : 'written', rowWriters(table)),
    ...others('read', rowReaders(table)),
  ];
  const head = `${name}${how}${confidence === 'possible' ? ' (possible)' : ''}`;
  const parts = [head, ...(users.length > 0 ? users : ['no other use found'])];
  return `  ${parts.map(clean).join(detailed ? '\n    ' : '; ')}`;
}

/** The tables in a blast radius. */
export function tableList(tables: readonly AffectedTable[]): List {
  const detailed = tables.length <= MAX_DETAILED_TABLES;
  const title = detailed ? 'Tables' : 'Tables; ask for one by name to see who uses it';
  return list({
    name: 'tables',
    title,
    items: tables,
    weight: 2.5,
    line: (table) => affectedTableText(table, detailed),
  });
}

const EFFECT_TITLES: Record<SideEffect['kind'], string> = {
  table: 'Tables',
  database: 'Database drivers',
  network: 'Network',
  filesystem: 'File system',
  process: 'Processes',
  environment: 'Environment variables',
  import: 'Code that runs on import',
  package: 'Packages called',
};

export const EFFECT_KINDS = Object.keys(EFFECT_TITLES) as SideEffect['kind'][];

function effectText([nearest, ...others]: Group<SideEffect>): string {
  const { kind, name, access, path, line, symbol, chain, direct, onImport, confidence } = nearest;
  const what = kind === 'import' ? '' : `${access ? `${access}s ` : ''}${name}  `;
  const how = direct ? symbol && ` in ${symbol}` : ` via ${chainText(chain)}`;
  const notes = [
    onImport && kind !== 'import' && 'on import',
    confidence === 'possible' && 'possible',
    others.length > 0 && plural(others.length, 'more place'),
  ].filter(Boolean);
  return `${what}${path}:${line}${how}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

export function effectsText(answer: SideEffects, options: TextOptions = {}): string {
  const { target, effects, unknowns } = answer;
  const lists = EFFECT_KINDS.map((kind) => {
    const ofKind = effects.filter((effect) => effect.kind === kind);
    const groups = grouped(ofKind, ({ name, access }) => `${name} ${access}`);
    return lines(kind, EFFECT_TITLES[kind], groups, kind === 'table' ? 4 : 1, effectText);
  });
  const name = styleOf(options).bold(clean(target));
  const head = effects.length > 0 ? `Side effects of ${name}, nearest first` : `No side effects were found for ${name}`;
  return page(
    [head + (incompleteMark(answer) || (effects.length > 0 ? '' : '.'))],
    [...lists, gapList(unknowns, options)],
    options,
  );
}
