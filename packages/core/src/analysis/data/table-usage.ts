// Who reads, writes and defines a table.
import type { ColumnUsage, TableSite, TableUsage } from '../../api/types/data.js';
import type { Column } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { isMigration, sitesOf } from './sites.js';

/** The edges from the code that reads or writes a table or a column, migrations aside: they ran against the table as it was. */
export function tableUsers(snapshot: Snapshot, table: number): number[] {
  const graph = snapshot.graph();
  return [...graph.incoming.of(table)].filter((edge) => !isMigration(snapshot, edge));
}

/** Whether an edge leads from a model, a definition or a migration to its table. */
export function definesTable(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  // A migration that names its columns alters only those.
  if (graph.kind(edge) === Edge.writes_table)
    return (graph.bits(edge) & (Flag.structural | Flag.narrow)) === Flag.structural;
  return (
    graph.kind(edge) === Edge.references &&
    !graph.fileOf(graph.to(edge)) &&
    snapshot.namedKindOf(graph.to(edge)) === NodeKind.table
  );
}

/** The tables whose structure these files or symbols, with their members, decide. */
export function tablesDefinedBy(snapshot: Snapshot, nodes: Iterable<number>): number[] {
  const graph = snapshot.graph();
  const edges = [...nodes].flatMap((node) => graph.withMembers(node)).flatMap((node) => [...graph.outgoing.of(node)]);
  return [...new Set(edges.filter((edge) => definesTable(snapshot, edge)).map((edge) => graph.to(edge)))];
}

export function columnUsage(snapshot: Snapshot, { name, node }: Column): ColumnUsage {
  const sites = (kind: number): TableSite[] => (node === undefined ? [] : sitesOf(snapshot, node, kind));
  return {
    name,
    readers: sites(Edge.reads_column),
    writers: sites(Edge.writes_column),
    definitions: sites(Edge.references),
    constraints: sites(Edge.constrains),
  };
}

export function usageOf(
  snapshot: Snapshot,
  table: number,
  columns: readonly Column[],
  isOwn?: (node: number) => boolean,
): TableUsage {
  return {
    name: snapshot.nameOf(table),
    readers: sitesOf(snapshot, table, Edge.reads_table, isOwn),
    writers: sitesOf(snapshot, table, Edge.writes_table, isOwn),
    definitions: sitesOf(snapshot, table, Edge.references, isOwn),
    columns: columns.map((column) => columnUsage(snapshot, column)),
  };
}
