// The routes in the graph.

import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, NodeKind } from '../../model/edges.js';
import { type RouteKey, routeNamed } from '../../model/wiring.js';
import { compareText, pushTo } from '../../support/collections.js';

export interface RouteNode extends RouteKey {
  node: number;
  /** The edge from its handler. */
  provision: number;
}

const ROUTES = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const all = [...snapshot.namedNodes(NodeKind.route)].flatMap(([name, node]): RouteNode[] => {
    const provision = graph.incoming.of(node).find((edge) => graph.kind(edge) === Edge.provides);
    const isOwn = provision !== undefined && !snapshot.isTest(snapshot.file(graph.fileOf(graph.from(provision))));
    return isOwn ? [{ ...routeNamed(name), node, provision }] : [];
  });
  all.sort(
    (a, b) =>
      compareText(a.path, b.path) || compareText(a.method, b.method) || compareText(a.handler.path, b.handler.path),
  );
  const byHandler = new Map<number, RouteNode[]>();
  for (const route of all) pushTo(byHandler, graph.from(route.provision), route);
  return { all, byHandler };
});

/** In the order of paths. Those that a test sets up for itself are left out. */
export const allRoutes = (snapshot: Snapshot): RouteNode[] => snapshot.get(ROUTES).all;

/** The routes that these nodes are the handlers of, in the order of the nodes. */
export function routesServedBy(snapshot: Snapshot, nodes: Iterable<number>): RouteNode[] {
  const { byHandler } = snapshot.get(ROUTES);
  return byHandler.size === 0 ? [] : [...nodes].flatMap((node) => byHandler.get(node) ?? []);
}
