// Flask's applications and blueprints.

import type { Call, FrameworkFile, RouteInput } from '../../model/framework-file.js';
import { firstGiven, memberOf, type Traced, type TracedCall, type Tracer } from '../../model/traced.js';
import { urlOfRoute } from '../../model/wiring.js';
import type { Framework } from '../framework.js';
import {
  addClassRoutes,
  addRedirect,
  argumentOf,
  decorations,
  foreignClassOf,
  holdsFixtures,
  isUntypedParameter,
  startsWithSlash,
} from '../python-routers/routers.js';

const MODULES = /^flask\b/;
const ROUTER = /^(Flask|Blueprint)$/;
const DECORATES = /^(route|get|post|put|patch|delete|(before|after)_request)$/;

const isRouter = (file: FrameworkFile, value: Traced): boolean =>
  ROUTER.test(foreignClassOf(file, value, MODULES) ?? '');

/** `blog.index` is the route `index` in the namespace of the blueprint `blog`. */
const urlOfEndpoint = (endpoint: string): string => urlOfRoute(endpoint.replaceAll('.', ':'));

function routeAt(file: FrameworkFile, call: Call, handler: Traced, endpoint: Traced): RouteInput {
  const method = /route|rule/.test(call.name) ? firstGiven(call.argument('methods'), 'GET') : call.name;
  const name = file.text(endpoint) ?? file.codeIn(handler).at(-1)?.symbol.split('.').at(-1);
  return { router: call.receiver, method, path: call.argument('rule', 0), name, keepsSlash: true, handler };
}

function readDecorator(file: FrameworkFile, call: Call, code: Traced): void {
  const { name, receiver } = call;
  const isHook = name.endsWith('_request');
  const isLikely = (): boolean =>
    (name === 'route' || !file.dependsOn('fastapi')) &&
    isUntypedParameter(file, receiver) &&
    startsWithSlash(file, call.argument('rule', 0));
  if (!isRouter(file, receiver) && !isLikely()) return;
  if (isHook) file.middleware(call, receiver, [code]);
  else file.route(call, routeAt(file, call, code, call.argument('endpoint')));
}

function readRule(file: FrameworkFile, call: Call): void {
  const [given, endpoint] = [call.argument('view_func', 2), call.argument('endpoint', 1)];
  const made = file.settle(given);
  // Without a function, the rule is one more path for an endpoint that is set up elsewhere.
  if (made.kind === 'absent') return;
  const isView = made.kind === 'call' && made.callee.kind === 'member' && made.callee.name === 'as_view';
  const view = isView && made.callee.kind === 'member' ? made.callee.holder : undefined;
  if (made.kind !== 'call' || view?.kind !== 'symbol') {
    file.route(call, routeAt(file, call, given, endpoint));
    return;
  }
  const route = routeAt(file, call, view, firstGiven(endpoint, argumentOf(made, 'name', 0)));
  if (addClassRoutes(file, call, view, { ...route, method: call.argument('methods') })) return;
  const method = firstGiven(call.argument('methods'), memberOf(view, 'methods'), 'GET');
  const handler = file.members(view).get('dispatch_request') ?? view;
  file.route(call, { ...route, method, handler, middleware: [view] });
}

function readRegistration(file: FrameworkFile, call: Call): void {
  const prefix = call.argument('url_prefix');
  for (const child of file.options(call.argument('blueprint', 0))) {
    const ownName = child.kind === 'call' ? argumentOf(child, 'name', 0) : undefined;
    const namespace = file.text(call.argument('name')) ?? file.text(ownName);
    file.mount(call, call.receiver, child, { prefix, namespace, replacesPrefix: file.texts(prefix).length > 0 });
  }
}

/** `.index` is an endpoint of the blueprint at hand, which is known where the file makes just one. */
function urlAt(file: FrameworkFile, call: Call): string | undefined {
  const endpoint = file.text(call.argument('endpoint', 0));
  if (!endpoint?.startsWith('.')) return endpoint && urlOfEndpoint(endpoint);
  const routers = file.decorators.filter(({ name }) => DECORATES.test(name)).map((one) => file.settle(one.receiver));
  const names = new Set(routers.map((one) => one.kind === 'call' && file.text(argumentOf(one, 'name', 0))));
  const [blueprint] = names;
  return blueprint && names.size === 1 ? urlOfEndpoint(blueprint + endpoint) : undefined;
}

function readLink(file: FrameworkFile, call: Call): void {
  // A test's client that is given the URL says more, since it has the method too.
  const isRequested =
    file.isTest && file.calls.some((other) => other.line === call.line && other.args[0] === call.value);
  if (!isRequested) file.request(call, { url: urlAt(file, call), isLink: true });
}

function readRedirect(file: FrameworkFile, call: Call): void {
  const location = call.argument('location', 0);
  const link = file.calls.find((other) => other.name === 'url_for' && other.value === location);
  addRedirect(file, call, link ? urlAt(file, link) : location);
}

function read(file: FrameworkFile): void {
  if (holdsFixtures(file)) return;
  for (const [call, code] of decorations(file, DECORATES)) readDecorator(file, call, code);
  for (const call of file.calls) {
    const { name } = call;
    if (/^[A-Z]/.test(name) && isRouter(file, call.target)) {
      const isApp = foreignClassOf(file, call.target, MODULES) === 'Flask';
      file.router(call.value, { prefix: call.argument('url_prefix'), isApp });
    } else if (!/^(register_blueprint|add_url_rule|url_for|redirect)$/.test(name) || call.target.kind === 'symbol')
      continue;
    else if (name === 'register_blueprint') readRegistration(file, call);
    else if (name === 'add_url_rule') readRule(file, call);
    else if (name === 'url_for') readLink(file, call);
    else if (foreignClassOf(file, call.target, MODULES)) readRedirect(file, call);
  }
}

/** Starlette's `url_for` and `url_path_for` take a route's name too. */
function valueOfCall({ args: [first] }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  const endpoint = /^url_(path_)?for$/.test(name) ? tracer.text(first) : undefined;
  return endpoint && !endpoint.startsWith('.') ? { kind: 'text', value: urlOfEndpoint(endpoint) } : undefined;
}

export const flask: Framework = {
  name: 'Flask',
  reads: 'Routes through blueprints, `add_url_rule` and `MethodView`; `url_for`, `redirect` and `before_request`.',
  languages: ['Python'],
  imports: MODULES,
  dependencies: ['flask'],
  read,
  valueOfCall,
  hooks: { Python: async () => ({ handlerDecorators: DECORATES }) },
};
