// axum. Each call on a router is a small router of its own, since a layer wraps only what was added before it.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { joined, type Traced, UNTRACED } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { type Chain, callsOf, chainsOf, explainCall, isInTests, layersIn, methodIn, nameOf, pathOf } from './chains.js';
import { readRequest, VERB, valueOfCall } from './requests.js';

const ROUTER_METHOD = /^(route(_service)?|nest(_service)?|merge|(route_)?layer|with_state|fallback\w*)$/;
const LAYER = /^(route_)?layer$/;

const isRouter = ({ root }: Chain): boolean => /^axum::(\w+::)*Router\b/.test(pathOf(root));
const routersIn = (file: FrameworkFile, value: Traced | undefined): Chain[] =>
  value ? chainsOf(file, value).filter(isRouter) : [];

function readRoute(file: FrameworkFile, call: Call): void {
  const [path, methods] = call.args;
  for (const chain of methods ? chainsOf(file, methods) : []) {
    const calls = callsOf(chain);
    for (const [at, one] of calls.entries()) {
      const name = nameOf(one).replace(/_service$/, '');
      const handler = one.args.at(-1);
      if (!handler || !(VERB.test(name) || name === 'any' || name === 'on')) continue;
      const layers = calls.slice(at).filter((later) => LAYER.test(nameOf(later)));
      // In `list.layer(…)`, the layer is around that handler alone.
      const [own] = handler.kind === 'call' && nameOf(handler) === 'layer' ? chainsOf(file, handler) : [];
      const around = [...layers, ...(own?.links ?? [])];
      const middleware = around.flatMap(({ args }) => args.flatMap((layer) => layersIn(file, layer)));
      const method = name === 'on' ? methodIn(one.args[0]) : name;
      file.route(call, { router: call.value, method, path, handler: own?.root ?? handler, middleware });
      for (const inner of [one, ...around]) explainCall(file, inner);
    }
  }
}

function readCall(file: FrameworkFile, call: Call): void {
  const { name, args, value } = call;
  const routers = routersIn(file, call.receiver);
  if (routers.length === 0) return;
  // This place is on no line, so that it does not explain the call.
  const place = { from: call.from, line: 0 };
  for (const { root } of routers) file.mount(place, root, value);
  const given = args.at(-1) ?? UNTRACED;
  if (name === 'route') readRoute(file, call);
  else if (LAYER.test(name)) {
    const layers = layersIn(file, given);
    for (const { root, links } of routers)
      for (const earlier of root.kind === 'call' ? links : [root, ...links]) file.middleware(call, earlier, layers);
  } else if (/^(nest|merge|\w+_service)$/.test(name)) {
    const prefix = args.length > 1 ? args[0] : undefined;
    const children = routersIn(file, given);
    for (const { root } of children) file.mount(call, value, root, { prefix });
    const path = name === 'nest_service' ? joined(prefix, '/*') : prefix;
    if (children.length === 0 && prefix && name !== 'nest')
      file.route(call, { router: value, path, handler: UNTRACED, middleware: layersIn(file, given) });
  }
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (ROUTER_METHOD.test(call.name) && !isInTests(call)) readCall(file, call);
    else if (call.name === 'serve' && !file.isTest && !isInTests(call))
      for (const { root } of routersIn(file, call.args.at(-1))) file.router(root, { isApp: true });
    readRequest(file, call);
  }
}

export const axum: Framework = {
  name: 'axum',
  reads: '`route`, method routers, `nest`, `merge` and layers; the requests of `Request`, reqwest and axum-test.',
  languages: ['Rust'],
  dependencies: ['axum'],
  read,
  valueOfCall,
};
