// Where the project's code is given to foreign code, which may call it in ways that no edge shows.

import { Edge, Flag, type NodeKey, NodeKind } from '../../model/edges.js';
import { type HandoverFact, type Receiver, receiverName } from '../../model/handovers.js';
import type { CodePlace } from '../../model/sites.js';
import { evaluate, valueOfBinding } from '../evaluate/evaluate.js';
import { unwrapModule } from '../evaluate/modules.js';
import { type Declared, optionsOf, type Value } from '../evaluate/values.js';
import { type Linking, refuel } from '../linking.js';

/** How deep in lists and objects a function is looked for. */
const MAX_NESTING = 3;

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

/** The symbols that are given, and whether a function is that has no symbol of its own. */
function codeGiven(
  linking: Linking,
  { values }: HandoverFact,
  takesObjects: boolean,
): { symbols: Declared[]; isInline: boolean } {
  const symbols: Declared[] = [];
  let isInline = false;
  for (const expr of values) {
    refuel(linking);
    for (const value of optionsOf(unwrapModule(linking, evaluate(linking, linking.module, expr)))) {
      if (value.kind === 'symbol' || (value.kind === 'instance' && takesObjects)) {
        if (holdsCode(linking, value)) symbols.push(value);
        // Whoever has `const store = new Store()` can call the methods of `Store`.
        const held = takesObjects && value.kind === 'symbol' ? optionsOf(valueOfBinding(linking, value)) : [];
        for (const object of held) if (object.kind === 'instance' && holdsCode(linking, object)) symbols.push(object);
      } else if (value.kind === 'shape' && value.expr[0] === 'function') isInline = true;
    }
  }
  return { symbols, isInline };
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

function linkHandover(linking: Linking, fact: HandoverFact): void {
  const { from, line, kind, name, label } = fact;
  refuel(linking);
  const named = unwrapModule(linking, evaluate(linking, linking.module, fact.callee));
  for (const option of optionsOf(named)) {
    const bound = option.kind === 'symbol' && isBinding(option) ? valueOfBinding(linking, option) : option;
    const foreign = receiverOf(bound, kind, name);
    const receiver = foreign && { ...foreign, label };
    if (receiver && isInert(linking, receiver)) continue;
    // The project's own function may pass on what it is given. Only the whole graph can tell.
    const own = option.kind === 'symbol' ? { path: option.module.path, symbol: option.symbol.name } : undefined;
    const to = receiver ? receiverNode(receiver) : own;
    if (!to) continue;
    const isDecorator = kind === 'decorator';
    const { symbols, isInline } = codeGiven(linking, fact, receiver !== undefined);
    if (symbols.length === 0 && !isInline && !isDecorator) continue;
    const flags = (isInline || isDecorator ? Flag.implicit : 0) | (isDecorator ? Flag.structural : 0);
    linking.edges.push({ from, to, bits: Edge.hands_to | flags, line });
    for (const { module, symbol } of symbols)
      linking.edges.push({ from, to: { path: module.path, symbol: symbol.name }, bits: Edge.hands, line });
  }
}

export function linkHandovers(linking: Linking, facts: readonly HandoverFact[]): void {
  for (const fact of facts) linkHandover(linking, fact);
  // The same expressions are linked as references, which reports a chain of re-exports that is too long.
  linking.gaveUp = false;
}
