// Hono: `app.get(path, ...handlers)` alone or in chains, `app.route(prefix, other)` and `basePath`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { joined, type Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { argumentLists, isPath, optionOf, splitPrefix } from '../node-routers/arguments.js';
import { type Dialect, methodCall, type Router, routerCalls, routerOf, VERB } from '../node-routers/routers.js';
import { addRoute } from '../node-routers/routes.js';

const HONO: Dialect = {
  packages: /^(hono(\/(tiny|quick))?|@hono\/zod-openapi)$/,
  makers: /^(Hono|OpenAPIHono)$/,
  apps: /Hono$/,
  methods: /^(use|route|basePath|on|mount|onError|notFound|openapi)$/,
  branch: 'basePath',
  names: /^(app|\w*router)$/i,
};

function readVerb(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const [first, ...rest] = args;
  // Without a path of its own, a link of a chain has that of the one before it.
  const isCode = !isPath(file, first) && (rest.length === 0 || file.codeIn(first).length > 0);
  const earlier =
    isCode && router.chain.find((link) => VERB.test(methodCall(link)?.name ?? '') && isPath(file, link.args[0]));
  if (!isCode) addRoute(file, call, router, { method: call.name, path: first, handlers: rest });
  else if (earlier || !router.isGuess)
    addRoute(file, call, router, { method: call.name, path: earlier ? earlier.args[0] : '/', handlers: args });
}

/** `app.openapi(createRoute({ method, path }), handler)` */
function readDescribed(file: FrameworkFile, call: Call, router: Router, [route, handler]: Traced[]): void {
  const [options] = file.find(route, ({ kind }) => kind === 'object');
  const [method, path, middleware] = ['method', 'path', 'middleware'].map((name) => optionOf(file, options, name));
  if (path && handler)
    addRoute(file, call, router, { method, path, handlers: middleware ? [middleware, handler] : [handler] });
}

function readCall(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const { name } = call;
  const [first, second] = args;
  if (VERB.test(name)) readVerb(file, call, router, args);
  else if (name === 'on') addRoute(file, call, router, { method: first, path: second, handlers: args.slice(2) });
  else if (name === 'mount') addRoute(file, call, router, { path: joined(first, '/*'), handlers: args.slice(1, 2) });
  else if (name === 'openapi') readDescribed(file, call, router, args);
  else if (name === 'basePath') file.mount(call, router.value, call.value, { prefix: first });
  else if (name === 'route') {
    // What `basePath` gives shares its routes with the application that it came from.
    if (second) file.mount(call, router.value, routerOf(file, HONO, second)?.root ?? second, { prefix: first });
  } else {
    const [prefix, code] = splitPrefix(file, args);
    file.middleware(call, router.value, code, prefix);
  }
}

export const hono: Framework = {
  name: 'Hono',
  reads: 'Routes and their chains, `route`, `basePath`, `on`, middleware, and the routes of `@hono/zod-openapi`.',
  languages: ['TypeScript'],
  imports: HONO.packages,
  dependencies: ['hono'],
  read(file) {
    for (const [call, router] of routerCalls(file, HONO))
      for (const args of argumentLists(file, call)) readCall(file, call, router, args);
  },
};
