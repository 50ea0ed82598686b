// Exports that a framework calls because of their names.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { anyOf, type Traced } from '../../model/traced.js';

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** Exports that say how a file's routes are served. */
const SETTINGS = 'config runtime dynamic dynamicParams revalidate maxDuration prerender ssr csr trailingSlash'.split(
  ' ',
);

export interface Served {
  router: string;
  paths: readonly string[];
  /** What else runs for a request: layouts, and a page's other exports. */
  middleware?: readonly Traced[];
}

/** Those of these exports that the modules have. */
export const exportsOf = (file: FrameworkFile, paths: readonly string[], names: readonly string[]): Traced[] =>
  paths.flatMap((path) => names.map((name) => file.exported(path, name))).filter(({ kind }) => kind !== 'unknown');

/** Says that the framework gives one export to another, wherever the two are declared. */
export function tie(file: FrameworkFile, user: Traced, used: Traced): void {
  if (user.kind === 'symbol' && used.kind === 'symbol') file.use({ path: user.path, from: user.symbol, line: 0 }, used);
}

/** Says that an export is tied to a route, along with what is given to the wrappers that make it. */
export function claim(file: FrameworkFile, value: Traced): CodePlace {
  const own = value.kind === 'symbol' && value.path === file.path ? value.symbol : undefined;
  const symbol = file.symbols.find(({ name }) => name === own);
  if (!symbol) return { from: '', line: 1 };
  file.explainSymbol(symbol.name);
  const isComponent = /\.(vue|svelte|astro)$/.test(file.path);
  const calls = symbol.kind === 'variable' && !isComponent ? file.calls.filter(({ from }) => from === symbol.name) : [];
  const isWrapped = calls.length > 0 && file.settle(value).kind !== 'object';
  const wrappers = new Set<Traced | undefined>([isWrapped ? calls[0]?.value : undefined]);
  for (const call of calls) {
    if (!wrappers.has(call.value)) continue;
    file.explain(call);
    for (const argument of call.args) wrappers.add(argument);
  }
  return { from: symbol.name, line: symbol.startLine };
}

export function serve(file: FrameworkFile, served: Served, method: string, handler: Traced): void {
  const { router, paths, middleware = [] } = served;
  for (const code of middleware) claim(file, code);
  file.route(claim(file, handler), { router, method, path: anyOf(...paths), handler, middleware });
  // Settings such as `metadata` are no code, so they are not taken for middleware.
  const settings = [
    ...middleware.filter((code) => file.codeIn(code).length === 0),
    ...exportsOf(file, [file.path], SETTINGS),
  ];
  const running = file.codeIn(handler).at(-1);
  const user: Traced = running ? { kind: 'symbol', ...running } : handler;
  for (const setting of settings) tie(file, user, setting);
  // A file that only passes a handler on, or lists it, still decides what the route runs.
  if (user.kind === 'symbol' && user.path !== file.path)
    tie(file, user, { kind: 'symbol', path: file.path, symbol: '' });
}

/** One route for each export that is named after a method. `fallback` is the export that takes all others. */
export function serveMethods(file: FrameworkFile, served: Served, fallback?: string): void {
  for (const name of fallback ? [...METHODS, fallback] : METHODS)
    for (const handler of exportsOf(file, [file.path], [name]))
      serve(file, served, name === fallback ? 'ANY' : name, handler);
}

/** These exports of the file run ahead of the application's routes, or of those below some prefixes. */
export function runAhead(file: FrameworkFile, router: string, names: readonly string[], prefixes = ['']): void {
  for (const code of exportsOf(file, [file.path], names))
    file.middleware(claim(file, code), router, [code], anyOf(...prefixes));
}
