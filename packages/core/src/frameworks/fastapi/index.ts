// FastAPI's routers, and those of Starlette, on which it is built.

import type { Call, FrameworkFile, RouteInput } from '../../model/framework-file.js';
import { firstGiven, HOLE, type Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import {
  addClassRoutes,
  addRedirect,
  decorations,
  foreignClassOf,
  holdsFixtures,
  isUntypedParameter,
  startsWithSlash,
  VERB,
} from '../python-routers/routers.js';
import { codeAhead, explainDependencies } from './dependencies.js';

const MODULES = /^(fastapi|starlette)\b/;
const APP = /^(FastAPI|Starlette)$/;
const ROUTER = /^(FastAPI|Starlette|APIRouter|Router|Mount|Host)$/;
const ROUTE = /^(API)?(WebSocket)?Route$/;
const DECORATES = /^(get|post|put|patch|delete|head|options|trace|(api_|websocket_)?route|websocket|middleware)$/;
const ADDS_ROUTE = /^add_(api_)?(websocket_)?route$/;

function isRouter(file: FrameworkFile, value: Traced): boolean {
  if (ROUTER.test(foreignClassOf(file, value, MODULES) ?? '')) return true;
  const settled = file.settle(value);
  return settled.kind === 'member' && settled.name === 'router' && isRouter(file, settled.holder);
}

/** `app.router` has the routes of `app`. */
function routerOf(file: FrameworkFile, { receiver }: Call): Traced {
  return receiver.kind === 'member' && receiver.name === 'router' && isRouter(file, receiver.holder)
    ? receiver.holder
    : receiver;
}

/** `kind` is the name of the method or class that makes the route. */
function routeAt(file: FrameworkFile, call: Call, kind: string, router: Traced, handler: Traced): RouteInput {
  const listed = firstGiven(call.argument('methods'), 'GET');
  const method = VERB.test(kind) ? kind : /websocket/i.test(kind) ? 'WS' : listed;
  const name = file.text(call.argument('name')) ?? file.codeIn(handler).at(-1)?.symbol.split('.').at(-1);
  const middleware = codeAhead(file, call.value);
  return { router, method, path: call.argument('path', 0), name, keepsSlash: true, handler, middleware };
}

function addEndpoint(file: FrameworkFile, call: Call, kind: string, router: Traced): void {
  const endpoint = firstGiven(call.argument('endpoint', 1), call.argument('route'));
  const route = routeAt(file, call, kind, router, endpoint);
  const view = file.settle(endpoint);
  const isClass = view.kind === 'symbol' && foreignClassOf(file, view, MODULES) === 'HTTPEndpoint';
  if (!isClass || !addClassRoutes(file, call, view, { ...route, method: call.argument('methods') }))
    file.route(call, route);
}

function readDecorator(file: FrameworkFile, call: Call, code: Traced): void {
  const { name, receiver } = call;
  const isLikely = (): boolean =>
    name !== 'route' &&
    !file.imports.some(({ specifier }) => /^flask\b/.test(specifier)) &&
    isUntypedParameter(file, receiver) &&
    startsWithSlash(file, call.argument('path', 0));
  if (!isRouter(file, receiver) && !isLikely()) return;
  const router = routerOf(file, call);
  if (name === 'middleware') file.middleware(call, router, [code]);
  else file.route(call, routeAt(file, call, name, router, code));
}

/** True if the call makes a router or a route. */
function readConstruction(file: FrameworkFile, call: Call): boolean {
  const { value, target } = call;
  const kind = foreignClassOf(file, target, MODULES) ?? '';
  if (kind === 'RedirectResponse') addRedirect(file, call, call.argument('url', 0));
  // An item of a list of routes is a router with that one route, and is mounted by whatever takes the list.
  if (ROUTE.test(kind)) addEndpoint(file, call, kind, value);
  if (!ROUTER.test(kind)) return ROUTE.test(kind);
  const prefix = kind === 'Mount' ? call.argument('path', 0) : call.argument('prefix');
  file.router(value, { prefix, isApp: APP.test(kind) });
  const children = file.items(call.argument('routes', kind === 'Router' ? 0 : undefined));
  if (/^(Mount|Host)$/.test(kind)) children.push(...file.options(call.argument('app', 1)));
  for (const child of children) file.mount(call, value, child);
  // The project's own subclass may add dependencies, or wrap each handler.
  const ahead = [...codeAhead(file, value), target, call.argument('route_class')];
  if (ahead.some((code) => file.codeIn(code).length > 0)) file.middleware(call, value, ahead);
  return true;
}

function readInclusion(file: FrameworkFile, call: Call): void {
  const [parent, child] = [routerOf(file, call), call.argument('router', 0)];
  const [prefix, ahead] = [call.argument('prefix'), codeAhead(file, call.value)];
  // The dependencies are for this inclusion alone, so it is a router of its own in between.
  file.mount(call, parent, call.value.id, { prefix });
  file.mount(call, call.value.id, child);
  file.middleware(call, call.value.id, ahead);
}

function readMounts(file: FrameworkFile, calls: readonly Call[]): void {
  const mounts = calls.map((call) => {
    const [prefix, child] = [call.argument('path', 0), call.argument('app', 1)];
    const made = file.settle(child);
    const isKnown = file.texts(prefix).some((text) => text !== HOLE);
    return { call, prefix, child, isKnown, id: made.kind === 'call' ? made.id : call.value.id };
  });
  for (const { call, prefix, child, isKnown, id } of mounts) {
    // A path from a setting, beside a written one for the same application, is the other branch of an `if`.
    if (!isKnown && mounts.some((other) => other.isKnown && other.id === id)) file.explain(call);
    else if (isRouter(file, child) || isUntypedParameter(file, child))
      file.mount(call, routerOf(file, call), child, { prefix });
  }
}

function read(file: FrameworkFile): void {
  if (holdsFixtures(file)) return;
  for (const [call, code] of decorations(file, DECORATES)) readDecorator(file, call, code);
  const understood = new Set<Call>();
  const mounts: Call[] = [];
  for (const call of file.calls) {
    const { name } = call;
    if (/^[A-Z]/.test(name)) {
      if (readConstruction(file, call)) understood.add(call);
    } else if (name === 'include_router' && call.target.kind !== 'symbol') {
      readInclusion(file, call);
      understood.add(call);
    } else if (name === 'mount' && isRouter(file, call.receiver)) mounts.push(call);
    else if (name === 'add_middleware' && isRouter(file, call.receiver))
      file.middleware(call, call.receiver, [call.argument('middleware_class', 0), call.argument('dispatch')]);
    else if (ADDS_ROUTE.test(name) && isRouter(file, call.receiver)) {
      addEndpoint(file, call, name, routerOf(file, call));
      understood.add(call);
    }
  }
  readMounts(file, mounts);
  explainDependencies(file, understood);
}

export const fastApi: Framework = {
  name: 'FastAPI and Starlette',
  reads:
    'Routes through `APIRouter` and its subclasses, `include_router`, `mount` and lists of `Route`; `Depends` and middleware.',
  languages: ['Python'],
  imports: MODULES,
  dependencies: ['fastapi', 'starlette'],
  read,
  hooks: { Python: async () => ({ handlerDecorators: DECORATES }) },
};
