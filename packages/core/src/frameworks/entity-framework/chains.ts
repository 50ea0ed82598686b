// Chains of calls, and the lambdas that pick a property.

import type { Traced, TracedCall } from '../../model/traced.js';

export interface Step {
  name: string;
  call: TracedCall;
}

/** `a.B().C()` is its start `a`, and the steps `B` and `C`. */
export function chainOf(value: Traced): { start: Traced; steps: Step[] } {
  if (value.kind !== 'call' || value.callee.kind !== 'member') return { start: value, steps: [] };
  const { start, steps } = chainOf(value.callee.holder);
  return { start, steps: [...steps, { name: value.callee.name, call: value }] };
}

function pathIn(value: Traced): string[] {
  if (value.kind === 'member') return [...pathIn(value.holder), value.name];
  // `order.Items.Where(…)` in a filtered include.
  return value.kind === 'call' && value.callee.kind === 'member' ? pathIn(value.callee.holder) : [];
}

/** `Brand.Name` for `x => x.Brand.Name`, and for that string. */
export function pickedBy(argument: Traced | undefined): string | undefined {
  if (argument?.kind === 'text') return argument.value;
  return (argument?.kind === 'function' && pathIn(argument.returns).join('.')) || undefined;
}

const MAX_NESTING = 12;

/** All the paths that a lambda takes from its first parameter. */
export function namedIn(lambda: Traced): string[] {
  if (lambda.kind !== 'function') return [];
  const isRow = (value: Traced): boolean =>
    value.kind === 'member'
      ? isRow(value.holder)
      : value.kind === 'parameter' && value.owner === lambda.id && value.position === 0;
  const within = (value: Traced, nesting: number): string[] => {
    if (value.kind === 'member' && isRow(value)) return [pathIn(value).join('.')];
    return nesting > MAX_NESTING ? [] : partsOf(value).flatMap((part) => within(part, nesting + 1));
  };
  return [...new Set(within(lambda.returns, 0))];
}

function partsOf(value: Traced): Traced[] {
  if ('parts' in value) return value.parts;
  if (value.kind === 'object') return value.entries.map(([, part]) => part);
  if (value.kind === 'member') return [value.holder];
  if (value.kind === 'function') return [value.returns];
  if (value.kind !== 'call') return [];
  return [...partsOf(value.callee), ...value.args, value.keywords];
}
