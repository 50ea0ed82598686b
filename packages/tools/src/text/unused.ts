// What nothing uses, folded by file.
import type { Unused, UnusedAnswer } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { clean, type List, list, page, styleOf, type TextOptions } from './page.js';
import { unknownText } from './unknowns.js';

const SECTIONS = {
  certain: { title: 'Can go', note: 'Delete each with the imports that only it needed, then ask again.', weight: 6 },
  possible: { title: 'Check first', note: undefined, weight: 3 },
  tested: { title: 'Only tests use', note: undefined, weight: 2 },
  routes: { title: 'Routes with no client here', note: 'Others may request them: check the access logs.', weight: 1 },
  columns: {
    title: 'Columns that no code names',
    note: 'They may be read with whole rows, or by other programs.',
    weight: 1,
  },
  exports: {
    title: 'Exported, but used only in their own file',
    note: 'Keep the code. Only the export can go.',
    weight: 1,
  },
};
type Section = keyof typeof SECTIONS;
export const UNUSED_LISTS = [...Object.keys(SECTIONS), 'unknowns'];

function sectionOf({ kind, confidence, onlyTests }: Unused): Section {
  if (kind === 'route' || kind === 'column') return `${kind}s`;
  if (kind === 'needless_export') return 'exports';
  return confidence === 'exact' ? 'certain' : onlyTests ? 'tested' : 'possible';
}

/** A row's findings have one file and one reason. This many names keep it within a line's length. */
const MAX_NAMES = 6;

function rowsOf(findings: readonly Unused[]): Unused[][] {
  const rows: Unused[][] = [];
  const open = new Map<string, Unused[]>();
  for (const finding of findings) {
    const key = `${finding.path} ${finding.reason}`;
    const row = open.get(key);
    if (row && row.length < MAX_NAMES) row.push(finding);
    else open.set(key, rows[rows.push([finding]) - 1] ?? []);
  }
  return rows;
}

function sectionList(name: Section, findings: readonly Unused[], options: TextOptions): List {
  const { title, note, weight } = SECTIONS[name];
  const line = (row: Unused[]): string => {
    const [{ path, kind, reason, onlyTests }] = row as [Unused];
    const names = kind === 'file' ? '(whole file)' : row.map(({ symbol, line }) => `${symbol}:${line}`).join(', ');
    const why = name === 'tested' ? reason.replace(/^.*?: /, 'in ') : name === 'possible' || onlyTests ? reason : '';
    return `  ${clean(path)}  ${clean(names)}${why && `  ${styleOf(options).dim(`– ${clean(why)}`)}`}`;
  };
  // A whole file is the most that one deletion can win.
  const items = rowsOf(findings.toSorted((a, b) => Number(b.kind === 'file') - Number(a.kind === 'file')));
  return list({
    name,
    title: items.length < findings.length ? `${title}: ${findings.length}, in rows` : title,
    note,
    items,
    weight,
    line,
  });
}

function verdictOf({ folder, unused }: UnusedAnswer): string {
  const place = folder ? ` in ${clean(folder)}` : '';
  if (unused.length === 0) return `Nothing${place} is known to be unused.`;
  const certain = unused.filter(({ confidence }) => confidence === 'exact');
  const counts = (['file', 'export', 'declaration', 'member'] as const).flatMap((kind) => {
    const count = certain.filter((one) => one.kind === kind).length;
    return count > 0 ? plural(count, kind) : [];
  });
  const rest = unused.length - certain.length;
  if (certain.length === 0) return `Nothing${place} can go for certain; ${rest} to check.`;
  return `${counts.join(', ')}${place} can go${rest > 0 ? `; ${rest} more to check` : ''}.`;
}

export function unusedText(answer: UnusedAnswer, shown: TextOptions = {}): string {
  const lists = (Object.keys(SECTIONS) as Section[]).map((name) =>
    sectionList(
      name,
      answer.unused.filter((one) => sectionOf(one) === name),
      shown,
    ),
  );
  const unknowns = list({
    name: 'unknowns',
    title: 'What may hide a user',
    items: answer.unknowns,
    weight: 1,
    line: (unknown) => `  ${unknownText(unknown)}`,
  });
  return page([styleOf(shown).bold(verdictOf(answer))], [...lists, unknowns], shown);
}
