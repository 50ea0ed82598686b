// The routes in the graph.

import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, NodeKind } from '../../model/edges.js';
import { type RouteKey, routeNamed } from '../../model/wiring.js';
import { compareText } from '../../support/collections.js';

export interface RouteNode extends RouteKey {
  node: number;
  /** The edge from its handler. */
  provision: number;
}

const byAddress = (a: RouteNode, b: RouteNode): number =>
  compareText(a.path, b.path) || compareText(a.method, b.method) || compareText(a.handler.path, b.handler.path);

/** The edge from a route's handler, unless a test sets the route up for itself. */
export function provisionOf(snapshot: Snapshot, route: number): number | undefined {
  const graph = snapshot.graph();
  const provision = graph.incoming.of(route).find((edge) => graph.kind(edge) === Edge.provides);
  return provision === undefined || snapshot.isTest(snapshot.file(graph.ownerOf(provision))) ? undefined : provision;
}

function routeAt(snapshot: Snapshot, node: number, name: string): RouteNode[] {
  const provision = provisionOf(snapshot, node);
  return provision === undefined ? [] : [{ ...routeNamed(name), node, provision }];
}

const ROUTES = keptUnless(altersGraph, (snapshot) =>
  [...snapshot.namedNodes(NodeKind.route)].flatMap(([name, node]) => routeAt(snapshot, node, name)).sort(byAddress),
);

/** In the order of paths. Those that a test sets up for itself are left out. */
export const allRoutes = (snapshot: Snapshot): RouteNode[] => snapshot.get(ROUTES);

/** The routes that these nodes are the handlers of, in the order of the nodes. */
export function routesServedBy(snapshot: Snapshot, nodes: Iterable<number>): RouteNode[] {
  const graph = snapshot.graph();
  const routes: RouteNode[] = [];
  for (const node of nodes) {
    const provisions = graph.outgoingOfKind(node, Edge.provides);
    if (provisions.length === 0) continue;
    const own = [...new Set(provisions.map((edge) => graph.to(edge)))]
      .filter((named) => snapshot.namedKindOf(named) === NodeKind.route)
      .flatMap((named) => routeAt(snapshot, named, snapshot.nameOf(named)));
    routes.push(...own.sort(byAddress));
  }
  return routes;
}
