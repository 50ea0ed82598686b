// tRPC's routers, and the procedures in them.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { memberOf, type Origin, type SymbolRef, type Traced } from '../../model/traced.js';

const METHOD_OF = new Map([
  ['query', 'GET'],
  ['mutation', 'POST'],
  ['subscription', 'GET'],
]);
export const MAX_NESTING = 12;

/** A client's type, and not its URL, says which procedure it means. So each has a name that no other framework's route has. */
export const procedureName = (keys: readonly string[]): string => `${keys.join(':')} (tRPC)`;

export function serverSteps(file: FrameworkFile, value: Traced | undefined): Origin['steps'] {
  const origin = file.origin(value);
  return origin?.module === '@trpc/server' ? origin.steps : [];
}

const argumentsOf = (steps: Origin['steps'], name: string): Traced[] =>
  steps.flatMap((step) => (step.name === name ? (step.call?.args.slice(0, 1) ?? []) : []));

/** The declaration that a value names, or else its resolver. */
export function handlerOf(value: Traced, steps: Origin['steps']): Traced | undefined {
  if (!METHOD_OF.has(steps.at(-1)?.name ?? '')) return undefined;
  return value.kind === 'symbol' ? value : steps.at(-1)?.call?.args[0];
}

/** `home` is the symbol in which the record is written. */
function readRecord(
  file: FrameworkFile,
  call: Call,
  record: Traced | undefined,
  keys: string[],
  home: SymbolRef,
): void {
  for (const [key, value] of keys.length < MAX_NESTING ? file.entries(record) : []) {
    const path = [...keys, key];
    const steps = serverSteps(file, value);
    const handler = handlerOf(value, steps);
    const holder = value.kind === 'symbol' ? { path: value.path, symbol: value.symbol } : home;
    if (handler) {
      const method = METHOD_OF.get(steps.at(-1)?.name ?? '');
      // Its schemas and its builder are named beside the resolver, and its key in the router.
      const middleware = [...argumentsOf(steps, 'use'), holder, home];
      const route = { handler, middleware };
      file.route(call, { ...route, router: call.value, method, path: path.join('.'), name: procedureName(path) });
      for (const meta of argumentsOf(steps, 'meta')) {
        const rest = memberOf(meta, 'openapi');
        const url = file.text(memberOf(rest, 'path'));
        if (url) file.route(call, { ...route, router: 'tRPC as REST', method: memberOf(rest, 'method'), path: url });
      }
    } else if (steps.length > 0)
      file.mount(call, call.value, value, { prefix: `${path.join('.')}.`, namespace: path.join(':') });
    else readRecord(file, call, value, path, holder);
  }
}

export function readServerCall(file: FrameworkFile, call: Call): void {
  if (
    !/router|merge|middleware|^(use|concat|pipe|unstable_\w+|input|output|query|mutation|subscription)$/i.test(
      call.name,
    )
  )
    return;
  const last = serverSteps(file, call.value).at(-1);
  if (!last?.call || !/^(router|mergeRouters)$/.test(last.name)) {
    // What a builder is given runs in the procedures that are built on it, and those name it.
    if (last?.call?.id === call.value.id) file.explain(call);
  } else if (last.call.id !== call.value.id && call.args.length === 0) return;
  else if (last.name === 'mergeRouters') for (const part of last.call.args) file.mount(call, call.value, part);
  else readRecord(file, call, last.call.args[0], [], { path: file.path, symbol: call.from });
}
