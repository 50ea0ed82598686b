import type { TableFact } from '../../languages/facts.js';
import { Edge } from '../edges.js';
import type { Linking } from './linking.js';

export function linkTables(linking: Linking, tables: readonly TableFact[]): void {
  for (const { from, line, access, table } of tables) {
    const bits = access === 'write' ? Edge.writes_table : Edge.reads_table;
    if ('name' in table) linking.edges.push({ from, to: { named: 'table', name: table.name }, bits, line });
  }
}
