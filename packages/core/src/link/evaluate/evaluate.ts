// Evaluates expressions against the surfaces of other files. Whatever it cannot settle is unknown, never guessed.
import type { Expr } from '../../model/expr.js';
import type { Declaration } from '../../model/facts.js';
import { type MemberKey, memberKeyOf, UNDERLYING_LIST } from '../../model/members.js';
import { Lookup } from '../lookups.js';
import type { Module } from '../world.js';
import { moduleValue } from './exports.js';
import { applied, withBindings } from './generics.js';
import { lambdaInput, resultWithLambda } from './lambdas.js';
import { findMember } from './members.js';
import { openedMember, unwrapModule } from './modules.js';
import { calledMember } from './overloads.js';
import { partsOf } from './parts.js';
import { bindingOf, lookUp } from './scoped-names.js';
import { parameterOf, resultOf } from './signatures.js';
import {
  BUILTIN_VALUE,
  type Declared,
  type Evaluation,
  either,
  isProjectValue,
  type ListValue,
  optionsOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.js';

export const MAX_DEPTH = 60;

/** Bounds recursion through cyclic aliases and bases. */
export function bounded<T>(evaluation: Evaluation, fallback: T, work: () => T): T {
  if (evaluation.depth > MAX_DEPTH || evaluation.fuel-- <= 0) return fallback;
  evaluation.depth++;
  const value = work();
  evaluation.depth--;
  return value;
}

export function declarationIn({ world }: Evaluation, module: Module, name: string): Declaration | undefined {
  world.note(Lookup.symbol, name, module);
  return module.symbols.get(name);
}

/** The value that a variable or a field is bound to, or a function's signature. Any other value is itself. */
export function valueOfBinding(evaluation: Evaluation, value: Value): Value {
  if (value.kind !== 'symbol') return value;
  const { module, symbol, bindings, chosen } = value;
  if (chosen) return chosen;
  if (symbol.kind === 'class' || symbol.kind === 'namespace') return value;
  const expr = symbol.value;
  return expr
    ? bounded(evaluation, UNKNOWN_VALUE, () =>
        valueOfBinding(evaluation, withBindings(evaluate(evaluation, module, expr), bindings)),
      )
    : UNKNOWN_VALUE;
}

export function basesOf(evaluation: Evaluation, type: Declared): Value[] {
  return partsOf(evaluation, type).flatMap(({ module, symbol: { bases = [] } }) =>
    bases.map((base) => withBindings(unwrapModule(evaluation, evaluate(evaluation, module, base)), type.bindings)),
  );
}

export function instanceOf(evaluation: Evaluation, type: Value): Value {
  const value = unwrapModule(evaluation, type);
  if (value.kind === 'either') return either(value.options.map((option) => instanceOf(evaluation, option)));
  if (value.kind === 'external') return value.certain ? value : UNKNOWN_VALUE;
  if (value.kind !== 'symbol') return value.kind === 'builtin' ? value : UNKNOWN_VALUE;
  const { module, symbol } = value;
  if (symbol.kind === 'type' && symbol.type && symbol.type[0] !== 'object')
    return withBindings(evaluate(evaluation, module, symbol.type), value.bindings);
  if (symbol.type || (symbol.kind !== 'variable' && symbol.kind !== 'property')) return { ...value, kind: 'instance' };
  const alias = valueOfBinding(evaluation, value);
  return alias.kind === 'symbol' ? { ...alias, kind: 'instance' } : UNKNOWN_VALUE;
}

/** The collection that a value is, or is defined as. A foreign type with one type argument is taken to hold those. */
export function collectionIn(evaluation: Evaluation, value: Value): ListValue | undefined {
  const [element, other] = (value.kind === 'external' && value.typeArguments) || [];
  if (element && !other) return { kind: 'list', element };
  const isDefined = value.kind === 'instance' && evaluation.semantics.collections.definesCollections;
  const list = isDefined ? findMember(evaluation, value, UNDERLYING_LIST) : value;
  return list?.kind === 'list' ? list : undefined;
}

export function elementOf(evaluation: Evaluation, holder: Value, isIterated: boolean): Value {
  const elements = optionsOf(valueOfBinding(evaluation, holder)).map((option) => {
    const list = collectionIn(evaluation, option);
    if (!list || (isIterated && list.isKeyed)) return UNKNOWN_VALUE;
    return (isIterated && list.own && findMember(evaluation, list.own, UNDERLYING_LIST)) || list.element;
  });
  return either(elements);
}

/** The option that a `first` stands for. */
export function firstOption(evaluation: Evaluation, module: Module, expr: Expr): Expr {
  if (expr[0] !== 'first') return expr;
  const options = expr.slice(1) as Expr[];
  const found = options.find((option) => isProjectValue(evaluate(evaluation, module, option)));
  return firstOption(evaluation, module, found ?? (options.at(-1) as Expr));
}

/** The plain expression that a `first` or a `lookup` stands for. */
export function resolveFirst(evaluation: Evaluation, module: Module, expr: Expr): Expr {
  const option = firstOption(evaluation, module, expr);
  return option[0] === 'lookup' ? bindingOf(evaluation, module, option).target : option;
}

/** One of a file's open scopes, or as much of it as may declare this name. */
export function scopeValue({ world }: Evaluation, module: Module, scope: string, name: string, variant: string): Value {
  return moduleValue(world, module, module.language.semantics.modules.scopedName?.(scope, name, variant) ?? scope);
}

/** A name may be written with its namespace, as `Shop.Cart`. */
function freeName(evaluation: Evaluation, module: Module, written: string, typeParameters = '0'): Value {
  const name = written.slice(written.lastIndexOf('.') + 1);
  for (const specifier of module.openScopes) {
    const scope = scopeValue(evaluation, module, specifier, written, typeParameters);
    const found = scope.kind === 'module' && openedMember(evaluation, scope, { name });
    if (found) return found;
  }
  return { kind: 'external', name: 'global', members: [name], certain: true };
}

function superOf(evaluation: Evaluation, self: Value): Value {
  if (self.kind !== 'instance' && self.kind !== 'symbol') return UNKNOWN_VALUE;
  const bases = basesOf(evaluation, self);
  return { kind: 'all', options: self.kind === 'symbol' ? bases : bases.map((base) => instanceOf(evaluation, base)) };
}

function memberValue(evaluation: Evaluation, holder: Value, key: MemberKey): Value {
  const found = findMember(evaluation, holder, key) ?? UNKNOWN_VALUE;
  if (!evaluation.semantics.members.unwraps?.test(key.name) || found.kind === 'symbol') return found;
  const held = valueOfBinding(evaluation, holder);
  return (held.kind === 'instance' && found.kind !== 'instance') || held.kind === 'list' ? held : found;
}

function compute(evaluation: Evaluation, module: Module, expr: Expr): Value {
  const of = (part: Expr): Value => evaluate(evaluation, module, part);
  switch (expr[0]) {
    case 'symbol': {
      const symbol = declarationIn(evaluation, module, expr[1]);
      return symbol ? { kind: 'symbol', module, symbol } : UNKNOWN_VALUE;
    }
    case 'module':
      return moduleValue(evaluation.world, module, expr[1]);
    case 'free':
      return freeName(evaluation, module, expr[1], expr[2]);
    case 'applied':
      return applied(of(expr[1]), (expr.slice(2) as Expr[]).map(of));
    case 'variable':
      return { ...of(expr[2]), variable: expr[1] };
    case 'member':
      if (expr[3] === 'overload' && module.language.semantics.members.bindsByTypes)
        return calledMember(evaluation, module, expr);
      return memberValue(evaluation, of(expr[1]), memberKeyOf(expr));
    case 'result':
      return expr[2] ? resultWithLambda(evaluation, module, expr[1], expr[2]) : resultOf(evaluation, module, expr[1]);
    case 'instance':
      return instanceOf(evaluation, of(expr[1]));
    case 'super':
      return superOf(evaluation, of(expr[1]));
    case 'list':
      return { kind: 'list', element: of(expr[1]), isKeyed: expr[2] === 'keyed', own: expr[3] && of(expr[3]) };
    case 'element':
      return elementOf(evaluation, of(expr[1]), expr.length > 2);
    case 'first':
      return of(firstOption(evaluation, module, expr));
    case 'lookup':
      return lookUp(evaluation, module, expr);
    case 'lambda':
      return lambdaInput(evaluation, module, expr[1], expr[2]);
    case 'in':
      return of(expr[2]);
    case 'private':
    case 'internal':
    case 'expected':
    case 'optional':
    case 'receiver':
      return of(expr[1]);
    case 'parameter':
      return parameterOf(evaluation, of(expr[1]), Number(expr[2]));
    case 'either':
      return either((expr.slice(1) as Expr[]).map(of));
    case 'all':
      return { kind: 'all', options: (expr.slice(1) as Expr[]).map(of) };
    case 'object':
    case 'function':
      return { kind: 'shape', module, expr };
    default:
      return expr[0] === 'builtin' ? BUILTIN_VALUE : UNKNOWN_VALUE;
  }
}

/** `module` is the file that the expression stands in. */
export function evaluate(evaluation: Evaluation, module: Module, expr: Expr): Value {
  let value = evaluation.values.get(expr);
  if (!value) {
    evaluation.values.set(expr, UNKNOWN_VALUE);
    // As `bounded`, without a closure: this runs for every part of every reference.
    if (evaluation.depth > MAX_DEPTH || evaluation.fuel-- <= 0) return UNKNOWN_VALUE;
    evaluation.depth++;
    value = compute(evaluation, module, expr);
    evaluation.depth--;
    evaluation.values.set(expr, value);
  }
  return value;
}
