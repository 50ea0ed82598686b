// Fastify: `app.get(path, options, handler)`, `app.route({ … })`, hooks, and plug-ins below a prefix.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { memberOf, type Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { argumentLists, optionOf } from '../node-routers/arguments.js';
import { type Dialect, type Router, routerCalls, VERB } from '../node-routers/routers.js';
import { addRoute } from '../node-routers/routes.js';

const FASTIFY: Dialect = {
  packages: /^(fastify|fastify-plugin|fastify-type-provider-\w+|@fastify\/type-provider-[\w-]+)$/,
  makers: /^(fastify|Fastify|FastifyInstance)$/,
  apps: /^fastify /,
  methods: /^(register|route|addHook|setErrorHandler|withTypeProvider)$/,
  names: /^(fastify|app|server|instance)$/i,
};

/** The hooks that run for a request, as opposed to those that run as the server starts or stops. */
const REQUEST_HOOK =
  /^(on(Request|Send|Response|Error|Timeout)|pre(Parsing|Validation|Handler|Serialization)|errorHandler)$/;

function readRoute(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const isWhole = call.name === 'route';
  const options = args[isWhole ? 0 : 1];
  const option = (name: string): Traced | undefined => optionOf(file, options, name);
  const handler = isWhole ? option('handler') : (args[2] ?? option('handler') ?? options);
  const hooks = file.entries(options).flatMap(([key, value]) => (REQUEST_HOOK.test(key) ? [value] : []));
  const [method, path] = isWhole ? [option('method'), option('url') ?? option('path')] : [call.name, args[0]];
  if (handler && path) addRoute(file, call, router, { method, path, handlers: [...hooks, handler] });
}

function readPlugin(file: FrameworkFile, call: Call, router: Router, [written, options]: Traced[]): void {
  const given = file.settle(written);
  const value = given.kind === 'module' ? file.settle(memberOf(given, 'default')) : given;
  const isWrapped = value.kind === 'call' && file.origin(value.callee)?.module === 'fastify-plugin';
  const plugin = isWrapped ? file.settle(value.args[0]) : value;
  if (plugin.kind !== 'function' && plugin.kind !== 'symbol') return;
  const isShared = isWrapped && file.text(optionOf(file, value.args[1], 'encapsulate')) !== 'true';
  file.mount(call, router.value, plugin, { prefix: isShared ? undefined : optionOf(file, options, 'prefix') });
  if (!isShared) return;
  // `fastify-plugin` has it work on the instance that registers it, whose routes get its hooks and decorators.
  // Unlike other middleware, it also runs as the server starts.
  file.middleware(call, router.value, [plugin]);
  for (const code of file.codeIn(plugin)) file.use(call, code);
}

function readHook(file: FrameworkFile, call: Call, router: Router, code: Traced[]): void {
  file.middleware(call, router.value, code);
  // The routes of the instance around a shared plug-in come to its hooks by way of the plug-in.
  if (file.imports.some(({ specifier }) => specifier === 'fastify-plugin'))
    for (const hook of code.flatMap(file.codeIn)) file.use(call, hook);
}

function readCall(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const { name } = call;
  if (name === 'route' || VERB.test(name)) readRoute(file, call, router, args);
  else if (name === 'register') readPlugin(file, call, router, args);
  else if (name === 'setErrorHandler') readHook(file, call, router, args);
  else if (name === 'addHook' && REQUEST_HOOK.test(file.text(args[0]) ?? ''))
    readHook(file, call, router, args.slice(1));
}

export const fastify: Framework = {
  name: 'Fastify',
  reads: 'Routes, `route({})`, plug-ins with their prefixes, `fastify-plugin` and request hooks.',
  languages: ['TypeScript'],
  imports: FASTIFY.packages,
  dependencies: ['fastify'],
  read(file) {
    for (const [call, router] of routerCalls(file, FASTIFY))
      for (const args of argumentLists(file, call)) readCall(file, call, router, args);
  },
};
