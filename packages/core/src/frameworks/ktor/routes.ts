// A server's routes. No variable holds a router: each call means the one that the lambda around it is given.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { TYPE_ARGUMENT } from '../../model/sites.js';
import { anyOf, type Given, HOLE, type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { foreignName } from '../spring/annotations.js';

const VERB = /^(get|post|put|patch|delete|head|options)$/;
const UPGRADES = /^(webSocket|webSocketRaw|sse)$/;
/** Their lambdas run for the requests below the router. */
const INTERCEPTS = /^(intercept|install)$/;

/** Where the calls in a lambda put their routes. Inside a handler there is no such place. */
interface Branch {
  router: string;
  /** Of `route("/a", HttpMethod.Get) { handle { … } }`. */
  method?: string;
}

/** `{rest...}` takes the rest of the path, and `{id?}` may be left out. */
function pathOf(file: FrameworkFile, written: Traced): Given {
  const text = file.text(written);
  if (text === undefined) return written.kind === 'absent' ? '' : written;
  const path = text
    .replace(/\{(\w*)\.{3}\}/, (_, name: string) => `*${name || 'rest'}`)
    .replace(/(^|\/)\*(?=\/|$)/g, '$1{any}');
  return path.endsWith('?}') ? anyOf(path.replace(/\/?\{\w+\?\}$/, ''), path.replace(/\?\}$/, '}')) : path;
}

/** A class with `@Resource` is nested in the one whose path it continues. Undefined for any other class. */
function resourcePath(file: FrameworkFile, { path, symbol }: SymbolRef): string | undefined {
  const mark = file
    .decoratorsOf({ path, symbol })
    .find(({ callee }) => /^(Resource|Location)$/.test(foreignName(callee)));
  if (!mark) return undefined;
  const outer = symbol.includes('.') ? resourcePath(file, { path, symbol: symbol.replace(/\.[^.]*$/, '') }) : '';
  return `${outer?.replace(/\/$/, '') ?? ''}/${(file.text(mark.args[0]) ?? HOLE).replace(/^\//, '')}`;
}

export function resourceIn(file: FrameworkFile, value: Traced): string | undefined {
  const type = file.settle(value.kind === 'call' ? value.callee : value);
  return type.kind === 'symbol' ? resourcePath(file, type) : undefined;
}

function writtenPath(file: FrameworkFile, call: Call): Given {
  const first = call.argument('path', 0);
  if (first.kind !== 'function' && file.settle(first).kind !== 'absent') return pathOf(file, first);
  return resourceIn(file, call.argument(TYPE_ARGUMENT)) ?? '';
}

/** Whether a function extends a router, as `fun Route.users()` does. */
function addsRoutes({ workspace }: FrameworkFile, { path, symbol }: SymbolRef): boolean {
  const declaration = new RegExp(`\\b(Route|Routing|RootRoute)\\.${escapeRegExp(lastWord(symbol))}\\s*\\(`);
  return declaration.test(workspace.read(path) ?? '');
}

const isOfClient = ({ target }: Call): boolean =>
  target.kind === 'foreign' && target.module.startsWith('io.ktor.client');

/** Gives the branch that the call's lambda adds to. */
function readCall(file: FrameworkFile, call: Call, branch: Branch | undefined, lambda?: Traced): Branch | undefined {
  const { name, target } = call;
  if (name === 'routing' && target.kind !== 'symbol') {
    const router = `ktor in ${file.packageFolder()}`;
    file.router(router, { isApp: true });
    file.explain(call);
    return { router };
  }
  if (!branch || (call.receiver.kind !== 'absent' && call.receiver.kind !== 'this')) return branch;
  const { router } = branch;
  if (target.kind === 'symbol' && addsRoutes(file, target)) file.mount(call, router, symbolKey(target));
  if (!lambda || target.kind === 'symbol' || isOfClient(call)) return branch;
  if (VERB.test(name) || UPGRADES.test(name) || name === 'handle') {
    const method = name === 'handle' ? branch.method : VERB.test(name) ? name : 'GET';
    file.route(call, { router, method, path: writtenPath(file, call), handler: lambda });
    return undefined;
  }
  if (INTERCEPTS.test(name)) file.middleware(call, router, [lambda]);
  if (!/^(route|resource|method|authenticate|rateLimit|host|port|accept|contentType|param|header)$/.test(name))
    return branch;
  const own = call.value.id;
  file.mount(call, router, own, { prefix: name === 'route' || name === 'resource' ? writtenPath(file, call) : '' });
  const method = call.args.map(foreignName).find((one) => VERB.test(one.toLowerCase()));
  return { router: own, method: method ?? branch.method };
}

export function readRoutes(file: FrameworkFile): void {
  const branches = new Map<string, Branch | undefined>();
  for (const { name: symbol, kind } of file.symbols) {
    const own = { path: file.path, symbol };
    if (/^(function|method)$/.test(kind) && addsRoutes(file, own))
      branches.set(symbolKey(own), { router: symbolKey(own) });
  }
  for (const call of file.calls) {
    const around = branches.get(`${file.path}#${call.on}`);
    if (!around && call.name !== 'routing') continue;
    const lambda = call.args.findLast((argument) => argument.kind === 'function');
    const inner = readCall(file, call, around, lambda);
    if (lambda) branches.set(lambda.id, inner);
  }
}
