// Routes with their handlers and clients.

import type { Impact, ReachedRoute, Route, RouteClient, RoutesAnswer } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { labelOf } from './elsewhere.js';
import { clean, firstFew, type List, list, page, styleOf, type TextOptions } from './page.js';

/** Up to this many routes, each client has a line. */
const FEW_ROUTES = 10;
const FEW_CLIENTS = 8;
const FEW_REACHED = 5;

const placeText = ({ path, line, symbol }: Route['handler']): string => `${path}:${line} ${symbol}`.trimEnd();

function clientText(client: RouteClient): string {
  const marks = [client.isTest && 'test', client.confidence === 'possible' && 'possible'].filter(Boolean);
  return `${clean(placeText(client))}${marks.length > 0 ? ` [${marks.join(', ')}]` : ''}`;
}

/** With those in linked repositories. */
export const clientsOf = ({ clients, elsewhere = [] }: Route): RouteClient[] => [
  ...clients,
  ...elsewhere.map((client) => ({ ...client, path: `${labelOf(client.repository, elsewhere)}/${client.path}` })),
];

function clientCount(route: Route): string {
  const clients = clientsOf(route);
  const possible = clients.filter(({ confidence }) => confidence === 'possible').length;
  if (clients.length === 0) return 'no client found';
  return `${plural(clients.length, 'client')}${possible > 0 ? ` (${possible} possible)` : ''}`;
}

function routeLine(route: Route, options: TextOptions, mark = ''): string {
  const { method, path, handler } = route;
  // The name of an inline handler only repeats its route.
  const place = placeText(handler.symbol.includes('/') ? { ...handler, symbol: '' } : handler);
  return `  ${clean(`${method} ${path}`)}${mark}  ${styleOf(options).dim(`${clean(place)}, ${clientCount(route)}`)}`;
}

/** The routes that a change reaches. Their clients are among its dependents. */
export function reachedRouteList({ routes }: Impact, options: TextOptions): List {
  const line = (route: ReachedRoute): string =>
    routeLine(route, options, route.confidence === 'possible' ? ' [possible]' : '');
  return list({
    name: 'routes',
    title: 'Routes',
    items: routes,
    weight: 2,
    line,
    digest: firstFew(routes, FEW_REACHED, line),
  });
}

export function routesText(
  { routes, unmatched }: RoutesAnswer,
  options: TextOptions & { filter?: string } = {},
): string {
  const { bold, dim } = styleOf(options);
  const { filter, all, only, reader } = options;
  const matching = filter ? ` for ${clean(filter)}` : '';
  if (routes.length + unmatched.length === 0)
    return filter ? `No route was found${matching}.` : 'No routes were found in the frameworks that cograph reads.';
  const showsClients = all || routes.length <= FEW_ROUTES;
  const requested = routes.filter((route) => clientsOf(route).length > 0).length;
  const where = routes.some(({ elsewhere }) => elsewhere) ? 'the project or a linked repository' : 'the project';
  const head = [`${bold(plural(routes.length, 'route'))}${matching}, ${requested} with clients in ${where}`];
  if (!showsClients && requested > 0) head.push(`Give a ${filter ? 'narrower ' : ''}filter to see the clients.`);
  const withClients = (route: Route): string => {
    const own = clientsOf(route);
    const shown = all ? own : own.slice(0, FEW_CLIENTS);
    const left = own.length - shown.length;
    const how = reader === 'person' ? 'add --all or --json' : 'ask with only="clients"';
    const rest = left > 0 ? [dim(`… ${left} more: ${how}`)] : [];
    return [routeLine(route, options), ...shown.map(clientText), ...rest].join('\n    ');
  };
  const clients = list({
    name: 'clients',
    title: 'Clients',
    items: only === 'clients' ? routes.flatMap((route) => clientsOf(route).map((client) => ({ route, client }))) : [],
    weight: 1,
    line: ({ route, client }, previous) =>
      `${route === previous?.route ? '' : `${routeLine(route, options)}\n`}    ${clientText(client)}`,
  });
  const requests = list({
    name: 'unmatched',
    title: `Requests that no route ${unmatched.some(({ servedBy }) => servedBy) ? 'of this repository ' : ''}serves`,
    items: unmatched.toSorted((a, b) => Number(Boolean(a.servedBy)) - Number(Boolean(b.servedBy))),
    weight: 1,
    line: ({ path, line, method, url, servedBy }) => {
      const handler = servedBy ? `, served by ${labelOf(servedBy.repository)}/${servedBy.path} ${servedBy.symbol}` : '';
      return `  ${clean(`${method} ${url}`)}  ${dim(clean(`${path}:${line}${handler}`.trimEnd()))}`;
    },
  });
  const line = (route: Route): string => (showsClients ? withClients(route) : routeLine(route, options));
  return page(
    head,
    [list({ name: 'routes', title: 'Routes', items: routes, weight: 4, line }), clients, requests],
    options,
  );
}
