// A change to a table, or to what defines one, reaches the code that touches it.
import { isCode } from '../../frameworks/registry.js';
import type { IndexView } from '../../index/snapshot.js';
import { stepOf } from '../reach/dependents.js';
import type { KnownDependent, Seeds } from '../reach/reach.js';
import { walkSymbols } from '../reach/symbols.js';
import { tablesDefinedBy, tableUsers } from './table-usage.js';

export function usersOfTables(view: IndexView, { files, nodes }: Seeds, named: readonly number[]): KnownDependent[] {
  const graph = view.graph();
  // An enum in a schema defines no table, but the models that use it do.
  const inSchemas = nodes.filter((node) => !isCode(view.file(graph.fileOf(node)).path));
  const models = inSchemas.length > 0 ? walkSymbols(view, inSchemas, { types: true, eager: false }).nodes : [];
  const tables = new Set([...named, ...tablesDefinedBy(view, [...files, ...nodes, ...models])]);
  return [...tables].flatMap((table) =>
    tableUsers(view, table).map((edge) => {
      const node = graph.from(edge);
      return { file: graph.fileOf(node), node, typeOnly: false, step: stepOf(view, edge, table) };
    }),
  );
}
