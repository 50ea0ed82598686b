// Who touches a table, divided as `cograph table` divides them.
import type { PageData } from '../data.js';
import { type Child, el } from '../dom.js';
import { LOOKS } from '../icons.js';
import { badge, codeLine, heading, paragraph, pathWords, row, type Stop, section, trail } from '../panel.js';
import { count, groupBy } from '../support.js';
import { type AffectedTable, relationWords } from './model.js';

type Site = AffectedTable['readers'][number];

function columnRow({ name, readers, writers }: AffectedTable['columns'][number]): HTMLElement {
  const [writes, reads] = [writers, readers].map((sites) => sites.filter(({ migration }) => !migration)) as [
    Site[],
    Site[],
  ];
  const users = new Set([...writes, ...reads].map(({ path, symbol }) => symbol || path));
  const aside = `${count(writes.length, 'write')}, ${count(reads.length, 'read')}`;
  return row({ ...LOOKS.table, title: name, caption: [...users].slice(0, 3).join(', '), aside });
}

export function tableDetails(table: AffectedTable, lines: PageData['lines']): Child[] {
  const siteRow = ({ path, line, symbol, isTest, cascade }: Site): HTMLElement =>
    el(
      'div',
      'site',
      row({
        ...(isTest ? LOOKS.otherTest : LOOKS.file),
        title: `${path}:${line}`,
        caption: symbol,
        aside: cascade && 'cascade',
      }),
      codeLine(line, lines[`${path}:${line}`]),
    );
  const migrationRow = ([path, sites]: [string, Site[]]): HTMLElement =>
    row({ ...LOOKS.file, ...pathWords(path), aside: count(sites.length, 'place') });
  const writers = table.writers.filter(({ migration }) => !migration);
  const readers = table.readers.filter(({ migration }) => !migration);
  const migrations = groupBy(
    [...table.readers, ...table.writers].filter(({ migration }) => migration),
    ({ path }) => path,
  );
  const stops = table.chain.map((path): Stop => ({ ...LOOKS.file, path, words: [] }));
  return [
    heading(LOOKS.table, table.name, 'database table', badge(relationWords(table), 'table')),
    stops.length > 0 && trail('How the change reaches it', [...stops, { ...LOOKS.table, path: table.name, words: [] }]),
    section('Defined by', table.definitions, siteRow),
    section('Columns', table.columns, columnRow),
    section('Writers', writers, siteRow),
    section('Readers', readers, siteRow),
    writers.length + readers.length === 0 && paragraph('No code that reads or writes its rows was found.'),
    section(
      'Migrations, last first',
      [...migrations].sort(([a], [b]) => (a < b ? 1 : -1)),
      migrationRow,
    ),
  ];
}
