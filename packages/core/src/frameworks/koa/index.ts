// Koa with its router: `router.get(path, ...handlers)`, `app.use(router.routes())` and `app.use(mount(prefix, app))`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type Given, joined, type Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { argumentLists, flattened, isPath, optionOf, splitPrefix } from '../node-routers/arguments.js';
import { readRegistrations, registryOf } from '../node-routers/registries.js';
import { type Dialect, methodCall, type Router, routerCalls, routerOf, VERB } from '../node-routers/routers.js';
import { addRoute } from '../node-routers/routes.js';

const KOA: Dialect = {
  packages: /^(koa|koa-router|@koa\/router)$/,
  makers: /^(Koa|Application|Router)$/,
  apps: /^koa /,
  methods: /^(use|prefix|register|param)$/,
  names: /^(app|\w*router)$/i,
};

/** How many calls of `mount` and `compose` are looked through. */
const MAX_NESTING = 4;

function readUsed(file: FrameworkFile, call: Call, router: Router, used: Traced[], prefix: Given, depth = 0): void {
  for (const written of depth > MAX_NESTING ? [] : flattened(file, used)) {
    const value = file.settle(written);
    const method = methodCall(value);
    const maker = value.kind === 'call' && value.callee.kind === 'foreign' ? value.callee.module : '';
    if (value.kind === 'call' && /^koa-(mount|compose)$/.test(maker)) {
      const [below, inner] = splitPrefix(file, value.args);
      readUsed(file, call, router, inner, below ? joined(prefix, below) : prefix, depth + 1);
      continue;
    }
    if (method?.name === 'allowedMethods') continue;
    const isRoutes = method?.name === 'routes' || method?.name === 'middleware';
    const child = routerOf(file, KOA, isRoutes ? method.holder : value)?.value ?? registryOf(file, written);
    if (child) file.mount(call, router.value, child, { prefix });
    else file.middleware(call, router.value, [written], prefix);
  }
}

function readCall(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const { name } = call;
  const [first, second] = args;
  if (name === 'use') {
    const [prefix, used] = splitPrefix(file, args);
    readUsed(file, call, router, used, prefix);
  } else if (name === 'prefix') file.router(router.value, { prefix: first });
  else if (name === 'param') file.middleware(call, router.value, args.slice(1));
  else if (name === 'register')
    addRoute(file, call, router, { method: second, path: first, handlers: args.slice(2, 3) });
  else if (VERB.test(name)) {
    // A route's name may stand ahead of its path.
    const [path, ...handlers] = args.length > 2 && isPath(file, second) ? args.slice(1) : args;
    addRoute(file, call, router, { method: name, path, handlers });
  }
}

function read(file: FrameworkFile): void {
  readRegistrations(file, KOA);
  const roots = new Set<Traced>();
  for (const [call, router] of routerCalls(file, KOA)) {
    roots.add(router.root);
    for (const args of argumentLists(file, call)) readCall(file, call, router, args);
  }
  for (const root of roots) {
    const prefix = root.kind === 'call' ? optionOf(file, root.args[0], 'prefix') : undefined;
    if (prefix) file.router(root, { prefix });
  }
}

export const koa: Framework = {
  name: 'Koa',
  reads: 'Routes of `@koa/router` and `koa-router`, prefixes, nested routers, `koa-mount` and middleware.',
  languages: ['TypeScript'],
  imports: KOA.packages,
  dependencies: ['koa', 'koa-router', '@koa/router'],
  read,
};
