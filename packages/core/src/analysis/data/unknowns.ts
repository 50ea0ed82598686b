// Where what is known of tables and effects stops.
import type { IndexView } from '../../index/snapshot.js';
import { symbolsIn } from '../../index/store/symbols.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import type { Reach } from '../reach/callees.js';
import { unreadTableUsers } from '../unknowns/unread.js';

export interface Gap {
  path: string;
  line: number;
  reason: string;
}

type Row = Gap & { fileId: number; scope: string };

function rows(view: IndexView): Row[] {
  return view.cached('table and effect unknowns', () =>
    view.db
      .sql<Row>(
        'SELECT DISTINCT path, line, reason, scope, file_id AS fileId FROM unknowns JOIN files ON files.id = file_id',
      )
      .all()
      .sort((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason)),
  );
}

const gapOf = ({ path, line, reason }: Row): Gap => ({ path, line, reason });

/** Every place that may touch a table without our knowing which. */
export function tableGaps(view: IndexView): Gap[] {
  const unread = [...view.byPath.values()]
    .filter(({ path, skipped }) => skipped && /\.(sql|prisma)$/i.test(path))
    .map(({ path, skipped }) => ({ path, line: 1, reason: `was not read: ${skipped}` }))
    .sort((a, b) => compareText(a.path, b.path));
  return [
    ...rows(view)
      .filter(({ scope }) => scope === 'tables')
      .map(gapOf),
    ...unread,
    ...unreadTableUsers(view),
  ];
}

/** The gaps in the code that a walk certainly reached, or at the top of its files. */
export function gapsWithin(view: IndexView, { steps }: Reach, onlyTables: boolean): Gap[] {
  const graph = view.graph();
  const files = new Set([...steps.values()].filter(({ possible }) => !possible).map(({ node }) => graph.fileOf(node)));
  const symbols = new Map<number, ReturnType<typeof symbolsIn>>();
  const isReached = ({ fileId, line }: Row): boolean => {
    const around = getOrCreate(symbols, fileId, () => symbolsIn(view, fileId)).findLast(
      ({ startLine, endLine }) => startLine <= line && line <= endLine,
    );
    return !around || steps.has(around.id);
  };
  return rows(view)
    .filter(
      (row) => files.has(row.fileId) && (onlyTables ? row.scope === 'tables' : row.scope !== 'users') && isReached(row),
    )
    .map(gapOf);
}

/** One gap for each reason, which says how many more there are. */
export function condense(gaps: readonly Gap[]): Gap[] {
  const byReason = new Map<string, Gap[]>();
  for (const gap of gaps) getOrCreate(byReason, gap.reason, () => []).push(gap);
  return [...byReason.values()].map(([first, ...others]) => {
    const gap = first as Gap;
    return others.length === 0 ? gap : { ...gap, reason: `${gap.reason} (and ${others.length} more like it)` };
  });
}
