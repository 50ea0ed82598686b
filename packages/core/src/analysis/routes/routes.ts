// The routes with their clients, and the requests that none of them serves.

import type { Route, RouteClient, RoutesAnswer, UnmatchedRequest } from '../../api/types/routes.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { allRoutes, provisionOf, type RouteNode } from '../../search/routes/list.js';
import { readAddress, routesAt, takesMethod } from '../../search/routes/match.js';
import { compareText } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { packagesOf } from '../reach/packages.js';

export { allRoutes, type RouteNode, routesServedBy } from '../../search/routes/list.js';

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

/**
 * The code that makes a request whose URL cannot be read, and so may come to any route. With `routes`, it is without the
 * code that is a stranger to all of those and has routes of its own to come to.
 */
export function blindClients(snapshot: Snapshot, routes?: readonly RouteNode[]): number[] {
  const [graph, packages] = [snapshot.graph(), packagesOf(snapshot)];
  const node = snapshot.namedNodes(NodeKind.request).get('');
  const clients = node === undefined ? [] : clientEdges(snapshot, node).map((edge) => graph.from(edge));
  if (!routes || clients.length === 0) return clients;
  const oneForEachPackage = (provisions: number[]): number[] => [
    ...new Map(provisions.map((edge) => [packages.of(graph.ownerOf(edge)), graph.ownerOf(edge)])).values(),
  ];
  const homes = oneForEachPackage(routes.map(({ provision }) => provision));
  const servers = once(() =>
    oneForEachPackage(
      [...snapshot.namedNodes(NodeKind.route).values()].flatMap((route) => provisionOf(snapshot, route) ?? []),
    ),
  );
  return clients.filter((client) => {
    const isNear = (file: number): boolean => !packages.areStrangers(graph.fileOf(client), file);
    return homes.some(isNear) || !servers().some(isNear);
  });
}

export function listRoutes(snapshot: Snapshot, filter = ''): RoutesAnswer {
  const address = readAddress(filter);
  const wanted = address.url.toLowerCase();
  const has = (...texts: string[]): boolean => texts.some((text) => text.toLowerCase().includes(wanted));
  const served = new Set(wanted.includes('/') ? routesAt(snapshot, address) : []);
  const routes = allRoutes(snapshot).filter(
    (route) =>
      served.has(route) ||
      (takesMethod(route, address) && has(route.path, `${route.handler.path}#${route.handler.symbol}`)),
  );
  return {
    routes: routes.map((route) => describeRoute(snapshot, route)),
    unmatched: unmatchedRequests(snapshot).flatMap(({ path, line, method, url }) =>
      takesMethod({ method }, address) && has(url) ? [{ path, line, method, url }] : [],
    ),
  };
}
