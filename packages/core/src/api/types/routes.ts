import type { CallOptions } from './calls.js';
import type { Confidence } from './impact.js';
import type { Elsewhere } from './links.js';

export interface RoutesMethods {
  /** The HTTP routes with their clients. `filter` is a part of a path or of a handler's name, or a URL, after any method. */
  routes(filter?: string, call?: CallOptions): Promise<RoutesAnswer>;
}

export interface Route {
  /** In upper case, or `ANY`. */
  method: string;
  /** With every prefix. A parameter is `{name}`, and one that takes all the rest is `{name*}`. */
  path: string;
  /** `symbol` is empty where the handler is foreign, or has no symbol, and is set up at the top of the file. */
  handler: { path: string; line: number; symbol: string };
  clients: RouteClient[];
  /** Its clients in linked repositories, if it has any. */
  elsewhere?: Elsewhere[];
}

/** A route that a change reaches. It is `possible` if every way to it has a step that is. */
export interface ReachedRoute extends Route {
  confidence: Confidence;
}

export interface RouteClient {
  path: string;
  line: number;
  symbol: string;
  confidence: Confidence;
  isTest: boolean;
}

/** A request to the project's own host that no route serves. A part of its URL that is not known is `{}`. */
export interface UnmatchedRequest {
  path: string;
  line: number;
  method: string;
  url: string;
  /** Its handler in a linked repository. */
  servedBy?: { repository: string; path: string; symbol: string };
}

export interface RoutesAnswer {
  routes: Route[];
  unmatched: UnmatchedRequest[];
}
