// Type arguments: giving them to a type, and putting them in the place of its parameters.
import { typeParameterKey } from '../../model/expr.js';
import { type Bindings, either, type Value } from './values.js';

export const bindingsFor = (owner: string, types: readonly Value[]): Map<string, Value> =>
  new Map(types.map((type, at) => [typeParameterKey(owner, types.length, at), type]));

export function applied(type: Value, types: readonly Value[]): Value {
  if (type.kind === 'either') return either(type.options.map((option) => applied(option, types)));
  if (type.kind === 'external') return { ...type, typeArguments: types };
  return type.kind === 'symbol' ? { ...type, bindings: bindingsFor(type.symbol.name, types) } : type;
}

/** A type that is given itself, as in `class Node<T> : Base<Node<Node<T>>>`, would grow for ever. */
const MAX_NESTING = 6;

export function withBindings(value: Value, bindings: Bindings | undefined, nesting = 0): Value {
  if (!bindings || nesting > MAX_NESTING) return value;
  if (value.variable) {
    const given = bindings.get(value.variable);
    // The bound still says something where the argument is not known.
    return given && (given.kind !== 'unknown' || given.variable) ? given : value;
  }
  const of = (part: Value): Value => withBindings(part, bindings, nesting + 1);
  const inner = (own: Bindings): [string, Value][] => [...own].map(([key, type]) => [key, of(type)]);
  switch (value.kind) {
    case 'symbol':
    case 'instance':
      return value.bindings ? { ...value, bindings: new Map(inner(value.bindings)) } : value;
    case 'shape':
      return { ...value, bindings: value.bindings ? new Map([...bindings, ...inner(value.bindings)]) : bindings };
    case 'list':
      return { ...value, element: of(value.element), own: value.own && of(value.own) };
    case 'external':
      return value.typeArguments ? { ...value, typeArguments: value.typeArguments.map(of) } : value;
    case 'either':
    case 'all':
      return { ...value, options: value.options.map(of) };
    default:
      return value;
  }
}
