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
