import type { CallOptions } from './calls.js';
import type { Confidence } from './impact.js';
import type { Unknown } from './unknowns.js';

export interface UnusedMethods {
  /** The files, exports, members, routes and columns that nothing uses. Users outside `folder` count as well. */
  unused(folder?: string, call?: CallOptions): Promise<UnusedAnswer>;
}

export type UnusedKind =
  | 'file'
  /** An exported or public declaration at the top of a file. */
  | 'export'
  /** One that its file keeps to itself. */
  | 'declaration'
  | 'member'
  /** Its own file uses the declaration, so only the export can go. It is never `exact`. */
  | 'needless_export'
  | 'route'
  | 'column';

export interface Unused {
  path: string;
  line: number;
  /** The last line of a file or a declaration. A route has only the line that sets it up. */
  endLine: number;
  /** Empty for a whole file, `GET /users` for a route, and `users.email` for a column. */
  symbol: string;
  kind: UnusedKind;
  /** `exact`: it can be deleted, with the imports that only it needed. `possible`: the reason says what to check. */
  confidence: Confidence;
  reason: string;
  /** Tests use it, and would have to go with it. */
  onlyTests: boolean;
}

export interface UnusedAnswer {
  /** Empty for the whole project. */
  folder: string;
  /** In the order of paths and lines. What is inside a listed file or class is not listed again. */
  unused: Unused[];
  /** The places where the graph stops that made a finding `possible`. */
  unknowns: Unknown[];
}
