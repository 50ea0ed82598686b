// Keeps the graph in memory equal to the stored edges, reading only the rows that changed.

import { compareText } from '../../support/collections.js';
import { checksum } from '../../support/hash.js';
import type { Database } from '../../support/sqlite.js';
import { altersGraph } from '../delta.js';
import type { Derived } from '../derived.js';
import type { Snapshot } from '../snapshot.js';
import { DamagedIndexError, numbersOf } from '../store/codec.js';
import { readState } from '../store/files.js';
import { FileFlag } from '../store/schema.js';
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

/** So that the order in which files were indexed cannot break a tie. */
function inPathOrder(rows: Map<number, Int32Array>, { byId }: Snapshot): Map<number, Int32Array> {
  const named = [...rows].map(([id, row]) => ({ id, row, path: byId.get(id)?.path ?? '' }));
  return new Map(named.sort((a, b) => compareText(a.path, b.path)).map(({ id, row }) => [id, row]));
}

export function graphIn(db: Database): Derived<LoadedGraph> {
  const graphOf = (rows: Map<number, Int32Array>, { byId }: Snapshot): LoadedGraph => {
    const { generation, nextId } = readState(db);
    return { graph: new Graph(rows, byId.keys(), nextId), generation };
  };
  return {
    build: (snapshot) => graphOf(inPathOrder(rowsSince(db, -1), snapshot), snapshot),
    update({ graph, generation }, delta, snapshot) {
      const changed = rowsSince(db, generation);
      if (!altersGraph(delta)) {
        for (const [fileId, row] of changed) graph.moveLines(fileId, row);
        return { graph, generation: readState(db).generation };
      }
      const rows = new Map([...graph.rows, ...changed]);
      const hasNewRows = rows.size > graph.rows.size;
      for (const id of [...delta.removed, ...delta.reclassified])
        if (!((snapshot.byId.get(id)?.flags ?? 0) & FileFlag.hasFacts)) rows.delete(id);
      return graphOf(hasNewRows ? inPathOrder(rows, snapshot) : rows, snapshot);
    },
  };
}
