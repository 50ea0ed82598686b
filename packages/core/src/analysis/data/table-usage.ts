// Who reads, writes and defines a table.
import type { TableSite, TableUsage } from '../../api/types/data.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';

export const isMigrationPath = (path: string): boolean => /(^|\/)(migrations?|migrate)\//i.test(path);

function isMigration(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  if (graph.bits(edge) & Flag.structural) return true;
  const { path } = snapshot.file(graph.fileOf(graph.from(edge)));
  return graph.kind(edge) !== Edge.references && isMigrationPath(path);
}

/** The edges from the code that reads or writes a table, migrations aside: they ran against the table as it was. */
export function tableUsers(snapshot: Snapshot, table: number): number[] {
  const graph = snapshot.graph();
  return [...graph.incoming.of(table)].filter((edge) => !isMigration(snapshot, edge));
}

const TABLE_NODES = keptUnless(altersGraph, (snapshot) => new Set(snapshot.namedNodes(NodeKind.table).values()));

const tableNodes = (snapshot: Snapshot): Set<number> => snapshot.get(TABLE_NODES);

/** Whether an edge leads from a model, a definition or a migration to its table. */
export function definesTable(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  if (graph.kind(edge) === Edge.writes_table) return Boolean(graph.bits(edge) & Flag.structural);
  return (
    graph.kind(edge) === Edge.references && !graph.fileOf(graph.to(edge)) && tableNodes(snapshot).has(graph.to(edge))
  );
}

/** The tables whose structure these files or symbols, with their members, decide. */
export function tablesDefinedBy(snapshot: Snapshot, nodes: Iterable<number>): number[] {
  const graph = snapshot.graph();
  const edges = [...nodes].flatMap((node) => graph.withMembers(node)).flatMap((node) => [...graph.outgoing.of(node)]);
  return [...new Set(edges.filter((edge) => definesTable(snapshot, edge)).map((edge) => graph.to(edge)))];
}

export function usageOf(snapshot: Snapshot, table: number, isOwn?: (node: number) => boolean): TableUsage {
  const graph = snapshot.graph();
  const edges = [...graph.incoming.of(table)];
  const siteOf = (edge: number): TableSite => {
    const node = graph.from(edge);
    const file = snapshot.file(graph.fileOf(node));
    const site: TableSite = {
      path: file.path,
      line: graph.line(edge),
      symbol: snapshot.nameOf(node),
      isTest: snapshot.isTest(file),
    };
    if (isMigration(snapshot, edge)) site.migration = true;
    if (isOwn?.(node)) site.own = true;
    return site;
  };
  const rank = ({ migration, isTest }: TableSite): number => (migration ? 2 : Number(isTest));
  const sites = (kind: number): TableSite[] =>
    edges
      .filter((edge) => graph.kind(edge) === kind)
      .map(siteOf)
      .sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path) || a.line - b.line);
  return {
    name: snapshot.nameOf(table),
    readers: sites(Edge.reads_table),
    writers: sites(Edge.writes_table),
    definitions: sites(Edge.references),
  };
}
