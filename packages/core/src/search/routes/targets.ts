// `route:GET /users/{id}` as a target: it means the route's handler.

import { nearMatches } from '../../index/near-matches.js';
import type { Snapshot } from '../../index/snapshot.js';
import { resolveTarget, symbolLabel, type Target } from '../../index/targets.js';
import { CographError } from '../../support/errors.js';
import { allRoutes, type RouteNode } from './list.js';
import { type Address, pathOfUrl, readAddress, routesAt } from './match.js';

const MAX_LENGTH = 2000;
const MAX_NEAR = 5;
const MAX_LISTED = 12;

const labelOf = ({ method, path }: RouteNode): string => `route:${method} ${path}`;

export const isRouteTarget = (written: string): boolean => written.startsWith('route:');

/** The file, where the handler has no symbol. */
export function handlerOf(snapshot: Snapshot, { provision }: RouteNode): Target {
  const graph = snapshot.graph();
  const node = graph.from(provision);
  const file = snapshot.file(graph.fileOf(node));
  const symbol = node === file.id ? undefined : snapshot.symbols.byId(node);
  return symbol
    ? { kind: 'symbol', label: symbolLabel(symbol), file, symbol }
    : { kind: 'file', label: file.path, file };
}

function missingRoute(snapshot: Snapshot, written: string, { url }: Address): CographError {
  const all = allRoutes(snapshot);
  if (all.length === 0) return new CographError('NOT_FOUND', `No routes were found in ${snapshot.root}.`);
  // `/user/42` is nearer to `/users/{id}` than its letters say.
  const shapeOf = (label: string): string => label.replace(/^route:\w+ /, '').replace(/\{[^}]*\}|(?<=\/)\d+\b/g, '{}');
  const near = new Set([
    ...routesAt(snapshot, { url }).map(labelOf),
    ...nearMatches(pathOfUrl(url), new Set(all.map(labelOf)), shapeOf),
  ]);
  const advice =
    near.size > 0 ? `Did you mean: ${[...near].slice(0, MAX_NEAR).join(', ')}?` : '`cograph routes` lists them.';
  return new CographError('NOT_FOUND', `No route serves ${written.slice('route:'.length).trim()}. ${advice}`);
}

/** The routes that a target names, which all have one handler. */
export function resolveRoutes(snapshot: Snapshot, written: string): [RouteNode, ...RouteNode[]] {
  const address = readAddress(written);
  if (!address.url || written.length > MAX_LENGTH || written.includes('\0')) {
    const message = `Write a route as route:GET /users/{id}, in at most ${MAX_LENGTH} characters.`;
    throw new CographError('INVALID_INPUT', message);
  }
  const routes = routesAt(snapshot, address);
  const [first, ...others] = routes;
  if (!first) throw missingRoute(snapshot, written, address);
  const graph = snapshot.graph();
  if (others.every(({ provision }) => graph.from(provision) === graph.from(first.provision))) return [first, ...others];
  // Two services may have one method and path, and then only the handler tells them apart.
  const choices = routes.map((route) =>
    routes.some((other) => other !== route && labelOf(other) === labelOf(route))
      ? handlerOf(snapshot, route).label
      : labelOf(route),
  );
  const more = choices.length > MAX_LISTED ? [`and ${choices.length - MAX_LISTED} more`] : [];
  const lines = [`${written} names ${routes.length} routes. Give one of:`, ...choices.slice(0, MAX_LISTED), ...more];
  throw new CographError('AMBIGUOUS', lines.join('\n  '));
}

/** Any target, a route included. */
export function resolveTargetOrRoute(snapshot: Snapshot, written: string, cwd?: string): Target {
  return isRouteTarget(written)
    ? handlerOf(snapshot, resolveRoutes(snapshot, written)[0])
    : resolveTarget(snapshot, written, cwd);
}
