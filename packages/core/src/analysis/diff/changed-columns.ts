// The columns that a diff changes, and that the graph of the working tree no longer leads to.

import { findColumn } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { findTable } from '../../index/table-targets.js';
import { columnNamed } from '../../model/schema.js';
import { plainName } from '../../model/tables.js';
import type { ChangedColumn } from '../data/column-users.js';
import type { FileChange } from './compare.js';
import type { LostField } from './rewiring.js';

export function changedColumns(
  snapshot: Snapshot,
  files: readonly FileChange[],
  lost: readonly LostField[],
): ChangedColumn[] {
  const named = (written: string, name: string, field?: string): ChangedColumn[] => {
    const table = findTable(snapshot, plainName(written));
    if (!table) return [];
    // The field may now stand for a column of another name, which is not the one that went.
    const column = findColumn(snapshot, table.node, name);
    return [{ table: table.node, name, field, ...(column?.name.toLowerCase() === name.toLowerCase() && column) }];
  };
  const ofFields = lost.flatMap(({ symbol, column: whole }) => {
    const { table, column } = columnNamed(whole);
    return named(table, column, /\.([^.]+)$/.exec(symbol)?.[1]);
  });
  const ofSchemas = files
    .flatMap(({ structure }) => structure)
    .flatMap(({ table, columns: { writes = [], drops = [], constrains = [] } = {} }) =>
      'name' in table ? [...writes, ...drops, ...constrains].flatMap((name) => named(table.name, name)) : [],
    );
  return [...ofFields, ...ofSchemas];
}
