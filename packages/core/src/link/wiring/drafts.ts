// A statement whose URL, name or router comes from a parameter is a draft. It is kept with its function, a wrapper, and
// finished at each call of that.

import type { NamedKind } from '../../model/edges.js';
import type { Query } from '../../model/schema.js';
import type { SymbolRef, Traced, TracedParameter } from '../../model/traced.js';
import type { RequestTraits } from '../../model/wiring.js';
import type { Spelling } from './spellings.js';
import { type Application, substitute } from './substitute.js';

export type Draft = { depth: number } & (
  | {
      kind: 'request';
      values: [method: Traced, url: Traced];
      traits: RequestTraits;
      /** What its own function was able to say. A caller that knows no more says nothing. */
      said?: string;
    }
  | { kind: 'consume'; values: [name: Traced]; node: NamedKind; isCertain?: boolean }
  | { kind: 'query'; values: [table: Traced]; query: Omit<Query, 'on'> }
  | { kind: 'provide'; values: [name: Traced, provider: Traced]; node: NamedKind }
  | {
      kind: 'route';
      values: [router: Traced, method: Traced, path: Traced, handler: Traced];
      name?: string;
      keepsSlash?: boolean;
      middleware: SymbolRef[];
    }
  /** A router is passed as this argument. `id` is what the function's own statements call it. */
  | { kind: 'parent' | 'child'; values: [router: Traced]; id: string }
);

/** By the id of their function. */
export type Wrappers = [id: string, drafts: Draft[]][];

/** Wrappers of wrappers are followed this far, which also ends a recursive one. */
export const MAX_DEPTH = 8;
export const MAX_DRAFTS = 24;

export function applied(draft: Draft, applications: readonly Application[]): Draft {
  const values = draft.values.map((value) => applications.reduce(substitute, value));
  return { ...draft, values, depth: draft.depth + 1 } as Draft;
}

/**
 * The parameter that a value is, or is a member of. `this` where it is a field that a subclass sets. Callers write out
 * `options.url`, but hardly `event.subscription.url`, so nothing deeper is waited for.
 */
export function rootOf(value: Traced): TracedParameter | 'this' | undefined {
  if (value.kind !== 'member') return value.kind === 'parameter' ? value : undefined;
  const { holder } = value;
  if (holder.kind === 'this' || rootOf(holder) === 'this') return 'this';
  return holder.kind === 'parameter' ? holder : undefined;
}

export const NAMES_A_PATH = /(path|url|uri|endpoint|route|resource|suffix|action|method)s?$/i;

/**
 * The holes of a URL that callers fill with more than a parameter of the route. `/users/${id}` is a whole request, but
 * `/api${path}` and `/api/${endpoint}` are not. What stands ahead of a path of its own, as in `${host}/users`, is a base.
 */
export function holesOfUrl(spelling: Spelling): Traced[] {
  const holes: Traced[] = [];
  let before = '';
  for (const [at, part] of spelling.entries()) {
    if (typeof part === 'string') before += part;
    else if (!/[?#]/.test(before)) {
      const name = part.kind === 'member' || part.kind === 'parameter' ? part.name : '';
      const isBase =
        before === '' && spelling.slice(at + 1).some((next) => typeof next === 'string' && /\/\w/.test(next));
      const isWanted = isBase
        ? rootOf(part) === 'this'
        : !before.endsWith('/') || NAMES_A_PATH.test(name) || rootOf(part) === 'this';
      if (isWanted) holes.push(part);
    }
  }
  return holes;
}
