// Calls that do not fit what they call, and literals that lack a key of their type.

import type { Module } from '../../link/world.js';
import type { Call, Contracts, Literal } from '../../model/contracts.js';
import { formFor } from '../../support/plural.js';
import { type Callee, calleeOf } from './callees.js';
import { type Fault, quoted, type Sides, type User } from './check.js';
import { misfit } from './fit.js';
import { contractOf, declaredAs, requiredKeys } from './hierarchy.js';
import type { State } from './state.js';

function complaintOf({ name, overloads }: Callee, call: Call): string | undefined {
  const phrases = new Set(overloads.map((overload) => misfit(overload, call)));
  if (phrases.has(undefined)) return undefined;
  if (phrases.size === 1) return `\`${name}\` ${[...phrases].join()}`;
  const forms = overloads.map(({ signature }) => `(${signature.parameters.map((one) => one.name).join(', ')})`);
  return `no overload of \`${name}\` fits: it takes ${[...new Set(forms)].join(' or ')}`;
}

const textOf = (use: Call | Literal): string => JSON.stringify({ ...use, line: undefined });

/** Tells the calls and literals that the diff wrote from those that were there. */
function newnessIn({ before }: Sides, { change }: User): (use: Call | Literal) => boolean {
  if (!change) return () => false;
  const earlier = change.status === 'added' ? undefined : before.contracts(change.oldPath);
  const known = new Set([...(earlier?.calls ?? []), ...(earlier?.literals ?? [])].map(textOf));
  // Of a file that did not parse before, it is not known what is new.
  return (use) => (earlier !== undefined || change.status === 'added') && !known.has(textOf(use));
}

function lackingIn(
  state: State,
  module: Module,
  { type, keys }: Literal,
): { name: string; lacking: string[] } | undefined {
  const declared = declaredAs(state, module, type);
  const shape = declared && contractOf(state, declared)?.shape;
  if (!declared || !shape) return undefined;
  return {
    name: declared.symbol.name,
    lacking: requiredKeys(state, declared.module, shape).filter((key) => !keys.includes(key)),
  };
}

export type IsAltered = (use: Call | Literal) => boolean;

export function misfitUses(sides: Sides, user: User, contracts: Contracts, isAltered: IsAltered): Fault[] {
  const { before, after } = sides;
  const { module, earlier, reader } = user;
  const isNew = newnessIn(sides, user);
  const matters = (use: Call | Literal): boolean => isNew(use) || isAltered(use);
  const calls = contracts.calls.filter(matters).flatMap((call): Fault[] => {
    const callee = reader && calleeOf(after, module, reader, call);
    const reason = callee && complaintOf(callee, call);
    if (!reason) return [];
    const was = calleeOf(before, earlier, reader, call);
    const fitted = was !== undefined && !complaintOf(was, call);
    // An overload that was removed may have overridden a foreign one, which now takes the call.
    if (callee.mayHaveMore && (!fitted || was.overloads.length > callee.overloads.length)) return [];
    const isLoose = callee.overloads.some(({ signature }) => signature.isLoose);
    return fitted || (isNew(call) && !isLoose) ? [{ line: call.line, reason }] : [];
  });
  const literals = contracts.literals.filter(matters).flatMap((literal): Fault[] => {
    const { name, lacking = [] } = lackingIn(after, module, literal) ?? {};
    const lacked = isNew(literal) ? [] : (lackingIn(before, earlier, literal)?.lacking ?? lacking);
    const keys = lacking.filter((key) => !lacked.includes(key));
    const reason = `\`${name}\` needs the ${formFor(keys.length, 'field', 'fields')} ${quoted(keys)}`;
    return keys.length > 0 ? [{ line: literal.line, reason }] : [];
  });
  return [...calls, ...literals];
}
