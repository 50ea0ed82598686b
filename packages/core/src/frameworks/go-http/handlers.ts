// What stands behind an `http.Handler`: a function or a router, and the wrappers around it.

import type { FrameworkFile } from '../../model/framework-file.js';
import { joined, type Traced, type TracedCall } from '../../model/traced.js';
import { libraryOf, typeOf } from './routers.js';

export interface Served {
  /** What a parameter holds is up to the callers, and may be either of the others. */
  kind: 'router' | 'code' | 'parameter';
  value: Traced;
  /** The calls that it has passed through, outermost first. */
  wrappers: TracedCall[];
  /** What `http.StripPrefix` takes off the path on the way. */
  stripped?: Traced;
}

/** How many values are looked into for one handler. */
const MAX_STEPS = 200;

/** The name of something of `net/http`, or else nothing. */
export function nameInHttp(value: Traced): string {
  const known = value.kind === 'member' ? value.typed : value;
  return known.kind === 'foreign' && known.module === 'net/http' ? known.name : '';
}

export const isOfHttp = (value: Traced, name: RegExp): boolean => name.test(nameInHttp(value));

const hasRouter = (found: readonly Served[]): boolean => found.some(({ kind }) => kind === 'router');

export function servedBy(file: FrameworkFile, handler: Traced): Served[] {
  let steps = 0;
  const end = (kind: Served['kind'], value: Traced): Served[] => [{ kind, value, wrappers: [] }];

  function ofObject(value: Traced): Served[] {
    const type = typeOf(value);
    const method = type && file.members(type).get('ServeHTTP');
    return method ? end('code', { kind: 'symbol', ...method }) : [];
  }

  function ofCall(call: TracedCall): Served[] {
    const { callee, args } = call;
    const wrapped = (found: readonly Served[]): Served[] =>
      found.map((one) => ({ ...one, wrappers: [call, ...one.wrappers] }));
    if (isOfHttp(callee, /^StripPrefix$/))
      return wrapped(args.slice(1).flatMap(of)).map((one) => ({ ...one, stripped: joined(args[0], one.stripped) }));
    const given = args.map(of).filter((found) => found.length > 0);
    const router = given.find(hasRouter);
    if (router) return wrapped(router);
    const results = file.resultsOf(call).flatMap(of);
    if (hasRouter(results)) return results;
    if (libraryOf(file, call)) return end('router', call);
    // With several functions, as in `chain(list, auth)`, nothing says which one is the handler. The rest still run.
    if (given[0]) return wrapped(given[0]);
    // A factory is the handler, since the function that it returns is part of it.
    const isFactory = results.some(({ value }) => value.kind === 'function' && value.isInline);
    if (isFactory && file.codeIn(callee).length > 0) return wrapped(end('code', callee));
    return wrapped(results.length > 0 ? results : ofObject(call));
  }

  function of(value: Traced): Served[] {
    if (steps++ > MAX_STEPS) return [];
    switch (value.kind) {
      case 'either':
        return value.parts.flatMap(of);
      case 'function':
        return end('code', value);
      case 'call':
        return ofCall(value);
      case 'parameter':
        if (value.type.kind === 'foreign' && /^Handler(Func)?$/.test(value.type.name)) return end('parameter', value);
        return libraryOf(file, value) ? end('router', value) : ofObject(value);
      case 'member':
      case 'symbol':
      case 'foreign':
      case 'this': {
        const inner = value.kind === 'member' && value.name === 'ServeHTTP' ? of(value.holder) : [];
        if (inner.length > 0) return inner;
        if (libraryOf(file, value)) return end('router', value);
        const settled = file.settle(value);
        if (/^(call|function|either)$/.test(settled.kind)) {
          const found = of(settled);
          return hasRouter(found) || value.kind !== 'symbol' || found.length === 0 ? found : end('code', value);
        }
        return settled.kind === 'symbol' && file.codeIn(settled).length > 0 ? end('code', settled) : ofObject(settled);
      }
      default:
        return [];
    }
  }
  return of(handler);
}
