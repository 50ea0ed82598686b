// Tables meet by their names, in repositories that the user has said share a database.

import type { TablesAnswer } from '../../api/types/data.js';
import { findColumn } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { findTable } from '../../index/table-targets.js';
import { plainName } from '../../model/tables.js';
import { columnUsage, tablesDefinedBy, tableUsers, usageOf } from '../data/table-usage.js';
import { seedData } from '../data/table-users.js';
import { condense, tableGaps } from '../data/unknowns.js';
import { type Change, emptyChange } from '../impact/change.js';
import { unknownsFromRoot } from './doubts.js';
import type { Repository, System } from './system.js';

export const sharersOf = ({ root }: System): Repository[] =>
  root.links.flatMap(({ to, sharesDatabase }) => (sharesDatabase ? to : []));

const tableIn = (snapshot: Snapshot, name: string): number | undefined => findTable(snapshot, plainName(name))?.node;

/** What a change to the root's tables and columns is to each such repository. `dropped` are tables that the root no longer has. */
export function changesOfSharers(system: System, change: Change, dropped: readonly string[]): Map<Repository, Change> {
  const { snapshot: own } = system.root;
  const sharers = sharersOf(system);
  const defined = sharers.length > 0 ? tablesDefinedBy(own, [...change.files, ...change.nodes]) : [];
  const names = [...[...change.tables, ...defined].map(own.nameOf), ...dropped];
  if (names.length + change.columns.length === 0) return new Map();
  return new Map(
    sharers.map((sharer) => {
      const { snapshot } = sharer;
      const theirs = emptyChange();
      theirs.tables = [...new Set(names.flatMap((name) => tableIn(snapshot, name) ?? []))];
      theirs.columns = change.columns.flatMap(({ table: ours, name }) => {
        const table = tableIn(snapshot, own.nameOf(ours));
        return table === undefined ? [] : { table, name, ...findColumn(snapshot, table, name) };
      });
      seedData(snapshot, theirs);
      return [sharer, theirs];
    }),
  );
}

export const isTouchedElsewhere = (system: System, name: string): boolean =>
  sharersOf(system).some(({ snapshot }) => {
    const table = tableIn(snapshot, name);
    return table !== undefined && tableUsers(snapshot, table).length > 0;
  });

/** The answer to `table`, with the readers and writers in those repositories. */
export function withSharers(system: System, answer: TablesAnswer): TablesAnswer {
  const sharers = sharersOf(system);
  const tables = answer.tables.map((table) => {
    const elsewhere = sharers.flatMap(({ snapshot }) => {
      const node = tableIn(snapshot, table.name);
      const column = node === undefined || !answer.column ? undefined : findColumn(snapshot, node, answer.column);
      if (node === undefined || (answer.column && !column)) return [];
      const { readers, writers } = column ? columnUsage(snapshot, column) : usageOf(snapshot, node, []);
      return { repository: snapshot.root, readers, writers };
    });
    return elsewhere.length > 0 ? { ...table, elsewhere } : table;
  });
  const unknowns = [
    ...system.root.lostLinks.flatMap(({ sharesDatabase, unknown }) => (sharesDatabase ? unknown : [])),
    ...answer.unknowns,
    ...sharers.flatMap((sharer) => unknownsFromRoot(system, sharer, condense(tableGaps(sharer.snapshot)))),
  ];
  return { ...answer, tables, unknowns, complete: unknowns.length === 0 };
}
