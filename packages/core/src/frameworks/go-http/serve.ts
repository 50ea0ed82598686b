// States what a router does with a handler that it is given. All of Go's routers share this.

import type { Call, FrameworkFile, RouterRef } from '../../model/framework-file.js';
import { type Given, HOLE, joined, memberOf, type Traced, traced, UNTRACED } from '../../model/traced.js';
import { nameInHttp, type Served, servedBy } from './handlers.js';
import { routerOf } from './routers.js';

export interface Registration {
  router: RouterRef;
  method?: Given;
  path: Given;
  handler: Traced | undefined;
  middleware?: readonly Traced[];
  /** It also serves everything below its path. */
  isSubtree?: boolean;
  /** A router that it is given sees only the rest of the path. */
  strips?: boolean;
  keepsSlash?: boolean;
}

const IS_PLAIN = /^(HandlerFunc|StripPrefix|TimeoutHandler|MaxBytesHandler)$/;

function explainWrappers(file: FrameworkFile, { wrappers }: Served): void {
  for (const { id, callee } of wrappers) {
    const name = nameInHttp(callee);
    const call = IS_PLAIN.test(name) && file.calls.find((one) => one.name === name && one.value.id === id);
    if (call) file.explain(call);
  }
}

/** The code of the wrappers and of what else they are given. What builds the router does not run ahead of its routes. */
export function middlewareOf(file: FrameworkFile, served: Served): Traced[] {
  explainWrappers(file, served);
  return served.wrappers.flatMap(({ callee, args }) => [
    callee,
    ...(callee.kind === 'member' && callee.holder.kind === 'call' ? [callee.holder] : []),
    ...args.filter((given) => {
      const isInner = given === served.value || served.wrappers.some((inner) => inner === given);
      return !isInner && given.kind !== 'either' && servedBy(file, given).every(({ kind }) => kind === 'code');
    }),
  ]);
}

function isWaiting(value: Traced): boolean {
  if (value.kind === 'member') return isWaiting(value.holder);
  return value.kind === 'parameter' || (value.kind === 'join' && value.parts.some(isWaiting));
}

function serveOne(file: FrameworkFile, call: Call, registration: Registration): void {
  const { router, method, handler, middleware = [], isSubtree, strips, keepsSlash } = registration;
  const written = traced(registration.path);
  const isUnread = file.texts(written).every((text) => text === HOLE) && !isWaiting(written);
  if (!handler || isUnread) return;
  const route = { router, method, path: isSubtree ? joined(written, '/*') : written, keepsSlash };
  const found = servedBy(file, handler);
  // With a foreign handler, whatever it is made from may run.
  if (found.length === 0) file.route(call, { ...route, handler: UNTRACED, middleware: [...middleware, handler] });
  const hasRouter = found.some(({ kind }) => kind === 'router');
  for (const served of found) {
    const { kind, value, stripped } = served;
    const around = [...middleware, ...middlewareOf(file, served)];
    if (kind === 'router' || (kind === 'parameter' && isSubtree)) {
      const child = routerOf(file, value);
      file.mount(call, router, child, { prefix: stripped ?? (strips ? written : undefined) });
      file.middleware(call, child, around);
    }
    // What at times takes a router's place, such as a page that says "closed", is no route of its own.
    const isStandIn = hasRouter && value.kind === 'function' && value.isInline;
    if (isStandIn) file.middleware(call, router, [value]);
    else if (kind !== 'router') file.route(call, { ...route, handler: value, middleware: around });
  }
}

/** The list that a value is a field of an item of, as `route.path` is in a loop over `routes`. */
function tableOf(value: Traced): Traced | undefined {
  if (value.kind === 'join') return value.parts.map(tableOf).find(Boolean);
  return value.kind === 'member' && value.holder.kind === 'element' ? value.holder.list : undefined;
}

function inRow(value: Traced, table: Traced, row: Traced): Traced {
  if (value.kind === 'join') return { ...value, parts: value.parts.map((part) => inRow(part, table, row)) };
  if (value.kind === 'call') return { ...value, args: value.args.map((part) => inRow(part, table, row)) };
  return value.kind === 'member' && tableOf(value) === table ? memberOf(row, value.name) : value;
}

/** `make` is given the call's values once, or once for each row of the table that they are taken from. */
export function serve(
  file: FrameworkFile,
  call: Call,
  values: readonly Traced[],
  make: (values: readonly Traced[]) => Registration,
): void {
  const table = values.map(tableOf).find(Boolean);
  const rows = table ? file.items(table).map((row) => values.map((value) => inRow(value, table, row))) : [values];
  for (const row of rows) serveOne(file, call, make(row));
}
