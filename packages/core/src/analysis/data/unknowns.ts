// Where what is known of tables and effects stops.
import type { Unknown } from '../../api/types/unknowns.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredUnknown } from '../../index/store/facts.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { getOrCreate } from '../../support/collections.js';
import type { Reach } from '../reach/callees.js';
import { SKIPPED_FILES, STORED_UNKNOWNS } from '../unknowns/stored.js';
import { unreadTableUsers } from '../unknowns/unread.js';

const gapOf = ({ path, line, code, reason }: StoredUnknown): Unknown => ({ path, line, code, reason });

/** Every place that may touch a table without our knowing which. */
export function tableGaps(snapshot: Snapshot): Unknown[] {
  const unread = snapshot
    .get(SKIPPED_FILES)
    .filter(({ path }) => languageOf(path)?.definesTables)
    .map(({ path, skipped }): Unknown => ({ path, line: 1, code: 'skipped_file', reason: `was not read: ${skipped}` }));
  return [
    ...snapshot
      .get(STORED_UNKNOWNS)
      .filter(({ scope }) => scope === 'tables')
      .map(gapOf),
    ...unread,
    ...unreadTableUsers(snapshot),
  ];
}

/** The gaps in the code that a walk certainly reached, or at the top of its files. */
export function gapsWithin(snapshot: Snapshot, { steps }: Reach, onlyTables: boolean): Unknown[] {
  const graph = snapshot.graph();
  const files = new Set([...steps.values()].filter(({ possible }) => !possible).map(({ node }) => graph.fileOf(node)));
  const symbols = new Map<number, IndexedSymbol[]>();
  const isReached = ({ fileId, line }: StoredUnknown): boolean => {
    const around = getOrCreate(symbols, fileId, () => snapshot.symbols.inFile(fileId)).findLast(
      ({ startLine, endLine, isField }) => !isField && startLine <= line && line <= endLine,
    );
    return !around || steps.has(around.id);
  };
  return snapshot
    .get(STORED_UNKNOWNS)
    .filter(
      (row) => files.has(row.fileId) && (onlyTables ? row.scope === 'tables' : row.scope !== 'users') && isReached(row),
    )
    .map(gapOf);
}

/** One gap for each reason, which says how many more there are. */
export function condense(gaps: readonly Unknown[]): Unknown[] {
  const byReason = new Map<string, Unknown[]>();
  for (const gap of gaps) getOrCreate(byReason, gap.reason, () => []).push(gap);
  return [...byReason.values()].map(([first, ...others]) => {
    const gap = first as Unknown;
    return others.length === 0 ? gap : { ...gap, reason: `${gap.reason} (and ${others.length} more like it)` };
  });
}
