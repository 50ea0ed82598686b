// Who reads, writes and defines a table.
import type { ColumnUsage, TableSite, TableUsage } from '../../api/types/data.js';
import type { Column } from '../../index/columns.js';
import { keptByFile } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { isMigrationPath } from '../../model/tables.js';
import { compareText, getOrCreate } from '../../support/collections.js';

const IS_MIGRATION = keptByFile<boolean>();

function isMigration(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  if (graph.bits(edge) & Flag.structural) return true;
  const file = graph.ownerOf(edge);
  const isOfMigration = getOrCreate(snapshot.get(IS_MIGRATION), file, () => isMigrationPath(snapshot.file(file).path));
  return isOfMigration && graph.kind(edge) !== Edge.references;
}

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

function sitesOf(
  snapshot: Snapshot,
  edges: readonly number[],
  kind: number,
  isOwn?: (node: number) => boolean,
): TableSite[] {
  const graph = snapshot.graph();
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
    if (graph.bits(edge) & Flag.cascade) site.cascade = true;
    if (graph.bits(edge) & Flag.possible) site.possible = true;
    return site;
  };
  const rank = ({ migration, isTest }: TableSite): number => (migration ? 2 : Number(isTest));
  const weakness = ({ cascade, possible }: TableSite): number => (possible ? 2 : 0) + (cascade ? 1 : 0);
  const sites = edges
    .filter((edge) => graph.kind(edge) === kind)
    .map(siteOf)
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        compareText(a.path, b.path) ||
        a.line - b.line ||
        compareText(a.symbol, b.symbol) ||
        weakness(a) - weakness(b),
    );
  // Two readers of one line, such as those for SQL and for an ORM, may each have found it.
  return sites.filter((site, at) => {
    const { path, line, symbol } = sites[at - 1] ?? {};
    return path !== site.path || line !== site.line || symbol !== site.symbol;
  });
}

export function columnUsage(snapshot: Snapshot, { name, node }: Column): ColumnUsage {
  const edges = node === undefined ? [] : [...snapshot.graph().incoming.of(node)];
  return {
    name,
    readers: sitesOf(snapshot, edges, Edge.reads_column),
    writers: sitesOf(snapshot, edges, Edge.writes_column),
    definitions: sitesOf(snapshot, edges, Edge.references),
    constraints: sitesOf(snapshot, edges, Edge.constrains),
  };
}

export function usageOf(
  snapshot: Snapshot,
  table: number,
  columns: readonly Column[],
  isOwn?: (node: number) => boolean,
): TableUsage {
  const edges = [...snapshot.graph().incoming.of(table)];
  return {
    name: snapshot.nameOf(table),
    readers: sitesOf(snapshot, edges, Edge.reads_table, isOwn),
    writers: sitesOf(snapshot, edges, Edge.writes_table, isOwn),
    definitions: sitesOf(snapshot, edges, Edge.references, isOwn),
    columns: columns.map((column) => columnUsage(snapshot, column)),
  };
}
