// Finds the calls of wrappers in a file, and finishes their drafts there.

import { constructorOf } from '../../model/semantics.js';
import type { Term } from '../../model/sites.js';
import type { Traced } from '../../model/traced.js';
import type { FileCall } from './calls.js';
import { applied, NAMES_A_PATH } from './drafts.js';
import { type Finishing, finish } from './finish.js';
import { functionsOf, kindAt, optionsOf, settle, type Tracing } from './settle.js';
import type { Application } from './substitute.js';
import { withFuel } from './tracer.js';

function mayBePath(term: Term | undefined): boolean {
  if (term?.[0] === 'text') return term[1].includes('/');
  if (term?.[0] === 'parameter') return NAMES_A_PATH.test(term[3]);
  const hasParts = term?.[0] === 'join' || term?.[0] === 'either' || term?.[0] === 'first';
  return hasParts && (term.slice(1) as Term[]).some(mayBePath);
}

/** Declared types name most callees at once. Tracing one through hooks and objects is kept for calls that have a path. */
function functionIds(tracing: Tracing, call: FileCall): string[] {
  const { linking } = tracing;
  const callee = call.calleeTerm;
  if (callee[0] === 'function') return [`${linking.module.path}#${callee[1]}`];
  const { target } = call;
  if (target.kind === 'foreign') return [];
  const declared = optionsOf(target).flatMap((option) => {
    if (option.kind !== 'symbol') return [];
    const kind = kindAt(tracing, option);
    if (kind === 'class') return [`${option.path}#${constructorOf(linking.semantics, option.symbol)}`];
    return kind === 'function' || kind === 'method' ? [`${option.path}#${option.symbol}`] : [];
  });
  if (declared.length > 0 || !(mayBePath(call.term[4] as Term) || mayBePath(call.term[5] as Term))) return declared;
  return withFuel(tracing, () => functionsOf(tracing, settle(tracing, call.value.callee))).map(({ id }) => id);
}

function applicationsOf(tracing: Tracing, call: FileCall, owner: string): Application[] {
  const { value, receiver } = call;
  const own = withFuel(tracing, () => optionsOf(settle(tracing, value.callee))).find(
    (option): option is Traced & { kind: 'function' } => option.kind === 'function' && option.id === owner,
  );
  return [...(own?.closure ?? []), { owner, call: value, receiver: receiver.kind === 'absent' ? undefined : receiver }];
}

/** Returns the work that is left once frameworks have read the file. It gives the calls that were of wrappers. */
export function findWrapperCalls(finishing: Finishing, calls: readonly FileCall[]): () => FileCall[] {
  const { tracing, called } = finishing;
  const found = calls.flatMap((call) => functionIds(tracing, call).map((id) => ({ call, id })));
  for (const { id } of found) called.add(id);
  return () =>
    found.flatMap(({ call, id }) => {
      const drafts = tracing.linking.world.drafts(id);
      if (drafts.length === 0) return [];
      const applications = applicationsOf(tracing, call, id);
      for (const draft of drafts) withFuel(tracing, () => finish(finishing, call, applied(draft, applications)));
      return [call];
    });
}

export function isGivenBack({ linking, tracer }: Tracing, calls: readonly FileCall[], id: string): boolean {
  const isIt = (term?: Term): boolean => term?.[0] === 'function' && `${linking.module.path}#${term[1]}` === id;
  const call = calls.find(({ term }) => isIt(term[4] as Term | undefined));
  return tracer.options(call?.value).some((value) => value.kind === 'function' && value.id === id);
}
