// Routes with their middleware, and the requests that they serve.

import { Edge, Flag, type NodeKey, NodeKind } from '../../model/edges.js';
import { HOLE, type SymbolRef, symbolKey } from '../../model/traced.js';
import { ROUTE_NAME_MARK, routeName } from '../../model/wiring.js';
import { getOrCreate } from '../../support/collections.js';
import { type AddEdge, OWN_LINE, type Placed, type Prepare, type Setting } from './placed.js';
import { addProvider } from './providers.js';
import { requestMatcher } from './requests.js';
import { type Route, routesOf } from './routes.js';

const routeNode = (route: Route): NodeKey => ({ named: NodeKind.route, name: routeName(route) });

/** Middleware ahead of no known route, as in `app.use('/graphql', serve)`, stays in use by the file that sets it up. */
function keepLoneMiddleware(add: AddEdge, statements: readonly Placed[], ahead: ReadonlyMap<string, SymbolRef>): void {
  for (const statement of statements) {
    if (statement.kind !== 'middleware') continue;
    for (const code of statement.middleware)
      if (!ahead.has(symbolKey(code))) add({ path: statement.file, symbol: '' }, code, Edge.references, OWN_LINE);
  }
}

const startOf = (path: string): string => /^\/[\w-]+\//.exec(path)?.[0] ?? '';

/** The middleware that any request of a test may run: that of its own project, if that has some. */
function generalMiddleware(statements: readonly Placed[], setting: Setting): (test: string) => Iterable<SymbolRef> {
  const all = new Map<string, SymbolRef>();
  const byProject = new Map<string, typeof all>();
  for (const statement of statements) {
    if (statement.kind !== 'middleware' || setting.isTest(statement.file)) continue;
    for (const code of statement.middleware) {
      all.set(symbolKey(code), code);
      getOrCreate(byProject, setting.projectOf(statement.file), () => new Map()).set(symbolKey(code), code);
    }
  }
  return (test) => (byProject.get(setting.projectOf(test)) ?? all).values();
}

export const joinRoutes: Prepare = (statements, _allAsked, addDeclared, setting) => {
  const { isTest } = setting;
  const routes = routesOf(statements, isTest);
  for (const route of routes) {
    addProvider(addDeclared, route.handler, routeNode(route), route.statement);
    const isOther = ({ path, symbol }: SymbolRef): boolean =>
      path !== route.handler.path || symbol !== route.handler.symbol;
    for (const middleware of route.middleware.filter(isOther))
      addDeclared(route.handler, middleware, Edge.behind, OWN_LINE);
  }
  const ahead = new Map(routes.flatMap(({ middleware }) => middleware.map((code) => [symbolKey(code), code] as const)));
  keepLoneMiddleware(addDeclared, statements, ahead);
  const general = generalMiddleware(statements, setting);
  const match = requestMatcher(routes, isTest);
  const starts = new Set(routes.flatMap(({ path }) => startOf(path) || []));
  const joinRequest = (request: Placed<'request'>, add: AddEdge): void => {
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
      for (const code of general(path)) add({ path, symbol }, code, Edge.requests | Flag.possible, line);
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
  };
  return {
    answer(asked, add) {
      for (const request of routes.length > 0 ? asked : []) if (request.kind === 'request') joinRequest(request, add);
    },
    bearing: () => '',
  };
};
