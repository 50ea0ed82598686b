// What Flask's routers and Starlette's have in common.

import { nameOf } from '../../files/paths.js';
import type { Call, FrameworkFile, RouteInput } from '../../model/framework-file.js';
import {
  firstGiven,
  type Given,
  memberOf,
  type SymbolRef,
  type Traced,
  type TracedCall,
  UNTRACED,
} from '../../model/traced.js';

export const VERB = /^(get|post|put|patch|delete|head|options|trace)$/;

/** As `Call.argument`, for a call in any file. */
export const argumentOf = ({ args, keywords }: TracedCall, keyword: string, position = -1): Traced =>
  args[position] ?? firstGiven(memberOf(keywords, keyword));

/** The foreign class that a value is or builds on, or of which it is an object, if that is from one of these modules. */
export function foreignClassOf(file: FrameworkFile, value: Traced, modules: RegExp): string | undefined {
  const origin = file.origin(value);
  return origin && modules.test(origin.module) ? origin.steps.at(-1)?.name : undefined;
}

/** `app` in `def add_routes(app)`, which only its callers could tell more of. */
export function isUntypedParameter(file: FrameworkFile, value: Traced): boolean {
  const settled = file.settle(value);
  return settled.kind === 'parameter' && settled.type.kind === 'unknown';
}

export const startsWithSlash = (file: FrameworkFile, path: Given): boolean =>
  file.texts(path).some((text) => text.startsWith('/'));

/** The routes of a test's file serve that file alone, but a fixture's application is for other files. */
export const holdsFixtures = ({ path }: FrameworkFile): boolean => nameOf(path) === 'conftest.py';

/** The code of a symbol, given so that it keeps all its other ways of being run. */
export const codeWithin = (home: SymbolRef): Traced => ({
  kind: 'function',
  id: `${home.path}#${home.symbol}~`,
  home,
  isInline: true,
  returns: UNTRACED,
  closure: [],
});

/** The function under a decorator. In a test, a nested one is no symbol, and is known by the symbol around it. */
function decoratedBy({ path, isTest }: FrameworkFile, { from: symbol }: Call): Traced {
  return isTest ? codeWithin({ path, symbol }) : { kind: 'symbol', path, symbol };
}

/** The decorators with one of these names, each with its function. `app.get('/')(home)` counts as one. */
export function decorations(file: FrameworkFile, names: RegExp): [Call, Traced][] {
  const written = file.decorators.filter(({ name }) => names.test(name));
  const applied = file.calls.flatMap((outer, at): [Call, Traced][] => {
    const inner = file.calls[at + 1];
    const isApplied = outer.name === '' && inner && names.test(inner.name) && outer.value.callee === inner.value;
    return isApplied && outer.args[0] ? [[inner, outer.args[0]]] : [];
  });
  return [...written.map((call): [Call, Traced] => [call, decoratedBy(file, call)]), ...applied];
}

/** A class has a route for each method that is named after a verb. False if it has no such method. */
export function addClassRoutes(file: FrameworkFile, call: Call, view: SymbolRef, route: RouteInput): boolean {
  const allowed = Array.isArray(route.method) ? route.method : file.texts(route.method);
  const isAllowed = (verb: string): boolean =>
    allowed.length === 0 || allowed.some((one) => one.toLowerCase() === verb);
  const handlers = [...file.members(view)].filter(([name]) => VERB.test(name) && isAllowed(name));
  const middleware = [...(route.middleware ?? []), view];
  for (const [method, handler] of handlers) file.route(call, { ...route, method, handler, middleware });
  return handlers.length > 0;
}

/** A client may follow a redirect, and then runs the route that it leads to. */
export function addRedirect(file: FrameworkFile, call: Call, url: Given): void {
  file.request(call, { method: 'GET', url, isGuess: true, isLoose: true });
}
