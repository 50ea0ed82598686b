// Tables and side effects as text.
import type { AffectedTable, SideEffect, SideEffects, TableSite, TablesAnswer, TableUsage } from '@cograph/core';

export interface DataPage {
  /** How many entries to skip. */
  offset?: number;
  /** In characters. */
  budget?: number;
  /** Says how to get the entries from this offset on. */
  more(offset: number): string;
}

/** A heading with its entries, best first. */
type Section = [heading: string, entries: string[]];

/** About 2,000 tokens, with room for the headings. */
const BUDGET = 6000;
const MAX_ENTRY = 400;
const MAX_GAPS = 4;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
const oneLine = (text: string): string =>
  (text.length > MAX_ENTRY ? `${text.slice(0, MAX_ENTRY)}…` : text).replace(/\p{Cc}/gu, ' ');

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

function some(items: readonly string[], limit: number): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

/** Sections take turns, so that a long one cannot crowd out the best of the others. */
function paged(sections: readonly Section[], { offset = 0, budget = BUDGET, more }: DataPage): string[] {
  const turns = sections
    .flatMap(([, entries], section) => entries.map((entry, rank) => ({ section, rank, line: `  ${oneLine(entry)}` })))
    .sort((a, b) => a.rank - b.rank || a.section - b.section);
  let end = offset;
  for (let left = budget; left > 0 && end < turns.length; end++) left -= (turns[end]?.line.length ?? 0) + 1;
  const shown = turns.slice(offset, end);
  const lines = sections.flatMap(([heading], at) => {
    const own = shown.filter(({ section }) => section === at).map(({ line }) => line);
    return own.length > 0 ? [oneLine(heading), ...own] : [];
  });
  if (offset > 0 && shown.length === 0) return [`Nothing at offset ${offset}: there are ${turns.length} entries.`];
  return end < turns.length
    ? [...lines, `${turns.length - end} of ${turns.length} entries not shown. ${more(end)}`]
    : lines;
}

function gapLines(gaps: TablesAnswer['unknowns']): string[] {
  const groups = grouped(gaps, ({ reason }) => reason);
  const lines = groups.slice(0, MAX_GAPS).map(([{ path, line, reason }, ...others]) => {
    return `  ${oneLine(`${path}:${line} ${reason}${others.length > 0 ? ` (and ${others.length} more like it)` : ''}`)}`;
  });
  if (groups.length > MAX_GAPS) lines.push(`  and ${groups.length - MAX_GAPS} other kinds`);
  return lines.length > 0 ? ['Unknowns, so this may be incomplete:', ...lines] : [];
}

function siteSection(heading: string, sites: readonly TableSite[]): Section {
  const entries = grouped(sites, ({ path, symbol }) => `${path}#${symbol}`).map((group) => {
    const [{ path, symbol, isTest }] = group;
    const lines = some(
      group.map(({ line }) => String(line)),
      6,
    );
    return `${path}:${lines}${symbol && ` ${symbol}`}${isTest ? ' (test)' : ''}`;
  });
  return [`${heading} (${sites.length}):`, entries];
}

const changesRows = ({ migration }: TableSite): boolean => !migration;

function totals({ readers, writers }: TableUsage): string {
  const migrations = new Set(writers.filter((site) => !changesRows(site)).map(({ path }) => path)).size;
  const parts = [count(writers.filter(changesRows).length, 'write'), count(readers.length, 'read')];
  return [...parts, ...(migrations > 0 ? [count(migrations, 'migration')] : [])].join(', ');
}

/** `detailed` lists every access; otherwise each table gets one line. */
export function tablesText({ tables, unknowns }: TablesAnswer, detailed: boolean, page: DataPage): string {
  if (tables.length === 0) return ['No database tables were found.', ...gapLines(unknowns)].join('\n');
  if (!detailed) {
    const uses = ({ readers, writers }: TableUsage): number => readers.length + writers.filter(changesRows).length;
    const entries = [...tables].sort((a, b) => uses(b) - uses(a)).map((table) => `${table.name}: ${totals(table)}`);
    const heading = `${count(tables.length, 'table')}, most used first. Name one for its readers and writers.`;
    return [...paged([[heading, entries]], page), ...gapLines(unknowns)].join('\n');
  }
  const sections = tables.flatMap(({ name, readers, writers, definitions }) => {
    const of = tables.length > 1 ? ` of ${name}` : '';
    return [
      siteSection(`Definitions${of}`, definitions),
      siteSection(`Writers${of}`, writers.filter(changesRows)),
      siteSection(`Readers${of}`, readers),
      siteSection(`Migrations${of}`, writers.filter((site) => !changesRows(site)).reverse()),
    ];
  });
  const headline = oneLine(tables.map((table) => `Table ${table.name}: ${totals(table)}.`).join(' '));
  return [headline, ...paged(sections, page), ...gapLines(unknowns)].join('\n');
}

/** A chain's links by their symbols, with the middle of a long one left out. */
function chainText(chain: readonly string[]): string {
  const names = chain.map((link) => link.slice(link.indexOf('#') + 1));
  return (names.length > 6 ? [...names.slice(0, 3), '…', ...names.slice(-2)] : names).join(' > ');
}

/** The lines about tables in a blast radius, without a heading. Each table takes up to three. */
export function affectedTableLines(tables: readonly AffectedTable[], limit = 5): string[] {
  const others = (verb: string, sites: readonly TableSite[]): string[] => {
    const files = grouped(
      sites.filter((site) => !site.own && changesRows(site)),
      ({ path }) => path,
    );
    const places = files.map(([{ path, line }]) => `${path}:${line}`);
    return files.length > 0 ? [`    ${oneLine(`${verb} in ${count(files.length, 'file')}: ${some(places, 3)}`)}`] : [];
  };
  const lines = tables.slice(0, limit).flatMap(({ name, relation, chain, confidence, readers, writers }) => {
    const how = {
      is: '',
      defines: ': defined here',
      writes: chain.length > 1 ? `: written through ${chainText(chain)}` : ': written here',
    };
    const users = [...others(relation === 'writes' ? 'also written' : 'written', writers), ...others('read', readers)];
    const note = `${confidence === 'possible' ? ' (possible)' : ''}${users.length > 0 ? '' : '; no other use found'}`;
    return [`  ${oneLine(name + how[relation] + note)}`, ...users];
  });
  const rest = tables.slice(limit).map(({ name }) => name);
  return rest.length > 0
    ? [...lines, `  ${oneLine(`and ${count(rest.length, 'more table')}: ${some(rest, 12)}`)}`]
    : lines;
}

const EFFECT_HEADINGS: Record<SideEffect['kind'], string> = {
  table: 'Tables',
  database: 'Database drivers',
  network: 'Network',
  filesystem: 'File system',
  process: 'Processes',
  environment: 'Environment variables',
  import: 'Code that runs on import',
  package: 'Packages called',
};

function effectEntry([nearest, ...others]: [SideEffect, ...SideEffect[]]): string {
  const { kind, name, access, path, line, symbol, chain, direct, onImport, confidence } = nearest;
  const what = kind === 'import' ? '' : `${access ? `${access}s ` : ''}${name} at `;
  const how = direct ? symbol && ` in ${symbol}` : ` via ${chainText(chain)}`;
  const notes = [
    onImport && kind !== 'import' && 'on import',
    confidence === 'possible' && 'possible',
    others.length > 0 && `${count(others.length, 'more place')}`,
  ].filter(Boolean);
  return `${what}${path}:${line}${how}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

export function effectsText({ target, effects, unknowns }: SideEffects, page: DataPage): string {
  const sections = grouped(effects, ({ kind }) => kind).map((ofKind): Section => {
    const entries = grouped(ofKind, ({ name, access }) => `${name} ${access}`).map(effectEntry);
    return [`${EFFECT_HEADINGS[ofKind[0].kind]} (${entries.length}):`, entries];
  });
  const headline =
    effects.length > 0 ? `Side effects of ${target}, nearest first.` : `No side effects were found for ${target}.`;
  return [oneLine(headline), ...paged(sections, page), ...gapLines(unknowns)].join('\n');
}
