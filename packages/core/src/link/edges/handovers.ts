// Where the project's code is given to foreign code, which may call it in ways that no edge shows.

import { Edge, Flag, type NodeKey, NodeKind } from '../../model/edges.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { type Receiver, receiverName } from '../../model/handovers.js';
import type { CallFact, CodePlace, Term } from '../../model/sites.js';
import { evaluate, valueOfBinding } from '../evaluate/evaluate.js';
import { unwrapModule } from '../evaluate/modules.js';
import { type Declared, optionsOf, type Value } from '../evaluate/values.js';
import { type Linking, refuel } from '../linking.js';

/** How deep in lists and objects a function is looked for. */
const MAX_NESTING = 3;
const MAX_TERM_NESTING = 6;
const MAX_LABEL_LENGTH = 80;

const isBinding = ({ symbol }: Declared): boolean => symbol.kind === 'variable' || symbol.kind === 'property';

function holdsCode(linking: Linking, value: Value, nesting = 0): boolean {
  if (nesting > MAX_NESTING) return false;
  const holds = (part: Value): boolean => holdsCode(linking, part, nesting + 1);
  switch (value.kind) {
    case 'symbol': {
      if (!isBinding(value)) return /^(function|method|class)$/.test(value.symbol.kind);
      const bound = valueOfBinding(linking, value);
      // `const list = guarded(async () => …)` is code, though nothing says what `guarded` returns.
      return bound.kind === 'unknown' ? nesting === 0 && value.symbol.value?.[0] === 'result' : holds(bound);
    }
    case 'instance':
      return value.symbol.kind === 'class';
    case 'shape': {
      const { module, expr } = value;
      if (expr[0] !== 'object') return true;
      return expr.some((part) => typeof part !== 'string' && holds(evaluate(linking, module, part)));
    }
    case 'list':
      return holds(value.element);
    case 'either':
    case 'all':
      return value.options.some(holds);
    default:
      return false;
  }
}

interface Given {
  symbols: Declared[];
  /** A function that has no symbol of its own. */
  isInline: boolean;
}

function addValue(linking: Linking, given: Given, expr: Expr, takesObjects: boolean): void {
  if (expr[0] === 'unknown' || expr[0] === 'builtin') return;
  refuel(linking);
  for (const value of optionsOf(unwrapModule(linking, evaluate(linking, linking.module, expr)))) {
    if (value.kind === 'symbol' || (value.kind === 'instance' && takesObjects)) {
      if (holdsCode(linking, value)) given.symbols.push(value);
      // Whoever has `const store = new Store()` can call the methods of `Store`.
      const held = takesObjects && value.kind === 'symbol' ? optionsOf(valueOfBinding(linking, value)) : [];
      for (const object of held)
        if (object.kind === 'instance' && holdsCode(linking, object)) given.symbols.push(object);
    } else if (value.kind === 'shape' && value.expr[0] === 'function') given.isInline = true;
  }
}

function namesType(linking: Linking, expr: Expr): boolean {
  refuel(linking);
  const options = optionsOf(evaluate(linking, linking.module, expr));
  return options.some((one) => one.kind === 'symbol' && one.symbol.kind === 'class');
}

function addCode(linking: Linking, given: Given, term: Term, takesObjects: boolean, nesting = 0): void {
  const within = (parts: readonly unknown[], takes = takesObjects): void => {
    for (const part of nesting > MAX_TERM_NESTING ? [] : parts)
      if (typeof part !== 'string') addCode(linking, given, part as Term, takes, nesting + 1);
  };
  switch (term[0]) {
    case 'function':
      if (term[1].includes('~')) given.isInline = true;
      else addValue(linking, given, ['symbol', term[1]], false);
      return;
    case 'name':
      addValue(linking, given, term[2], takesObjects);
      return;
    case 'member':
      addValue(linking, given, term[3], takesObjects);
      return;
    case 'parameter':
      addValue(linking, given, term[4], takesObjects);
      return;
    case 'this':
      addValue(linking, given, ['instance', ['symbol', term[1]]], takesObjects);
      return;
    case 'call': {
      const callee = exprOfCallee(term);
      const isClass = namesType(linking, callee);
      addValue(linking, given, isClass ? ['instance', callee] : ['result', callee], takesObjects);
      // In `get('/', guarded(list))`, what `guarded` gives back will most likely run `list`. An object is seldom passed on so.
      const isWrapper = !isClass && !isInertCall(linking, callee, term);
      if (isWrapper) within(term.slice(3), false);
      return;
    }
    case 'element': {
      // An element of a type is a value of it, as Go's `var user User` is.
      const [, of] = term;
      if (of[0] === 'name' && namesType(linking, of[2])) addValue(linking, given, ['instance', of[2]], takesObjects);
      else within([of]);
      return;
    }
    case 'text':
      return;
    default:
      within(term.slice(1));
  }
}

function exprOfCallee([, , callee]: Term & readonly ['call', ...unknown[]]): Expr {
  return callee[0] === 'member' ? callee[3] : callee[0] === 'name' ? callee[2] : UNKNOWN;
}

/** `rows.map(format)` gives a list, and not a function that would run `format` later. */
function isInertCall(linking: Linking, callee: Expr, [, , written]: Term & readonly ['call', ...unknown[]]): boolean {
  const name = written[0] === 'member' ? written[2] : written[0] === 'name' ? written[1] : '';
  const receiver = receiverOf(evaluate(linking, linking.module, callee), 'argument', name);
  return (
    callee[0] === 'builtin' ||
    (written[0] === 'member' && receiver !== undefined && receiver.module !== '' && isInert(linking, receiver))
  );
}

/** Undefined for the project's own code. */
export function receiverOf(value: Value, kind: Receiver['kind'], written = ''): Receiver | undefined {
  if (value.kind === 'unknown') return written ? { kind, module: '', name: written } : undefined;
  if (value.kind !== 'external') return undefined;
  // A long path is cut short, and a default import has none.
  const path = !written || value.members.at(-1) === written ? value.members : [...value.members, written];
  return { kind, module: value.name, name: path.join('.') || value.name };
}

export const isInert = ({ module }: Linking, receiver: Receiver): boolean =>
  module.language.isInert?.(receiver) ?? false;

const receiverNode = (receiver: Receiver): NodeKey => ({ named: NodeKind.receiver, name: receiverName(receiver) });

/** The symbol at this place is itself given away, as a class is to its base. */
export function handOver({ edges }: Linking, { from, line }: CodePlace, receiver: Receiver): void {
  edges.push({ from, to: receiverNode(receiver), bits: Edge.hands_to | Flag.implicit, line });
}

function linkHandover(linking: Linking, kind: 'decorator' | 'argument', { from, line, name, term }: CallFact): void {
  const isDecorator = kind === 'decorator';
  const callee = exprOfCallee(term);
  const hasArguments = term.length > 4 || (term[3] as Term).length > 1;
  if (!isDecorator && (!hasArguments || callee[0] === 'builtin' || !name)) return;
  const first = term[4] as Term | undefined;
  const label = first?.[0] === 'text' ? first[1].slice(0, MAX_LABEL_LENGTH) : undefined;
  refuel(linking);
  for (const option of optionsOf(unwrapModule(linking, evaluate(linking, linking.module, callee)))) {
    const bound = option.kind === 'symbol' && isBinding(option) ? valueOfBinding(linking, option) : option;
    const foreign = receiverOf(bound, kind, name);
    const receiver = foreign && { ...foreign, label };
    if (receiver && isInert(linking, receiver)) continue;
    // The project's own function may pass on what it is given. Only the whole graph can tell.
    const own = option.kind === 'symbol' ? { path: option.module.path, symbol: option.symbol.name } : undefined;
    const to = receiver ? receiverNode(receiver) : own;
    if (!to) continue;
    const given: Given = { symbols: [], isInline: false };
    for (const argument of term.slice(3)) addCode(linking, given, argument as Term, receiver !== undefined);
    if (given.symbols.length === 0 && !given.isInline && !isDecorator) continue;
    const flags = (given.isInline || isDecorator ? Flag.implicit : 0) | (isDecorator ? Flag.structural : 0);
    linking.edges.push({ from, to, bits: Edge.hands_to | flags, line });
    for (const { module, symbol } of given.symbols)
      linking.edges.push({ from, to: { path: module.path, symbol: symbol.name }, bits: Edge.hands, line });
  }
}

export function linkHandovers(linking: Linking, decorators: readonly CallFact[], calls: readonly CallFact[]): void {
  for (const decorator of decorators) linkHandover(linking, 'decorator', decorator);
  for (const call of calls) linkHandover(linking, 'argument', call);
}
