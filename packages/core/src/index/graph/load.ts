// Keeps the graph in memory equal to the stored edges, reading only the rows that changed.

import { compareText } from '../../support/collections.js';
import { checksum } from '../../support/hash.js';
import type { Database } from '../../support/sqlite.js';
import type { Derived } from '../derived.js';
import type { Snapshot } from '../snapshot.js';
import { DamagedIndexError, numbersOf } from '../store/codec.js';
import { readState } from '../store/files.js';
import { FileFlag } from '../store/schema.js';
import type { Rows } from './edge-table.js';
import { Graph } from './graph.js';

interface LoadedGraph {
  graph: Graph;
  generation: number;
}

function rowsSince(db: Database, generation: number): Map<number, Int32Array> {
  const stored = db
    .sql<{ id: number; checksum: number; edges: Uint8Array }>(
      'SELECT file_id AS id, checksum, edges FROM links WHERE generation > ?',
    )
    .all(generation);
  const rows = new Map<number, Int32Array>();
  for (const row of stored) {
    const edges = numbersOf(row.edges);
    if (checksum(edges) !== row.checksum) throw new DamagedIndexError('Stored edges do not match their checksum.');
    rows.set(row.id, edges);
  }
  return rows;
}

function inPathOrder(rows: Rows, pathOf: (fileId: number) => string): Rows {
  const named = [...rows].map(([id, row]) => ({ id, row, path: pathOf(id) }));
  const sorted = new Map<number, Int32Array>();
  for (const { id, row } of named.sort((a, b) => compareText(a.path, b.path))) sorted.set(id, row);
  return sorted;
}

export function graphIn(db: Database): Derived<LoadedGraph> {
  const graphOf = (rows: Rows, { byId }: Snapshot): LoadedGraph => {
    const { generation, nextId } = readState(db);
    const pathOf = (id: number): string => byId.get(id)?.path ?? '';
    return { graph: new Graph(inPathOrder(rows, pathOf), byId.keys(), nextId, pathOf), generation };
  };
  return {
    build: (snapshot) => graphOf(rowsSince(db, -1), snapshot),
    update({ graph, generation }, { added, removed, reclassified, relinked }, snapshot) {
      const rows = new Map<number, Int32Array>();
      for (const [id, row] of rowsSince(db, generation)) {
        if (relinked.has(id)) rows.set(id, row);
        else graph.moveLines(id, row);
      }
      const hasRow = (id: number): boolean => ((snapshot.byId.get(id)?.flags ?? 0) & FileFlag.hasFacts) !== 0;
      const lost = [...removed, ...reclassified].filter((id) => !hasRow(id));
      if (!graph.canTake(rows, lost.length)) {
        for (const id of graph.fileIds()) if (hasRow(id) && !rows.has(id)) rows.set(id, graph.row(id));
        return graphOf(rows, snapshot);
      }
      const state = readState(db);
      graph.update(rows, { added, lost, removed }, state.nextId);
      return { graph, generation: state.generation };
    },
  };
}
