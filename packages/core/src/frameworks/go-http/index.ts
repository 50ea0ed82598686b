// Go's standard server and client.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { readOtherRequest, readRequest, valueOfCall } from './clients.js';
import { isOfHttp, servedBy } from './handlers.js';
import { readPattern } from './patterns.js';
import { DEFAULT_MUX, importsRouter, libraryOf, readFields, routerOf } from './routers.js';
import { middlewareOf, serve } from './serve.js';

/** The position of the handler, for the calls that start a server. */
const STARTS = new Map([
  ['ListenAndServe', 1],
  ['Serve', 1],
  ['ListenAndServeTLS', 3],
  ['Server', undefined],
]);

function readHandle(file: FrameworkFile, call: Call): void {
  const isDefault = isOfHttp(call.target, /^Handle(Func)?$/);
  if (!isDefault && libraryOf(file, call.receiver) !== 'net/http') return;
  const router = isDefault ? DEFAULT_MUX : routerOf(file, call.receiver);
  if (isDefault) file.router(router, { isApp: true });
  serve(file, call, call.args, ([pattern, handler]) => ({ router, handler, ...readPattern(file, pattern) }));
}

function readStart(file: FrameworkFile, call: Call): void {
  if (file.isTest || !isOfHttp(call.target, /^\w+$/)) return;
  const position = STARTS.get(call.name);
  const field = file.entries(call.value.keywords).find(([key]) => key === 'Handler');
  const handler = position === undefined ? field?.[1] : call.args[position];
  const found = handler ? servedBy(file, handler) : [];
  if (found.some(({ kind }) => kind !== 'router')) return;
  for (const served of found) {
    const router = routerOf(file, served.value);
    if (served.stripped) file.mount(call, `${file.path} server`, router, { prefix: served.stripped });
    else file.router(router, { isApp: true });
    file.middleware(call, router, middlewareOf(file, served));
  }
}

/** `http.HandlerFunc(func…)` around `next.ServeHTTP(…)` is a wrapper, which runs only where other code puts it. */
function explainWrapper(file: FrameworkFile, call: Call): void {
  const { receiver, from } = call;
  if (receiver.kind !== 'parameter' || !isOfHttp(receiver.type, /^Handler(Func)?$/)) return;
  for (const other of file.calls) {
    if (other.from === from && other.name === 'HandlerFunc' && other.args[0]?.kind === 'function') file.explain(other);
  }
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    const { name } = call;
    if (name === 'Handle' || name === 'HandleFunc') readHandle(file, call);
    else if (name === 'ServeHTTP') explainWrapper(file, call);
    else if (STARTS.has(name)) readStart(file, call);
    readRequest(file, call);
    if (file.isTest) readOtherRequest(file, call);
  }
  if (importsRouter(file)) for (const call of file.calls) readFields(file, call);
}

export const goHttp: Framework = {
  name: 'net/http',
  reads:
    'Patterns with methods, nested muxes, `StripPrefix` and wrapped handlers; the requests of `http` and `httptest`.',
  languages: ['Go'],
  read,
  valueOfCall,
};
