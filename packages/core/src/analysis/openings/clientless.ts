// Routes that nothing in the project requests. Somebody does, or they would not be there.

import type { Snapshot } from '../../index/snapshot.js';
import { clientEdges, type RouteNode } from '../routes/routes.js';
import type { Opening } from './opening.js';

/** A change that also reaches a route with a client has shown its effect there, so then only its own routes count. */
export function clientlessOpenings(
  snapshot: Snapshot,
  routes: readonly RouteNode[],
  changed: readonly number[],
): Opening[] {
  const graph = snapshot.graph();
  const isChanged = new Set(changed);
  const withClients = new Set(
    routes.filter(({ node }) => clientEdges(snapshot, node).length > 0).map(({ provision }) => graph.from(provision)),
  );
  return routes.flatMap(({ method, path: url, handler, provision }): Opening[] => {
    const node = graph.from(provision);
    const isUpstream = !isChanged.has(node);
    if (withClients.has(node) || (isUpstream && withClients.size > 0)) return [];
    // An inline handler is named by its route already.
    const subject = handler.symbol.includes('/') ? '' : handler.symbol;
    const finding = (): string =>
      `${subject} serves ${method} ${url}, which nothing in the project requests`.trimStart();
    return [
      { path: handler.path, line: graph.line(provision), code: 'route_without_client', paths: [], isUpstream, finding },
    ];
  });
}
