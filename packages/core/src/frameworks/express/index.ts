// Express: `router.get(path, ...handlers)`, `router.route(path).get(…)` and `app.use(prefix, router)`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { argumentLists, flattened, splitPrefix } from '../node-routers/arguments.js';
import { readRegistrations, registryOf } from '../node-routers/registries.js';
import { type Dialect, type Router, routerCalls, routerOf, VERB } from '../node-routers/routers.js';
import { addRoute } from '../node-routers/routes.js';

const EXPRESS: Dialect = {
  packages: /^(express|express-promise-router|express-serve-static-core)$/,
  makers: /^(express|Router|IRouter|Express|Application)$/,
  apps: /^express (express)?$/,
  methods: /^(use|route|param|set|enable|disable)$/,
  branch: 'route',
  names: /^(app|server|\w*router)$/i,
};

function readUse(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const [prefix, given] = splitPrefix(file, args);
  for (const value of flattened(file, given)) {
    const child = routerOf(file, EXPRESS, value)?.value ?? registryOf(file, value);
    if (child) file.mount(call, router.value, child, { prefix });
    else file.middleware(call, router.value, [value], prefix);
  }
}

function readCall(file: FrameworkFile, call: Call, router: Router, args: Traced[]): void {
  const { name } = call;
  const [first, ...rest] = args;
  if (name === 'use') readUse(file, call, router, args);
  else if (name === 'param') file.middleware(call, router.value, rest);
  else if (name === 'route' && first?.kind !== 'object') file.mount(call, router.value, call.value, { prefix: first });
  else if (!VERB.test(name)) return;
  else if (router.value === router.root) addRoute(file, call, router, { method: name, path: first, handlers: rest });
  else addRoute(file, call, router, { method: name, path: '', handlers: args });
}

export const express: Framework = {
  name: 'Express',
  reads: 'Routes, `route()` chains, mounted routers and middleware.',
  languages: ['TypeScript'],
  imports: EXPRESS.packages,
  dependencies: ['express'],
  read(file) {
    readRegistrations(file, EXPRESS);
    for (const [call, router] of routerCalls(file, EXPRESS))
      for (const args of argumentLists(file, call)) readCall(file, call, router, args);
  },
};
