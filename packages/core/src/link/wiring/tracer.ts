// Answers a framework's questions about values.

import { COMPUTED_KEY } from '../../model/sites.js';
import { type Given, HOLE, type Origin, type SymbolRef, type Traced, type Tracer, traced } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import type { Linking } from '../linking.js';
import { binder } from './bind.js';
import { ancestorsOf, definitionAt, exportedBy, membersOf, typeOf } from './declarations.js';
import { classOf, functionsOf, kindAt, optionsOf, settle, type Tracing } from './settle.js';
import { reduced, textsOf } from './spellings.js';
import { substitute } from './substitute.js';

const FUEL_PER_QUESTION = 3000;
/** How many calls deep `find` looks among arguments. */
const MAX_WRAPPING = 12;

const foreignOrigin = ({ module, name }: Traced & { kind: 'foreign' }): Origin => ({
  module,
  steps: name ? name.split('.').map((step) => ({ name: step })) : [],
});

function originOf(tracing: Tracing, value: Traced): Origin | undefined {
  if (value.kind === 'foreign') return foreignOrigin(value);
  if (value.kind === 'either' || value.kind === 'first')
    return firstDefined(value.parts, (part) => originOf(tracing, part));
  if (value.kind === 'parameter' && value.type.kind === 'foreign') return foreignOrigin(value.type);
  if (value.kind === 'call') {
    const origin = originOf(tracing, value.callee);
    const last = origin?.steps.at(-1);
    if (!origin) return undefined;
    const steps =
      last && !last.call
        ? [...origin.steps.slice(0, -1), { ...last, call: value }]
        : [...origin.steps, { name: '', call: value }];
    return { ...origin, steps };
  }
  if (value.kind === 'member') {
    const origin = value.holder.kind === 'this' ? undefined : originOf(tracing, value.holder);
    if (origin) return { ...origin, steps: [...origin.steps, { name: value.name }] };
    return value.typed.kind === 'foreign' ? foreignOrigin(value.typed) : undefined;
  }
  const type = classOf(tracing, value);
  const base = type && ancestorsOf(tracing.linking, type).find((ancestor) => ancestor.kind === 'foreign');
  return base && foreignOrigin(base);
}

function findIn(tracing: Tracing, value: Traced, test: (value: Traced) => boolean, depth: number): Traced[] {
  if (depth > MAX_WRAPPING) return [];
  const within = (parts: readonly Traced[]): Traced[] =>
    parts.flatMap((part) => findIn(tracing, part, test, depth + 1));
  const found = optionsOf(settle(tracing, value)).flatMap((option): Traced[] => {
    if (test(option)) return [option];
    if (option.kind === 'list' || option.kind === 'first') return within(option.parts);
    return option.kind === 'call'
      ? within([...option.args, ...(option.callee.kind === 'call' ? [option.callee] : [])])
      : [];
  });
  // The project's own wrapper gives a new function, in which what it was given no longer shows.
  if (found.length > 0) return found;
  if (value.kind === 'symbol' && kindAt(tracing, value) === 'variable') {
    const given = definitionAt(tracing.linking, tracing.bind, value);
    return given ? within([given]) : [];
  }
  return value.kind === 'call' ? within(value.args) : value.kind === 'either' ? within(value.parts) : [];
}

export interface Code extends SymbolRef {
  /** It is only the symbol around a function. */
  isInline?: boolean;
}

/** Outermost first: for `guard(log(list))`, `guard`, `log` and `list`. */
export function codeOf(tracing: Tracing, value: Traced, depth = 0): Code[] {
  if (depth > MAX_WRAPPING) return [];
  const within = (parts: readonly Traced[]): Code[] => parts.flatMap((part) => codeOf(tracing, part, depth + 1));
  switch (value.kind) {
    case 'function':
      return [{ ...value.home, isInline: value.isInline }];
    case 'symbol':
    case 'instance': {
      const own = [{ path: value.path, symbol: value.symbol }];
      const kind = kindAt(tracing, value);
      if (kind !== 'variable' && kind !== 'property') return /^(function|method|class)$/.test(kind) ? own : [];
      const given = definitionAt(tracing.linking, tracing.bind, value);
      if (!given || /^(text|join|object)$/.test(given.kind)) return [];
      return given.kind === 'symbol' || given.kind === 'member' || given.kind === 'list' ? within([given]) : own;
    }
    case 'member': {
      if (value.typed.kind === 'symbol') return within([value.typed]);
      const settled = settle(tracing, value);
      // `View.as_view` and `handler.bind` stand for what they are taken from.
      return settled.kind === 'member'
        ? value.holder.kind === 'symbol'
          ? within([value.holder])
          : []
        : within([settled]);
    }
    case 'call': {
      const { callee, args } = value;
      const holder = callee.kind === 'member' && callee.name === 'bind' ? callee.holder : undefined;
      return holder
        ? within([holder])
        : within([callee, ...args.filter(({ kind }) => /^(function|symbol|member|call)$/.test(kind))]);
    }
    case 'list':
    case 'either':
    case 'first':
    case 'join':
      return within(value.parts);
    default:
      return [];
  }
}

export function startTracing(linking: Linking): Tracing {
  const ask = <T>(given: Given, answer: (value: Traced) => T): T => withFuel(tracing, () => answer(traced(given)));
  const options = (given: Given): Traced[] =>
    ask(given, (value) => optionsOf(settle(tracing, value)).filter(({ kind }) => kind !== 'absent'));
  const texts = (given: Given): string[] => ask(given, (value) => textsOf(reduced(tracing, value)));
  const tracer: Tracer = {
    settle: (given) => ask(given, (value) => settle(tracing, value)),
    options,
    resultsOf: (call) =>
      ask(call.callee, (callee) => {
        const receiver = callee.kind === 'member' ? callee.holder : undefined;
        return functionsOf(tracing, settle(tracing, callee)).map(({ id, returns }) =>
          substitute(returns, { owner: id, call, receiver }),
        );
      }),
    texts,
    text(given) {
      const [only, other] = texts(given);
      return other === undefined && !only?.includes(HOLE) ? only : undefined;
    },
    items: (given) => options(given).flatMap((option) => (option.kind === 'list' ? option.parts : [option])),
    entries: (given) =>
      options(given).flatMap((option) =>
        option.kind === 'object'
          ? option.entries.flatMap((entry) =>
              entry[0] === '...' ? spread(entry[1]) : entry[0] === COMPUTED_KEY ? [] : [entry],
            )
          : [],
      ),
    origin: (given) => ask(given, (value) => originOf(tracing, settle(tracing, value))),
    find: (given, test) => ask(given, (value) => findIn(tracing, value, test, 0)),
    codeIn: (given) => ask(given, (value) => codeOf(tracing, value).map(({ path, symbol }) => ({ path, symbol }))),
    isFunction: (given) => ask(given, (value) => functionsOf(tracing, settle(tracing, value)).length > 0),
    ancestors: (type) => ancestorsOf(linking, type),
    members: (type, options) => membersOf(linking, type, options?.withFields),
    typeOf: (symbol) => typeOf(linking, symbol),
    decoratorsOf({ path, symbol }) {
      const list = definitionAt(linking, tracing.bind, { path, symbol: `@${symbol}` });
      return list?.kind === 'list' ? list.parts.filter((part) => part.kind === 'call') : [];
    },
    exported: (path, name) => exportedBy(linking, path, name),
  };
  const spread = (value: Traced): [string, Traced][] =>
    tracing.depth > MAX_WRAPPING ? [] : withFuel(tracing, () => tracer.entries(value));
  const tracing: Tracing = { linking, bind: binder(linking), tracer, fuel: 0, depth: 0 };
  return tracing;
}

/** A question that is asked while another is being answered gets no more fuel. */
export function withFuel<T>(tracing: Tracing, work: () => T): T {
  if (tracing.depth === 0) tracing.fuel = FUEL_PER_QUESTION;
  tracing.depth++;
  const result = work();
  tracing.depth--;
  return result;
}
