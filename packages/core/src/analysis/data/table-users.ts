// A change to a table, or to what defines one, reaches the code that touches it.
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { stepOf } from '../reach/dependents.js';
import type { KnownDependent, Seeds } from '../reach/reach.js';
import { walkSymbols } from '../reach/symbols.js';
import { tablesDefinedBy, tableUsers } from './table-usage.js';

export function usersOfTables(snapshot: Snapshot, { files, nodes }: Seeds, named: readonly number[]): KnownDependent[] {
  const graph = snapshot.graph();
  // An enum in a schema defines no table, but the models that use it do.
  const inSchemas = nodes.filter((node) => !isCode(snapshot.file(graph.fileOf(node)).path));
  const models = inSchemas.length > 0 ? walkSymbols(snapshot, inSchemas, { types: true, eager: false }).nodes : [];
  const tables = new Set([...named, ...tablesDefinedBy(snapshot, [...files, ...nodes, ...models])]);
  return [...tables].flatMap((table) =>
    tableUsers(snapshot, table).map((edge) => {
      const node = graph.from(edge);
      return { file: graph.fileOf(node), node, typeOnly: false, step: stepOf(snapshot, edge, table) };
    }),
  );
}
