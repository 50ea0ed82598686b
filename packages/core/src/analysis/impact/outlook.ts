// The tests for a change and the doubts about it. They are worked out together, since each opening adds to both.

import type { Snapshot } from '../../index/snapshot.js';
import { tablesDefinedBy } from '../data/table-usage.js';
import { condense, tableGaps } from '../data/unknowns.js';
import { probableModels, unseenTableUsers } from '../data/unseen-users.js';
import { clientlessOpenings } from '../openings/clientless.js';
import { findOpenings } from '../openings/find.js';
import { isAside } from '../openings/usage.js';
import { blindClients, type RouteNode, routesServedBy } from '../routes/routes.js';
import { type Selection, selectTests } from '../tests/select.js';
import { type Doubts, findDoubts } from '../unknowns/completeness.js';
import type { Change } from './change.js';

/** `dependents` are files that are already known to depend on the change. */
export function outlookOf(
  snapshot: Snapshot,
  change: Change,
  { importsOnly = false, dependents = [] }: { importsOnly?: boolean; dependents?: Iterable<number> } = {},
): Doubts & { tests: Selection; routes: RouteNode[] } {
  // Whoever uses a table depends on its structure, so a gap among its users is a gap among the dependents.
  const tables = [
    ...new Set([
      ...change.tables,
      ...change.columns.map(({ table }) => table),
      ...tablesDefinedBy(snapshot, [...change.files, ...change.nodes]),
    ]),
  ];
  const models = tables
    .flatMap((table) => probableModels(snapshot, table))
    .flatMap(({ id }) => snapshot.graph().withMembers(id));
  const seeds = { ...change, nodes: [...change.nodes, ...models] };
  const { openings: found, reached, upstream, clients } = findOpenings(snapshot, seeds);
  const routes = routesServedBy(snapshot, upstream);
  const openings = [...change.closed, ...found, ...clientlessOpenings(snapshot, routes, change.nodes)];
  // A test whose URL cannot be read may request any route.
  const blind =
    routes.length > 0 || change.losesRoutes
      ? blindClients(snapshot, change.losesRoutes ? undefined : routes).filter((node) =>
          isAside(snapshot, snapshot.file(snapshot.graph().fileOf(node)).path),
        )
      : [];
  // The lines that use a probable model say more than that it is one.
  const shown =
    models.length > 0 && change.origins.size === 0 ? [] : openings.filter((one) => !change.linked?.settles(one));
  const { hiding: own, notes } = findDoubts(snapshot, change, shown, [...reached, ...dependents]);
  const hiding = [...own, ...(change.linked?.hiding ?? [])];
  const unseen = tables.flatMap((table) => unseenTableUsers(snapshot, table));
  const gaps = tables.length > 0 ? condense(tableGaps(snapshot)) : [];
  return {
    routes,
    tests: selectTests(
      snapshot,
      { ...seeds, nodes: [...seeds.nodes, ...blind] },
      change.paths,
      { openings, clients },
      importsOnly,
    ),
    hiding:
      change.tables.length + change.columns.length > 0
        ? [...unseen, ...gaps, ...hiding]
        : [...hiding, ...unseen, ...gaps],
    notes,
  };
}
