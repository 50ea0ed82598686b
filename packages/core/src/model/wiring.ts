// How an application is put together, as its frameworks tell it file by file: routers, routes, requests, and other things
// that code serves or asks for by name. `link/join` puts the statements of all files together.

import type { NamedKind } from './edges.js';
import type { DataStatement } from './schema.js';
import type { CodePlace } from './sites.js';
import { type Given, joined, type SymbolRef, type Traced } from './traced.js';

/** In a router's id, parts the call that makes it from the calls of the functions that return it. */
export const RETURNED_TO = '\n';

export type Statement =
  | DataStatement
  /** `isApp` says that requests come in here, so that the paths below it are whole. */
  | { kind: 'router'; router: string; prefixes: string[]; isApp: boolean; ignoresCase?: boolean }
  /** Two values are one router, as `app` and `app.use(…)` are. */
  | { kind: 'same'; router: string; other: string }
  | {
      kind: 'mount';
      router: string;
      child: string;
      prefixes: string[];
      namespace?: string;
      isPassing?: boolean;
      replacesPrefix?: boolean;
    }
  | ({
      kind: 'route';
      router: string;
      methods: string[];
      paths: string[];
      /** What `reverse` or `url_for` know it by. */
      name?: string;
      /** `/` below a prefix is the prefix and a slash, not the prefix alone. */
      keepsSlash?: boolean;
      handler: SymbolRef;
      /** The handler is only the symbol around an inline function, or around the mention of a foreign one. */
      isShared?: boolean;
      /** The class of a handler that is a method. */
      holder?: string;
      middleware: SymbolRef[];
    } & CodePlace)
  | { kind: 'middleware'; router: string; prefixes: string[]; middleware: SymbolRef[] }
  | ({ kind: 'request'; methods: string[]; urls: string[] } & RequestTraits & CodePlace)
  | ({
      kind: 'provide';
      node: NamedKind;
      names: string[];
      provider: SymbolRef;
      /** What serves is a function that is written inside the provider. */
      isInline?: true;
      isShared?: boolean;
      holder?: string;
    } & CodePlace)
  | ({ kind: 'consume'; node: NamedKind; names: string[]; isCertain?: boolean } & CodePlace)
  /** An edge that no language sees. It may start in another file, such as a component's template. */
  | { kind: 'use'; user: SymbolRef; line: number; used: SymbolRef | { family: string; name: string }; bits: number };

export interface RequestTraits {
  /** It names the route without running it, as a link on a page does. */
  isLink?: boolean;
  /** It only looks like a request, so that finding no route for it says nothing. */
  isGuess?: boolean;
  /** What it comes to depends on a subclass or a caller, so no match is more than possible. */
  isLoose?: boolean;
  /** A browser opens it. A page that no route serves is drawn by code in the browser, which may request anything. */
  isNavigation?: boolean;
}

/** In a URL, ends a client's base. What follows may be a caller's, so it is not yet known whether a slash is missing. */
export const BASE_MARK = '\u0002';

export const underBase = (base: Given, url: Given): Traced => joined(base, BASE_MARK, url);

/** In a URL, a route's name between these stands for its path. */
export const ROUTE_NAME_MARK = '\u0001';

export const urlOfRoute = (name: string): string => ROUTE_NAME_MARK + name + ROUTE_NAME_MARK;

export interface RouteKey {
  method: string;
  path: string;
  /** Two services may have the same method and path. */
  handler: SymbolRef;
}

/** The name of a route's node in the graph. */
export const routeName = ({ method, path, handler }: RouteKey): string =>
  JSON.stringify([method, path, handler.path, handler.symbol]);

export function routeNamed(name: string): RouteKey {
  const [method, path, file, symbol] = JSON.parse(name) as [string, string, string, string];
  return { method, path, handler: { path: file, symbol } };
}
