// Who reads, writes and defines a table.
import type { TableSite, TablesAnswer, TableUsage } from '../../api/types/data.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { findTable, nearMatches } from '../../index/targets.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { plainName, withoutSchema } from '../../model/tables.js';
import { compareText } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { condense, tableGaps } from './unknowns.js';

const MAX_NAME_LENGTH = 512;

function isMigration(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  if (graph.bits(edge) & Flag.structural) return true;
  const { path } = snapshot.file(graph.fileOf(graph.from(edge)));
  return graph.kind(edge) !== Edge.references && /(^|\/)(migrations?|migrate)\//i.test(path);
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

/** By the table's name, with or without quotes and schema, or else by the name of its model. */
function findTables(snapshot: Snapshot, written: string): number[] {
  const name = plainName(written.replace(/^table:|["`[\]]/g, ''));
  const exact = findTable(snapshot, name);
  if (exact?.kind === 'table') return [exact.node];
  const inSchemas = [...snapshot.namedNodes(NodeKind.table)].filter(
    ([other]) => withoutSchema(other).toLowerCase() === name.toLowerCase(),
  );
  if (inSchemas.length > 0) return inSchemas.map(([, node]) => node);
  const models = snapshot.symbols.named(name).filter(({ kind }) => kind !== 'function' && kind !== 'method');
  return tablesDefinedBy(
    snapshot,
    models.map(({ id }) => id),
  );
}

function noSuchTable(snapshot: Snapshot, name: string): CographError {
  const known = [...snapshot.namedNodes(NodeKind.table).keys()];
  const near = nearMatches(name, known);
  const [gap] = condense(tableGaps(snapshot));
  const sentences = [
    `No table named ${name} is used in ${snapshot.root}.`,
    near.length > 0
      ? `Did you mean: ${near.join(', ')}?`
      : known.length > 0 && `Give no name to list all ${known.length}.`,
    gap && `It may be used unseen: ${gap.path}:${gap.line} ${gap.reason}.`,
  ];
  return new CographError('NOT_FOUND', sentences.filter(Boolean).join(' '));
}

export function listTables(snapshot: Snapshot, name?: string): TablesAnswer {
  if (name !== undefined && (!name.trim() || name.length > MAX_NAME_LENGTH))
    throw new CographError(
      'INVALID_INPUT',
      `Name a table in at most ${MAX_NAME_LENGTH} characters, or give no name to list all.`,
    );
  const nodes = name === undefined ? [...snapshot.namedNodes(NodeKind.table).values()] : findTables(snapshot, name);
  if (name !== undefined && nodes.length === 0) throw noSuchTable(snapshot, name);
  const unknowns = tableGaps(snapshot);
  return { tables: nodes.map((node) => usageOf(snapshot, node)), complete: unknowns.length === 0, unknowns };
}
