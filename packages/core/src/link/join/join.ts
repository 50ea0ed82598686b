// Puts the statements of all files together, and gives the edges that they come to. It depends on nothing else, so it is
// simply done again whenever a statement changes.

import { Edge, Flag, type LinkedEdge, type NodeKey, NodeKind } from '../../model/edges.js';
import { HOLE, type SymbolRef, symbolKey } from '../../model/traced.js';
import { ROUTE_NAME_MARK, routeName, type Statement } from '../../model/wiring.js';
import { pushTo } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { joinData } from './data/join-data.js';
import type { AddEdge, Placed } from './placed.js';
import { requestMatcher } from './requests.js';
import { type Route, routesOf } from './routes.js';

/** Line 0 stands for the line of the symbol that an edge starts at, which its own file knows. */
const OWN_LINE = 0;

const routeNode = (route: Route): NodeKey => ({ named: NodeKind.route, name: routeName(route) });

function addProvider(
  add: AddEdge,
  provider: SymbolRef,
  node: NodeKey,
  { isShared, holder, line, file }: Placed<'route' | 'provide'>,
): void {
  add(
    provider,
    node,
    Edge.provides | (isShared ? 0 : Flag.served),
    isShared && provider.path === file ? line : OWN_LINE,
  );
  // A handler that is a method needs an object of its class.
  if (holder) add(provider, { path: provider.path, symbol: holder }, Edge.references, OWN_LINE);
}

/** Middleware ahead of no known route, as in `app.use('/graphql', serve)`, stays in use by the file that sets it up. */
function keepLoneMiddleware(add: AddEdge, statements: readonly Placed[], ahead: ReadonlyMap<string, SymbolRef>): void {
  for (const statement of statements) {
    if (statement.kind !== 'middleware') continue;
    for (const code of statement.middleware)
      if (!ahead.has(symbolKey(code))) add({ path: statement.file, symbol: '' }, code, Edge.references, 1);
  }
}

const startOf = (path: string): string => /^\/[\w-]+\//.exec(path)?.[0] ?? '';

function joinRoutes(add: AddEdge, statements: readonly Placed[], isTest: (path: string) => boolean): void {
  const routes = routesOf(statements, isTest);
  for (const route of routes) {
    addProvider(add, route.handler, routeNode(route), route.statement);
    const isOther = ({ path, symbol }: SymbolRef): boolean =>
      path !== route.handler.path || symbol !== route.handler.symbol;
    for (const middleware of route.middleware.filter(isOther)) add(route.handler, middleware, Edge.behind, OWN_LINE);
  }
  const ahead = new Map(routes.flatMap(({ middleware }) => middleware.map((code) => [symbolKey(code), code] as const)));
  keepLoneMiddleware(add, statements, ahead);
  if (routes.length === 0) return;
  const general = new Map(
    statements.flatMap((statement) =>
      statement.kind === 'middleware' && !isTest(statement.file)
        ? statement.middleware.map((code) => [symbolKey(code), code] as const)
        : [],
    ),
  );
  const match = requestMatcher(routes, isTest);
  const starts = new Set(routes.flatMap(({ path }) => startOf(path) || []));
  for (const request of statements) {
    if (request.kind !== 'request') continue;
    const { file: path, from: symbol, line, methods, isLink } = request;
    const outcome = match(request);
    // What only looks like a request is one all the same if it starts as the routes do, with `/api/` for instance.
    const isGuess = request.isGuess && !(outcome.kind === 'unmatched' && starts.has(startOf(outcome.url)));
    // A request runs middleware even if no route serves it, or if it is not known where its route is mounted.
    const isAstray =
      outcome.kind === 'served'
        ? !outcome.isExact && outcome.routes.some(({ isWhole }) => !isWhole)
        : outcome.kind === 'unmatched';
    if (isAstray && isTest(path) && !isLink && !isGuess)
      for (const code of general.values()) add({ path, symbol }, code, Edge.requests | Flag.possible, line);
    if (outcome.kind === 'served') {
      const doubt = outcome.isExact ? 0 : Flag.possible;
      for (const route of outcome.routes) {
        add({ path, symbol }, route.handler, (isLink ? Edge.links : Edge.requests) | doubt, line);
        add({ path, symbol }, routeNode(route), Edge.consumes | doubt, line);
      }
    } else if (outcome.kind !== 'elsewhere' && !isLink && !isGuess) {
      const url =
        outcome.kind === 'unmatched' ? outcome.url.replaceAll(HOLE, '{}').replaceAll(ROUTE_NAME_MARK, '') : '';
      add(
        { path, symbol },
        { named: NodeKind.request, name: url && `${methods[0] ?? 'ANY'} ${url}` },
        Edge.consumes,
        line,
      );
      // A test's URL that fits no route has been misread, or is refused only after the middleware has run.
      if (url && isTest(path)) add({ path, symbol }, { named: NodeKind.request, name: '' }, Edge.consumes, line);
    }
  }
}

const patternOf = (name: string): RegExp => new RegExp(`^${name.split(HOLE).map(escapeRegExp).join('.*')}$`, 's');

/** A name with a hole meets every name that it could be. */
function joinNamed(add: AddEdge, statements: readonly Placed[]): void {
  const byKind = new Map<string, Map<string, Placed<'provide'>[]>>();
  for (const statement of statements) {
    if (statement.kind !== 'provide') continue;
    const byName = byKind.get(statement.node) ?? new Map<string, Placed<'provide'>[]>();
    byKind.set(statement.node, byName);
    for (const name of statement.names) {
      pushTo(byName, name, statement);
      addProvider(add, statement.provider, { named: statement.node, name: name.replaceAll(HOLE, '*') }, statement);
    }
  }
  const withHoles = new Map(
    [...byKind].map(([kind, byName]) => [kind, [...byName.keys()].filter((name) => name.includes(HOLE))]),
  );
  for (const statement of statements) {
    if (statement.kind !== 'consume') continue;
    const { file: path, from: symbol, line, node, isCertain } = statement;
    const byName = byKind.get(node) ?? new Map<string, Placed<'provide'>[]>();
    for (const name of statement.names) {
      const pattern = name.includes(HOLE) ? patternOf(name) : undefined;
      const met = pattern ? [...byName.keys()].filter((other) => pattern.test(other)) : [name];
      const open = (withHoles.get(node) ?? []).filter(
        (other) => !met.includes(other) && (pattern || patternOf(other).test(name)),
      );
      const providers = [...met, ...open].flatMap((other) => byName.get(other) ?? []);
      // Only the name ties the two together, and two buses may each have an event of that name.
      const doubt = isCertain && !pattern && providers.length === 1 && statement.names.length === 1 ? 0 : Flag.possible;
      for (const other of providers.length > 0 ? [...met, ...open] : [])
        add({ path, symbol }, { named: node, name: other.replaceAll(HOLE, '*') }, Edge.consumes | doubt, line);
      for (const { provider, isInline } of providers) {
        const kind = provider.symbol ? Edge.calls | (isInline ? Flag.inline : 0) : Edge.references;
        add({ path, symbol }, provider, kind | doubt, line);
      }
    }
  }
}

/** `files` are in the order of their paths. The result has each file's further edges. */
export function joinWiring(
  files: readonly [path: string, Statement[]][],
  isTest: (path: string) => boolean,
): Map<string, LinkedEdge[]> {
  const statements = files.flatMap(([file, own]) => own.map((statement): Placed => ({ ...statement, file })));
  const edges = new Map<string, LinkedEdge[]>();
  const add: AddEdge = ({ path, symbol }, to, bits, line) => pushTo(edges, path, { from: symbol, to, bits, line });
  joinRoutes(add, statements, isTest);
  joinNamed(add, statements);
  joinData(add, statements);
  for (const statement of statements) {
    if (statement.kind !== 'use') continue;
    const { user, used, bits, line } = statement;
    add(user, 'family' in used ? { named: NodeKind.method(used.family), name: used.name } : used, bits, line);
  }
  return edges;
}
