// Picks the decorators, and the calls that may be given code, from a file's sites. It knows no framework in particular.

import type { Expr } from '../model/expr.js';
import type { HandoverFact } from '../model/handovers.js';
import type { Argument, CallFact, CodeSites } from '../model/sites.js';

const MAX_LABEL_LENGTH = 80;

/** In `get('/', guarded(list))`, what `guarded` gives back will most likely run `list`. An object is seldom passed on so. */
const MAY_BE_WRAPPED = /^(function|symbol|member|free|first)$/;

function addValues(values: Set<Expr>, args: Iterable<Argument>, isWrapped = false): Set<Expr> {
  for (const argument of args) {
    if (argument.kind === 'list') addValues(values, argument.items, isWrapped);
    else if (argument.kind === 'object') addValues(values, argument.entries.values(), isWrapped);
    else if (argument.kind === 'code') {
      const { value, call } = argument;
      if (isWrapped ? MAY_BE_WRAPPED.test(value[0]) : value[0] !== 'unknown' && value[0] !== 'builtin')
        values.add(value);
      if (call) addValues(values, argumentsOf(call), true);
    }
  }
  return values;
}

const argumentsOf = ({ args, keywords }: CallFact): Argument[] =>
  keywords.size > 0 ? [...args, ...keywords.values()] : args;

function handoverOf(kind: HandoverFact['kind'], call: CallFact): HandoverFact {
  const { from, line, name, callee, args } = call;
  const [first] = args;
  const label = first?.kind === 'string' ? first.value.slice(0, MAX_LABEL_LENGTH) : undefined;
  return { kind, from, line, name, callee, label, values: [...addValues(new Set(), argumentsOf(call))] };
}

export function handoversOf(sites: CodeSites): HandoverFact[] {
  const calls = sites.calls().filter(({ callee, name }) => callee[0] !== 'builtin' && /^[\w$]+$/.test(name));
  return [
    ...sites.decorators().map((call) => handoverOf('decorator', call)),
    ...calls.map((call) => handoverOf('argument', call)).filter(({ values }) => values.length > 0),
  ];
}
