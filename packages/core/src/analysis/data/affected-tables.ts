// The tables in a blast radius.
import type { AffectedTable } from '../../api/types/data.js';
import type { Unknown } from '../../api/types/unknowns.js';
import type { Column } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, NodeKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { type CallStep, chainOf, reachFrom, startsOf } from '../reach/callees.js';
import { definesTable, usageOf } from './table-usage.js';
import { condense, gapsWithin, tableGaps } from './unknowns.js';

export interface TableImpact {
  /** Those that the target touches itself come first. */
  tables: AffectedTable[];
  unknowns: Unknown[];
}

/** `nodes` are files and symbols, whose members count too, or tables. */
export function tableImpact(snapshot: Snapshot, nodes: readonly number[], columns: readonly Column[]): TableImpact {
  const everywhere = tableGaps(snapshot);
  if (everywhere.length === 0 && snapshot.namedNodes(NodeKind.table).size === 0) return { tables: [], unknowns: [] };
  const graph = snapshot.graph();
  const reach = reachFrom(snapshot, startsOf(snapshot, nodes));
  const found = new Map<number, { relation: AffectedTable['relation']; step?: CallStep }>();
  for (const node of nodes) if (!graph.fileOf(node)) found.set(node, { relation: 'is' });
  for (const step of reach.steps.values()) {
    for (const edge of step.previous
      ? graph.outgoingOfKind(step.node, Edge.writes_table)
      : graph.outgoing.of(step.node)) {
      const defines = !step.previous && definesTable(snapshot, edge);
      const earlier = found.get(graph.to(edge));
      if (defines ? earlier?.relation !== 'is' : graph.kind(edge) === Edge.writes_table && !earlier)
        found.set(graph.to(edge), { relation: defines ? 'defines' : 'writes', step });
    }
  }
  const parts = columns.filter(({ table }) => (found.get(table)?.relation ?? 'writes') === 'writes');
  for (const { table } of parts) found.set(table, { relation: nodes.length > 0 ? 'defines' : 'is' });
  const tables = [...found].map(([table, { relation, step }]): AffectedTable => {
    const isOwn = (node: number): boolean => {
      const reached = reach.steps.get(node);
      return reached !== undefined && (!reached.previous || reached === step);
    };
    const chain = step ? chainOf(snapshot, step) : [];
    return {
      ...usageOf(
        snapshot,
        table,
        parts.filter((column) => column.table === table),
        isOwn,
      ),
      relation,
      chain,
      confidence: step?.possible ? 'possible' : 'exact',
    };
  });
  tables.sort(
    (a, b) => compareText(a.confidence, b.confidence) || a.chain.length - b.chain.length || compareText(a.name, b.name),
  );
  // Once a table is at stake, any unread access may be to it.
  return { tables, unknowns: condense(tables.length > 0 ? everywhere : gapsWithin(snapshot, reach, true)) };
}
