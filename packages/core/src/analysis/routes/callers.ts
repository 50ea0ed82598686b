// The callers of a route, where its handler's would not be the same.

import type { Caller } from '../../api/types/impact.js';
import type { Snapshot } from '../../index/snapshot.js';
import { handlerOf, resolveRoutes } from '../../search/routes/targets.js';
import { describeRoute } from './routes.js';

/**
 * A handler may serve other routes too, whose clients are left out. Where it has no symbol, its file stands in for it,
 * and only the clients count.
 */
export function callersOfRoute(snapshot: Snapshot, written: string, ofHandler: readonly Caller[]): Caller[] {
  const routes = resolveRoutes(snapshot, written);
  const handler = handlerOf(snapshot, routes[0]);
  const clients = routes.flatMap((route) => describeRoute(snapshot, route).clients);
  if (handler.kind !== 'symbol') {
    return clients.map(({ isTest: _, ...client }) => ({
      ...client,
      kind: 'requests',
      callee: handler.label,
      reason: client.confidence === 'possible' ? 'its URL or its method fits this route only in part' : undefined,
    }));
  }
  const places = new Set(clients.map(({ path, line }) => `${path}:${line}`));
  return ofHandler.filter(({ kind, path, line }) => kind !== 'requests' || places.has(`${path}:${line}`));
}
