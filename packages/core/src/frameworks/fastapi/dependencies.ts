// `Depends(f)` has `f` run for the function, the class or the router that it is written on.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { argumentOf } from '../python-routers/routers.js';

const INJECTS = /^(Depends|Security)$/;

/** What a call's `dependencies=[Depends(f)]` and `middleware=[Middleware(C)]` give to run. */
export function codeAhead(file: FrameworkFile, call: TracedCall): Traced[] {
  return ['dependencies', 'middleware']
    .flatMap((keyword) => file.find(argumentOf(call, keyword), ({ kind }) => kind === 'call'))
    .flatMap((item) => (item.kind === 'call' ? [argumentOf(item, 'dependency', 0)] : []));
}

function callsIn(value: Traced): string[] {
  if (value.kind === 'call') return [value.id];
  if (value.kind === 'object') return value.entries.flatMap(([, part]) => callsIn(part));
  return 'parts' in value ? value.parts.flatMap(callsIn) : [];
}

/**
 * One in a signature, a field or a decorator is a use by the code that it runs for. One that is passed to a call other
 * than those in `understood` may end up ahead of any route.
 */
export function explainDependencies(file: FrameworkFile, understood: ReadonlySet<Call>): void {
  const injections = file.calls.filter((call) => INJECTS.test(call.name) && call.target.kind === 'foreign');
  if (injections.length === 0) return;
  const others = file.calls.filter((call) => !understood.has(call) && call.name !== '__init__');
  const passed = new Set(others.flatMap(({ value }) => [...value.args, value.keywords].flatMap(callsIn)));
  for (const call of injections) if (!passed.has(call.value.id)) file.explain(call);
}
