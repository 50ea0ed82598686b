// A change to a column reaches the code that names it. Code that takes its row whole is only possibly affected.

import { allColumns, type Column, columnAt, definersOf } from '../../index/columns.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag, kindSet, NodeKind } from '../../model/edges.js';
import { columnName, plainSpelling } from '../../model/schema.js';
import { withoutSchema } from '../../model/tables.js';
import { once } from '../../support/lazy.js';
import { stepOf } from '../reach/dependents.js';
import { usesByName } from '../reach/fields.js';
import type { KnownDependent } from '../reach/reach.js';
import { findSpellings, type Sought, wordsOf } from './spellings.js';
import { tableUsers } from './table-usage.js';

export interface ChangedColumn extends Column {
  /** The name of a field that stood for it before the change. */
  field?: string;
}

/** A name that more tables have, such as `created_at`, tells nothing of which is meant. */
const MAX_NAMESAKES = 2;
const ACCESSES = kindSet('reads_column', 'writes_column');

/** The columns that these files or symbols, with their members, declare or alter. */
export function columnsDefinedBy(snapshot: Snapshot, nodes: readonly number[]): Column[] {
  const graph = snapshot.graph();
  const defines = (edge: number): boolean =>
    graph.kind(edge) === Edge.references || Boolean(graph.bits(edge) & Flag.structural);
  const edges = nodes.flatMap((node) => graph.withMembers(node)).flatMap((node) => [...graph.outgoing.of(node)]);
  return [
    ...new Set(
      edges.flatMap(
        (edge) =>
          (defines(edge) &&
            snapshot.namedKindOf(graph.to(edge)) === NodeKind.column &&
            columnAt(snapshot, graph.to(edge))) ||
          [],
      ),
    ),
  ];
}

const isField = (snapshot: Snapshot, node: number): boolean =>
  /^(property|method)$/.test(snapshot.symbols.kindOf(node) ?? '');

/** The symbols that stand for a column. */
export const fieldsOf = (snapshot: Snapshot, column: Column): number[] =>
  definersOf(snapshot, column)
    .map((edge) => snapshot.graph().from(edge))
    .filter((node) => isField(snapshot, node));

/** The columns that these symbols stand for, if they are fields. */
export const columnsOfFields = (snapshot: Snapshot, symbols: readonly IndexedSymbol[]): Column[] =>
  columnsDefinedBy(
    snapshot,
    symbols.flatMap(({ id, kind }) => (kind === 'property' ? id : [])),
  );

const lastNameOf = (snapshot: Snapshot, node: number): string => snapshot.nameOf(node).replace(/.*\./, '');

function soughtFor(snapshot: Snapshot, column: ChangedColumn): Sought & { column: Column; label: string } {
  const graph = snapshot.graph();
  const { table, name, field = name } = column;
  const models = [...graph.incoming.of(table)].filter((edge) => graph.kind(edge) === Edge.references);
  const tableName = withoutSchema(snapshot.nameOf(table));
  const namesakes = [...allColumns(snapshot)].filter(
    (other) => other.table !== table && plainSpelling(other.name) === plainSpelling(name),
  );
  const names = [...new Set([name, field, ...fieldsOf(snapshot, column).map((node) => lastNameOf(snapshot, node))])];
  return {
    column,
    label: columnName(snapshot.nameOf(table), name),
    names,
    holders: [
      tableName.replace(/(?<=\w{3})s$/, ''),
      ...models.map((edge) => lastNameOf(snapshot, graph.from(edge))),
    ].filter(Boolean),
    distinctive: namesakes.length > MAX_NAMESAKES ? [] : names.filter((one) => wordsOf(one).length > 1),
  };
}

/** Of one file's users, the first is the one that explains it. */
export function usersOfColumns(snapshot: Snapshot, columns: readonly ChangedColumn[]): KnownDependent[] {
  const graph = snapshot.graph();
  const userAt = (edge: number, traits: Partial<KnownDependent> = {}): KnownDependent => {
    const node = graph.from(edge);
    const possible = Boolean(graph.bits(edge) & Flag.possible);
    return {
      file: graph.fileOf(node),
      node,
      typeOnly: false,
      possible,
      step: stepOf(snapshot, edge, graph.to(edge)),
      ...traits,
    };
  };
  const guessAt = (node: number, line: number, kind: string, toSymbol: string, endsThere: boolean): KnownDependent => {
    const step = { kind, line, symbol: snapshot.nameOf(node), toPath: '', toSymbol };
    return { file: graph.fileOf(node), node, typeOnly: false, possible: true, endsThere, step };
  };
  const sought = columns.map((column) => soughtFor(snapshot, column));
  const spelled: KnownDependent[] = [];
  findSpellings(snapshot, sought, ({ label }, node, line) => spelled.push(guessAt(node, line, 'spells', label, true)));
  const named = columns.flatMap((column) => [
    ...(column.node === undefined ? [] : tableUsers(snapshot, column.node))
      .filter((edge) => ACCESSES.has(graph.bits(edge)))
      .map((edge) => userAt(edge)),
    ...definersOf(snapshot, column).map((edge) => userAt(edge, { endsThere: true })),
  ]);
  const onRows = sought.flatMap(({ column, label, names, distinctive }) => {
    const users = tableUsers(snapshot, column.table).map((edge) => graph.from(edge));
    const likely = new Set([
      ...users,
      ...spelled.flatMap(({ node, step }) => (step.toSymbol === label ? (node ?? []) : [])),
    ]);
    // Any object may have a `name`. A row is at hand where the table is queried, and in what calls that code.
    const nearby = once(() => {
      const links = snapshot.fileGraph();
      const files = new Set(users.map((node) => graph.fileOf(node)));
      const callers = [...files].flatMap((file) =>
        [...links.incoming.of(file)].filter((link) => links.bits(link) & Tie.holds),
      );
      return new Set([...files, ...callers.map((link) => links.from(link))]);
    });
    return names
      .flatMap((name) => usesByName(snapshot, name))
      .flatMap((edge) => {
        const node = graph.from(edge);
        const isLikely = distinctive.includes(snapshot.nameOf(graph.to(edge))) || likely.has(node);
        if (!isLikely && !nearby().has(graph.fileOf(node))) return [];
        return guessAt(
          node,
          graph.line(edge),
          graph.bits(edge) & Flag.writes ? 'writes_field' : 'reads_field',
          label,
          !isLikely,
        );
      });
  });
  const wholeRows = [...new Set(columns.map(({ table }) => table))].flatMap((table) =>
    tableUsers(snapshot, table)
      .filter((edge) => graph.kind(edge) !== Edge.references && !(graph.bits(edge) & Flag.narrow))
      .map((edge) => guessAt(graph.from(edge), graph.line(edge), 'takes_row', snapshot.nameOf(table), true)),
  );
  return [...named, ...onRows, ...spelled, ...wholeRows];
}
