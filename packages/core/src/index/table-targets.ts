// From what a user typed to a table, or to one of its columns.
import { Edge, NodeKind } from '../model/edges.js';
import { columnNamed } from '../model/schema.js';
import { plainName, withoutSchema } from '../model/tables.js';
import { CographError } from '../support/errors.js';
import { type Column, columnsOf, findColumn } from './columns.js';
import { MAX_LISTED, nearMatches, notFound } from './near-matches.js';
import type { Snapshot } from './snapshot.js';

export interface TableTarget {
  kind: 'table';
  label: string;
  name: string;
  node: number;
  /** Only this column of it. */
  column?: Column;
}

export function findTable(snapshot: Snapshot, written: string): TableTarget | undefined {
  const tables = snapshot.namedNodes(NodeKind.table);
  const name = tables.has(written)
    ? written
    : [...tables.keys()].find((other) => other.toLowerCase() === written.toLowerCase());
  const node = name === undefined ? undefined : tables.get(name);
  return name === undefined || node === undefined ? undefined : { kind: 'table', label: `table:${name}`, name, node };
}

/** The tables of that name, or of the models of that name. */
function tablesCalled(snapshot: Snapshot, written: string): number[] {
  const graph = snapshot.graph();
  const table = findTable(snapshot, plainName(written));
  if (table) return [table.node];
  const tables = snapshot.namedNodes(NodeKind.table);
  const defined = snapshot.symbols
    .named(written)
    .flatMap(({ id }) => [...graph.outgoing.of(id)].filter((edge) => graph.kind(edge) === Edge.references))
    .map((edge) => graph.to(edge));
  return [...tables].flatMap(([name, node]) => (defined.includes(node) || withoutSchema(name) === written ? node : []));
}

function columnTarget(snapshot: Snapshot, written: string): TableTarget | undefined {
  const { table, column: name } = columnNamed(written.replace(/["`]/g, ''));
  const found = written.includes('.')
    ? tablesCalled(snapshot, table).flatMap((node) => findColumn(snapshot, node, name) ?? [])
    : [];
  const [column, other] = found;
  if (other)
    throw new CographError(
      'AMBIGUOUS',
      `${written} names ${found.length} columns. Give one of:${found.map(({ node }) => `\n  column:${snapshot.nameOf(node)}`).join('')}`,
    );
  return (
    column && {
      kind: 'table',
      label: `column:${snapshot.nameOf(column.node)}`,
      name: snapshot.nameOf(column.table),
      node: column.table,
      column,
    }
  );
}

function missingColumn(snapshot: Snapshot, written: string): CographError {
  const { table, column } = columnNamed(written);
  if (!written.includes('.')) return new CographError('INVALID_INPUT', 'Write a column as column:users.email.');
  const [node] = tablesCalled(snapshot, table);
  if (node === undefined)
    return notFound(`No table is named ${table}.`, nearMatches(table, snapshot.namedNodes(NodeKind.table).keys()));
  const names = columnsOf(snapshot, node).map(({ name }) => name);
  const near = nearMatches(column, names);
  return notFound(
    `No column ${column} of ${snapshot.nameOf(node)} is declared or used.`,
    near.length > 0 ? near : names.slice(0, MAX_LISTED),
  );
}

/** `users.email` or `User.email`. After `column:` it must be there. */
export function findColumnTarget(snapshot: Snapshot, target: string): TableTarget | undefined {
  const written = target.replace(/^column:/, '').trim();
  const column = columnTarget(snapshot, written);
  if (!column && target.startsWith('column:')) throw missingColumn(snapshot, written);
  return column;
}
