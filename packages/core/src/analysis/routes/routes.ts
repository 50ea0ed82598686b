// The routes in the graph, and the requests that none of them serves.

import type { Route, RouteClient, RoutesAnswer, UnmatchedRequest } from '../../api/types/routes.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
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

export function clientEdges(snapshot: Snapshot, node: number): number[] {
  const graph = snapshot.graph();
  return [...graph.incoming.of(node)].filter((edge) => graph.kind(edge) === Edge.consumes);
}

function placeOf(snapshot: Snapshot, edge: number): { path: string; line: number; symbol: string } {
  const graph = snapshot.graph();
  const from = graph.from(edge);
  return { path: snapshot.file(graph.fileOf(from)).path, line: graph.line(edge), symbol: snapshot.nameOf(from) };
}

export function describeRoute(snapshot: Snapshot, { method, path, node, provision }: RouteNode): Route {
  const graph = snapshot.graph();
  const clients = clientEdges(snapshot, node).map(
    (edge): RouteClient => ({
      ...placeOf(snapshot, edge),
      confidence: graph.bits(edge) & Flag.possible ? 'possible' : 'exact',
      isTest: snapshot.isTest(snapshot.file(graph.fileOf(graph.from(edge)))),
    }),
  );
  clients.sort(
    (a, b) =>
      Number(a.isTest) - Number(b.isTest) ||
      compareText(a.confidence, b.confidence) ||
      compareText(a.path, b.path) ||
      a.line - b.line,
  );
  return { method, path, handler: placeOf(snapshot, provision), clients };
}

export function unmatchedRequests(snapshot: Snapshot): (UnmatchedRequest & { node: number })[] {
  const graph = snapshot.graph();
  const requests = [...snapshot.namedNodes(NodeKind.request)].flatMap(([name, named]) => {
    const [method = '', url] = name.split(/ (.*)/s);
    if (!url) return [];
    return clientEdges(snapshot, named).map((edge) => ({
      ...placeOf(snapshot, edge),
      method,
      url,
      node: graph.from(edge),
    }));
  });
  return requests
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.url, b.url))
    .map(({ path, line, method, url, node }) => ({ path, line, method, url, node }));
}

/** The code that makes a request whose URL cannot be read, and so may come to any route. */
export function blindClients(snapshot: Snapshot): number[] {
  const node = snapshot.namedNodes(NodeKind.request).get('');
  return node === undefined ? [] : clientEdges(snapshot, node).map((edge) => snapshot.graph().from(edge));
}

export function listRoutes(snapshot: Snapshot, filter = ''): RoutesAnswer {
  const wanted = filter.trim().toLowerCase();
  const has = (...texts: string[]): boolean => texts.some((text) => text.toLowerCase().includes(wanted));
  const routes = allRoutes(snapshot).filter(({ method, path, handler }) =>
    has(`${method} ${path}`, `${handler.path}#${handler.symbol}`),
  );
  return {
    routes: routes.map((route) => describeRoute(snapshot, route)),
    unmatched: unmatchedRequests(snapshot).flatMap(({ path, line, method, url }) =>
      has(`${method} ${url}`) ? [{ path, line, method, url }] : [],
    ),
  };
}
