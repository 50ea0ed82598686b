// Takes down what frameworks say of a file.

import { Edge, Flag } from '../../model/edges.js';
import type { RouterRef, Wiring } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { anyOf, type Given, type SymbolRef, symbolKey, type Traced, traced } from '../../model/traced.js';
import { modelStatement, queryStatement, tableNamed } from './data.js';
import type { Draft } from './drafts.js';
import { type Finishing, finish, parameterRouter, routerIds } from './finish.js';
import { functionsOf, settle } from './settle.js';
import { codeOf, withFuel } from './tracer.js';

/** What frameworks have said that alters the file's own edges. */
export interface Remarks {
  explained: Set<CodePlace>;
  explainedSymbols: Set<string>;
  runWithClass: Set<string>;
  /** Each is a line, a space and a symbol's key. */
  onlyRegistered: Set<string>;
}

const asValue = (code: Traced | SymbolRef): Traced => ('kind' in code ? code : { kind: 'symbol', ...code });

export function wiringFor(finishing: Finishing, remarks: Remarks): Wiring {
  const { tracing, statements } = finishing;
  const { linking, tracer } = tracing;
  const { path } = linking.module;
  // A function stands for the router that it is given, as a Fastify plug-in and the callback of chi's `Route` do.
  const idsOf = (router: RouterRef, role: 'parent' | 'child'): string[] =>
    withFuel(tracing, () => {
      const functions = typeof router === 'string' ? [] : functionsOf(tracing, settle(tracing, router));
      return functions.length > 0
        ? functions.map(({ id }) => parameterRouter(id, 0))
        : routerIds(finishing, traced(router), role);
    });
  const prefixesOf = (prefix: Given): string[] => {
    const texts = tracer.texts(prefix);
    return texts.length > 0 ? texts : [''];
  };
  const symbolsOf = (place: CodePlace, code: readonly (Traced | SymbolRef)[]): SymbolRef[] => {
    const found = code.flatMap((one) => withFuel(tracing, () => codeOf(tracing, asValue(one))));
    const symbols = found.map(({ path, symbol }) => ({ path, symbol }));
    for (const [at, symbol] of symbols.entries()) if (!found[at]?.isInline) finishing.registered.push([place, symbol]);
    return symbols;
  };
  const say = (place: CodePlace, draft: Draft): void => {
    remarks.explained.add(place);
    withFuel(tracing, () => finish(finishing, place, draft));
  };
  return {
    router(router, { prefix, isApp = false, ignoresCase } = {}) {
      for (const id of idsOf(router, 'parent'))
        statements.push({ kind: 'router', router: id, prefixes: prefixesOf(prefix), isApp, ignoresCase });
    },
    sameRouter(one, second) {
      for (const router of idsOf(one, 'parent'))
        for (const other of idsOf(second, 'parent'))
          if (router !== other) statements.push({ kind: 'same', router, other });
    },
    mount(place, parent, children, { prefix, namespace, replacesPrefix } = {}) {
      remarks.explained.add(place);
      const prefixes = prefixesOf(prefix);
      for (const router of idsOf(parent, 'parent'))
        for (const child of idsOf(children, 'child'))
          statements.push({ kind: 'mount', router, child, prefixes, namespace, replacesPrefix });
    },
    route(place, { router, method, path: written, name, keepsSlash, handler, middleware = [] }) {
      const methods = Array.isArray(method) ? anyOf(...method) : traced(method);
      const values: (Draft & { kind: 'route' })['values'] = [
        traced(router),
        methods,
        traced(written),
        asValue(handler),
      ];
      say(place, { kind: 'route', values, name, keepsSlash, middleware: symbolsOf(place, middleware), depth: 0 });
    },
    middleware(place, routers, code, prefix) {
      remarks.explained.add(place);
      const middleware = symbolsOf(place, code);
      if (middleware.length === 0) return;
      for (const router of idsOf(routers, 'parent'))
        statements.push({ kind: 'middleware', router, prefixes: prefixesOf(prefix), middleware });
    },
    request: (place, { method, url, ...traits }) =>
      say(place, { kind: 'request', values: [traced(method), traced(url)], traits, depth: 0 }),
    provide: ({ kind, name }, place, provider = { path, symbol: place.from }) =>
      say(place, { kind: 'provide', node: kind, values: [traced(name), asValue(provider)], depth: 0 }),
    consume: ({ kind, name }, place, { isCertain } = {}) =>
      say(place, { kind: 'consume', node: kind, values: [traced(name)], isCertain, depth: 0 }),
    use({ path: home = path, from, line }, target, { isCall, isPossible } = {}) {
      const used = 'family' in target ? target : { path: target.path, symbol: target.symbol };
      const bits = (isCall ? Edge.calls : Edge.references) | (isPossible || 'family' in used ? Flag.possible : 0);
      statements.push({ kind: 'use', user: { path: home, symbol: from }, line, used, bits });
    },
    register({ line }, code) {
      remarks.onlyRegistered.add(`${line} ${symbolKey(code)}`);
    },
    model({ from, line }, model, { hasOtherReaders } = {}) {
      statements.push(modelStatement(linking, { ...model, from, line }));
      for (const { symbol } of hasOtherReaders ? [] : model.fields) if (symbol) remarks.explainedSymbols.add(symbol);
    },
    query(place, { on, ...query }) {
      remarks.explained.add(place);
      if ('table' in on) say(place, { kind: 'query', values: [traced(on.table)], query, depth: 0 });
      else statements.push(queryStatement(place, { ...query, on }));
    },
    cascade(table, { parent, ...key }) {
      statements.push({
        kind: 'cascade',
        table: tableNamed(linking, table),
        parent: tableNamed(linking, parent),
        ...key,
      });
    },
    runsWithClass(member) {
      remarks.runWithClass.add(member);
    },
    explain(place) {
      remarks.explained.add(place);
    },
    explainSymbol(symbol) {
      remarks.explainedSymbols.add(symbol);
    },
    unknown(unknown) {
      linking.unknowns.push(unknown);
    },
  };
}
