// A change to a table, or to what defines one, reaches the code that touches it.
import { isCode } from '../../frameworks/registry.js';
import type { Column } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { stepOf } from '../reach/dependents.js';
import type { KnownDependent, Seeds } from '../reach/reach.js';
import { walkSymbols } from '../reach/symbols.js';
import { type ChangedColumn, columnsDefinedBy, fieldsOf, usersOfColumns } from './column-users.js';
import { tablesDefinedBy, tableUsers } from './table-usage.js';

function usersOfTable(snapshot: Snapshot, table: number): KnownDependent[] {
  const graph = snapshot.graph();
  return tableUsers(snapshot, table).map((edge) => {
    const node = graph.from(edge);
    const possible = Boolean(graph.bits(edge) & Flag.possible);
    return { file: graph.fileOf(node), node, typeOnly: false, possible, step: stepOf(snapshot, edge, table) };
  });
}

/** Adds the columns that a change alters, and the users of those and of its tables. */
export function seedData(snapshot: Snapshot, change: Seeds & { tables: number[]; columns: ChangedColumn[] }): void {
  const graph = snapshot.graph();
  // An enum in a schema defines no table, but the models and fields that use it do.
  const inSchemas = change.nodes.filter((node) => !isCode(snapshot.file(graph.fileOf(node)).path));
  const schemas = new Set(inSchemas.map((node) => graph.fileOf(node)));
  const skips = (edge: number): boolean => graph.kind(edge) === Edge.contains;
  const typed =
    inSchemas.length > 0 ? walkSymbols(snapshot, inSchemas, { types: true, eager: false, skips }).nodes : [];
  const defining = new Set([
    ...change.files,
    ...change.nodes,
    ...typed.filter((node) => schemas.has(graph.fileOf(node))),
  ]);
  const tables = new Set([...change.tables, ...tablesDefinedBy(snapshot, defining)]);
  // What defines a table as a whole stands for the table, and not for each of its columns.
  const columnsOf = (node: number): Column[] => {
    const containment = graph.containerEdge(node);
    const isCovered =
      containment >= 0 && graph.from(containment) !== graph.fileOf(node) && defining.has(graph.from(containment));
    const columns = isCovered ? [] : columnsDefinedBy(snapshot, [node]);
    const whole = columns.length > 0 ? tablesDefinedBy(snapshot, [node]) : [];
    return columns.filter(({ table }) => !whole.includes(table));
  };
  const distinct = new Map<string, ChangedColumn>();
  for (const column of [...change.columns, ...[...defining].flatMap(columnsOf)])
    getOrCreate(distinct, `${column.table} ${column.name}`, () => column);
  change.columns = [...distinct.values()];
  for (const field of change.columns.flatMap((column) => fieldsOf(snapshot, column))) {
    change.fields.add(field);
    // A base class's `createdAt` stands for a column of each table, so its users are not just this one's.
    const isOwn = columnsDefinedBy(snapshot, [field]).length === 1;
    if (isOwn && !change.nodes.includes(field)) change.nodes.push(field);
  }
  change.known.push(
    ...[...tables].flatMap((table) => usersOfTable(snapshot, table)),
    ...usersOfColumns(snapshot, change.columns).map((user) => ({ ...user, ofColumn: true })),
  );
}
