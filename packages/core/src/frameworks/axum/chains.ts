// Rust's routers and requests are builders: each call takes the value so far, and gives it back with more.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';

export interface Chain {
  /** What it begins with: `Router::new()`, a parameter. */
  root: Traced;
  /** The methods that are called on that, in order. */
  links: TracedCall[];
}

/** How many of the project's functions and branches are looked into for one value. */
const MAX_STEPS = 40;

export function nameOf({ callee }: TracedCall): string {
  const name = callee.kind === 'unknown' ? callee.written : 'name' in callee ? callee.name : '';
  return name?.split('.').at(-1) ?? '';
}

/** `axum::Router::new`, for what makes a value or for its declared type. Empty for the project's own. */
export function pathOf(root: Traced): string {
  const named = root.kind === 'call' ? root.callee : root.kind === 'parameter' ? root.type : root;
  const known = named.kind === 'member' ? named.typed : named;
  return known.kind === 'foreign' ? [known.module, ...known.name.split('.')].join('::') : '';
}

/** Each way in which a value may be built. Settling it would give up on a chain of some twenty calls. */
export function chainsOf(file: FrameworkFile, value: Traced): Chain[] {
  let steps = 0;
  const from = (start: Traced, later: readonly TracedCall[]): Chain[] => {
    const links = [...later];
    let root = start;
    while (root.kind === 'call' && root.callee.kind === 'member' && root.callee.typed.kind !== 'symbol') {
      links.unshift(root);
      root = root.callee.holder;
    }
    if (steps++ > MAX_STEPS) return [{ root, links }];
    const results = root.kind === 'call' ? file.resultsOf(root) : root.kind === 'either' ? root.parts : [];
    // A function that may fail gives its router in `Ok`.
    const inner = root.kind === 'call' && /^(Ok|Some)$/.test(nameOf(root)) ? root.args : results;
    return inner.length > 0 ? inner.flatMap((one) => from(one, links)) : [{ root, links }];
  };
  return from(value, []);
}

export const callsOf = ({ root, links }: Chain): TracedCall[] => (root.kind === 'call' ? [root, ...links] : links);

/** Says that one of the calls that a statement is made from is understood, if it is in this file. */
export function explainCall(file: FrameworkFile, inner: TracedCall): void {
  const name = nameOf(inner);
  const call = file.calls.find((one) => one.name === name && one.value.id === inner.id);
  if (call) file.explain(call);
}

/** The code in a layer: `from_fn(auth)`, or each of those in `ServiceBuilder::new().layer(…).layer(…)`. */
export function layersIn(file: FrameworkFile, value: Traced): Traced[] {
  if (value.kind !== 'call') return [value];
  if (/^(from_fn|map_request|map_response)(_with_state)?$/.test(nameOf(value))) explainCall(file, value);
  if (value.callee.kind !== 'member') return [value];
  return [value.callee, ...[value.callee.holder, ...value.args].flatMap((part) => layersIn(file, part))];
}

/** `GET` for `Method::GET`. */
export const methodIn = (value: Traced | undefined): Traced | string | undefined =>
  value?.kind === 'foreign' ? /\b[A-Z]+$/.exec(value.name)?.[0] : value;

/** A router that a module of unit tests builds is none of the product's. */
export const isInTests = ({ from }: Call): boolean => /(^|\.)tests?\./.test(from);
