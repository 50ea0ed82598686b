// actix-web: handlers with attributes, and the applications, scopes and resources that they are put on.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { anyOf, type SymbolRef, type Traced } from '../../model/traced.js';
import { callsOf, chainsOf, explainCall, isInTests, layersIn, methodIn, nameOf, pathOf } from '../axum/chains.js';
import { readRequest, VERB } from '../axum/requests.js';
import type { Framework } from '../framework.js';

const ROUTER = /^actix_web::(?:\w+::)*(App|scope|Scope|resource|Resource|ServiceConfig)\b/;
const ROUTER_METHOD = /^(service|route|to|configure|wrap|wrap_fn|app_data)$/;

/** An attribute makes a service of its function, which is served wherever that is put. */
const serviceOf = ({ path, symbol }: SymbolRef): string => `actix service ${path}#${symbol}`;

function readAttribute(file: FrameworkFile, attribute: Call): void {
  const { name, target, from } = attribute;
  if (!(VERB.test(name) || name === 'route') || isInTests(attribute)) return;
  if (target.kind === 'foreign' && !target.module.startsWith('actix_web')) return;
  const handler = { path: file.path, symbol: from };
  const methods = file.entries(attribute.value.keywords).flatMap(([key, value]) => (key === 'method' ? [value] : []));
  const method = name === 'route' ? anyOf(...methods) : name;
  const [path] = attribute.args;
  if (path) file.route(attribute, { router: serviceOf(handler), method, path, handler, keepsSlash: true });
}

/** After `use actix_web::web::*`, nothing says where `scope` and `ServiceConfig` come from. */
function isOpenedRouter(file: FrameworkFile, root: Traced, method: string): boolean {
  const isUnknown =
    root.kind === 'call'
      ? root.callee.kind === 'unknown' && /^(scope|resource)$/.test(nameOf(root))
      : root.kind === 'parameter' && root.type.kind === 'unknown' && /^(service|route|configure)$/.test(method);
  return isUnknown && file.imports.some(({ specifier }) => /^actix_web\b/.test(specifier));
}

/** `method` is the one that is called on the value. */
const rootsOf = (file: FrameworkFile, value: Traced, method = ''): Traced[] =>
  chainsOf(file, value).flatMap(({ root }) =>
    ROUTER.test(pathOf(root)) || isOpenedRouter(file, root, method) ? [root] : [],
  );

function readService(file: FrameworkFile, call: Call, router: Traced, service: Traced): void {
  if (service.kind === 'list') for (const part of service.parts) readService(file, call, router, part);
  else if (service.kind === 'symbol') {
    file.mount(call, router, serviceOf(service));
    // This says that naming the handler here only sets it up.
    file.middleware(call, serviceOf(service), [service]);
  } else for (const child of rootsOf(file, service)) file.mount(call, router, child);
}

function readRoute(file: FrameworkFile, call: Call, router: Traced): void {
  const { args } = call;
  const path = args.length > 1 ? args[0] : '';
  for (const calls of args.slice(-1).flatMap((route) => chainsOf(file, route).map(callsOf))) {
    const named = (name: RegExp): Traced[] => calls.flatMap((one) => (name.test(nameOf(one)) ? one.args : []));
    const [handler] = named(/^to$/);
    if (!handler) continue;
    const method = calls.map(nameOf).find((name) => VERB.test(name)) ?? methodIn(named(/^method$/)[0]);
    const middleware = named(/^wrap$/).flatMap((layer) => layersIn(file, layer));
    file.route(call, { router, method, path, handler, middleware, keepsSlash: true });
    for (const inner of calls) if (nameOf(inner) === 'to') explainCall(file, inner);
  }
}

function readCall(file: FrameworkFile, call: Call, router: Traced): void {
  const { name } = call;
  const [first] = call.args;
  if (!first) return;
  if (router.kind === 'call')
    file.router(router, { prefix: router.args[0], isApp: ROUTER.exec(pathOf(router))?.[1] === 'App' });
  // What this call gives may be passed to a function that adds to it.
  file.mount({ from: call.from, line: 0 }, router, call.value);
  if (name === 'service') readService(file, call, router, first);
  else if (name === 'route') readRoute(file, call, router);
  else if (name === 'to') file.route(call, { router, path: '', handler: first });
  else if (name === 'configure') file.mount(call, router, first);
  else if (name !== 'app_data') file.middleware(call, router, layersIn(file, first));
}

function read(file: FrameworkFile): void {
  for (const attribute of file.decorators) readAttribute(file, attribute);
  for (const call of file.calls) {
    if (ROUTER_METHOD.test(call.name) && !isInTests(call))
      for (const router of rootsOf(file, call.receiver, call.name)) readCall(file, call, router);
    readRequest(file, call);
  }
}

export const actix: Framework = {
  name: 'actix-web',
  reads:
    'Route attributes, `service`, `scope`, `resource`, `route`, `configure` and `wrap`; `TestRequest` and reqwest.',
  languages: ['Rust'],
  dependencies: ['actix-web'],
  read,
};
