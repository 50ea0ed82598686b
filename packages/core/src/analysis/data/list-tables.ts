// The answer to `table`.
import type { TablesAnswer, TableUsage } from '../../api/types/data.js';
import { presentColumns } from '../../index/columns.js';
import { nearMatches } from '../../index/near-matches.js';
import type { Snapshot } from '../../index/snapshot.js';
import { findColumnTarget, findTable } from '../../index/table-targets.js';
import { NodeKind } from '../../model/edges.js';
import { plainName, withoutSchema } from '../../model/tables.js';
import { CographError } from '../../support/errors.js';
import { columnUsage, tablesDefinedBy, usageOf } from './table-usage.js';
import { condense, tableGaps } from './unknowns.js';
import { unseenTableUsers } from './unseen-users.js';

const MAX_NAME_LENGTH = 512;

/** By the table's name, with or without quotes and schema, or else by the name of its model. */
function findTables(snapshot: Snapshot, written: string): number[] {
  const name = plainName(written.replace(/^table:|["`[\]]/g, ''));
  const exact = findTable(snapshot, name);
  if (exact) return [exact.node];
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
  const target = name !== undefined && nodes.length === 0 ? findColumnTarget(snapshot, name) : undefined;
  if (target?.column) {
    const column = columnUsage(snapshot, target.column);
    const { readers, writers, definitions } = column;
    const table: TableUsage = { name: target.name, readers, writers, definitions, columns: [column] };
    const unknowns = tableGaps(snapshot);
    return { tables: [table], column: column.name, complete: unknowns.length === 0, unknowns };
  }
  if (name !== undefined && nodes.length === 0) throw noSuchTable(snapshot, name);
  const matches = name === undefined ? [] : nodes.flatMap((node) => unseenTableUsers(snapshot, node));
  const unknowns = [...matches, ...tableGaps(snapshot)];
  return {
    tables: nodes.map((node) => usageOf(snapshot, node, presentColumns(snapshot, node))),
    complete: unknowns.length === 0,
    unknowns,
  };
}
