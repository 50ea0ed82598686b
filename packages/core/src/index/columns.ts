// The columns in the graph, by their tables.

import { Edge, Flag, NodeKind } from '../model/edges.js';
import { columnNamed, plainSpelling } from '../model/schema.js';
import { isMigrationPath } from '../model/tables.js';
import { compareText, pushTo } from '../support/collections.js';
import { altersGraph } from './delta.js';
import { keptUnless } from './derived.js';
import type { Snapshot } from './snapshot.js';

export interface Column {
  /** The node of its table. */
  table: number;
  name: string;
  /** A column that is gone has none, unless some query still names it. */
  node?: number;
}

const COLUMNS = keptUnless(altersGraph, (snapshot) => {
  const tables = snapshot.namedNodes(NodeKind.table);
  const byTable = new Map<number, Required<Column>[]>();
  const byNode = new Map<number, Required<Column>>();
  for (const [whole, node] of [...snapshot.namedNodes(NodeKind.column)].sort(([a], [b]) => compareText(a, b))) {
    const { table: tableName, column: name } = columnNamed(whole);
    const table = tables.get(tableName);
    if (table === undefined) continue;
    byNode.set(node, { table, name, node });
    pushTo(byTable, table, { table, name, node });
  }
  return { byTable, byNode };
});

/** In the order of their names. */
export const columnsOf = (snapshot: Snapshot, table: number): Required<Column>[] =>
  snapshot.get(COLUMNS).byTable.get(table) ?? [];

export const columnAt = (snapshot: Snapshot, node: number): Required<Column> | undefined =>
  snapshot.get(COLUMNS).byNode.get(node);

export const allColumns = (snapshot: Snapshot): Iterable<Required<Column>> => snapshot.get(COLUMNS).byNode.values();

/** The fields that stand for a column, and the models that declare it without a symbol for it. */
export function definersOf(snapshot: Snapshot, { node }: Column): number[] {
  const graph = snapshot.graph();
  return node === undefined ? [] : [...graph.incoming.of(node)].filter((edge) => graph.kind(edge) === Edge.references);
}

/** By its name as it is, in another letter case or style, or by the name of its field. */
export function findColumn(snapshot: Snapshot, table: number, written: string): Required<Column> | undefined {
  const graph = snapshot.graph();
  const columns = columnsOf(snapshot, table);
  const hasField = (column: Column): boolean =>
    definersOf(snapshot, column).some((edge) => snapshot.nameOf(graph.from(edge)).endsWith(`.${written}`));
  return (
    columns.find(({ name }) => name === written) ??
    columns.find(({ name }) => plainSpelling(name) === plainSpelling(written)) ??
    columns.find(hasField)
  );
}

/** Without those that only migrations still know of: the table's model lacks them, or the last to name them drops them. */
export function presentColumns(snapshot: Snapshot, table: number): Column[] {
  const graph = snapshot.graph();
  const columns = columnsOf(snapshot, table);
  const hasModel = columns.some((column) => definersOf(snapshot, column).length > 0);
  const pathOf = (edge: number): string => snapshot.file(graph.fileOf(graph.from(edge))).path;
  return columns.filter(({ node }) => {
    const edges = [...graph.incoming.of(node)];
    if (edges.some((edge) => !(graph.bits(edge) & Flag.structural) && !isMigrationPath(pathOf(edge)))) return true;
    const changes = edges.filter((edge) => graph.kind(edge) === Edge.writes_column);
    const last = changes.sort((a, b) => compareText(pathOf(a), pathOf(b)) || graph.line(a) - graph.line(b)).at(-1);
    return !hasModel && last !== undefined && !(graph.bits(last) & Flag.drops);
  });
}

const MODELS = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const definers = (node: number): number[] =>
    [...graph.incoming.of(node)].flatMap((edge) => (graph.kind(edge) === Edge.references ? graph.from(edge) : []));
  const fields = [...allColumns(snapshot)]
    .flatMap(({ node }) => definers(node))
    .filter((field) => graph.containerEdge(field) >= 0);
  const bases = fields.map((field) => graph.from(graph.containerEdge(field)));
  const models = [...snapshot.namedNodes(NodeKind.table).values()].flatMap(definers);
  return new Set([...models, ...bases].filter((node) => node !== graph.fileOf(node)));
});

/** The symbols that define a table, or have a field for a column. */
export const modelsIn = (snapshot: Snapshot): ReadonlySet<number> => snapshot.get(MODELS);
