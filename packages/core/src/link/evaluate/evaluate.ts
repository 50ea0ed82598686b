// Evaluates expressions against the surfaces of other files. Whatever it cannot settle is unknown, never guessed.
import type { Expr } from '../../model/expr.js';
import type { Declaration } from '../../model/facts.js';
import { memberKeyOf, UNDERLYING_LIST } from '../../model/members.js';
import { Lookup } from '../lookups.js';
import type { Module } from '../world.js';
import { moduleValue } from './exports.js';
import { findMember } from './members.js';
import { openedMember, unwrapModule } from './modules.js';
import { parameterOf, resultOf } from './signatures.js';
import {
  BUILTIN_VALUE,
  type Declared,
  type Evaluation,
  either,
  isProjectValue,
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
  const { module, symbol } = value;
  if (symbol.kind === 'class' || symbol.kind === 'namespace') return value;
  const expr = symbol.value;
  return expr
    ? bounded(evaluation, UNKNOWN_VALUE, () => valueOfBinding(evaluation, evaluate(evaluation, module, expr)))
    : UNKNOWN_VALUE;
}

export function basesOf(evaluation: Evaluation, { module, symbol }: Declared): Value[] {
  return (symbol.bases ?? []).map((base) => unwrapModule(evaluation, evaluate(evaluation, module, base)));
}

export function instanceOf(evaluation: Evaluation, type: Value): Value {
  const value = unwrapModule(evaluation, type);
  if (value.kind === 'either') return either(value.options.map((option) => instanceOf(evaluation, option)));
  if (value.kind === 'external') return value.certain ? value : UNKNOWN_VALUE;
  if (value.kind !== 'symbol') return value.kind === 'builtin' ? value : UNKNOWN_VALUE;
  const { module, symbol } = value;
  if (symbol.kind === 'type' && symbol.type && symbol.type[0] !== 'object')
    return evaluate(evaluation, module, symbol.type);
  if (symbol.type || (symbol.kind !== 'variable' && symbol.kind !== 'property')) return { ...value, kind: 'instance' };
  const alias = valueOfBinding(evaluation, value);
  return alias.kind === 'symbol' ? { ...alias, kind: 'instance' } : UNKNOWN_VALUE;
}

export function elementOf(evaluation: Evaluation, holder: Value, isIterated: boolean): Value {
  const elements = optionsOf(valueOfBinding(evaluation, holder)).map((option) => {
    const list =
      option.kind === 'instance' && evaluation.semantics.collections.definesCollections
        ? findMember(evaluation, option, UNDERLYING_LIST)
        : option;
    return list?.kind === 'list' && !(isIterated && list.isKeyed) ? list.element : UNKNOWN_VALUE;
  });
  return either(elements);
}

/** The option that a `first` stands for. */
export function resolveFirst(evaluation: Evaluation, module: Module, expr: Expr): Expr {
  if (expr[0] !== 'first') return expr;
  const options = expr.slice(1) as Expr[];
  const found = options.find((option) => isProjectValue(evaluate(evaluation, module, option)));
  return resolveFirst(evaluation, module, found ?? (options.at(-1) as Expr));
}

function freeName(evaluation: Evaluation, module: Module, name: string): Value {
  for (const specifier of module.openScopes) {
    const scope = moduleValue(evaluation.world, module, specifier);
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
      return freeName(evaluation, module, expr[1]);
    case 'member':
      return findMember(evaluation, of(expr[1]), memberKeyOf(expr)) ?? UNKNOWN_VALUE;
    case 'result':
      return resultOf(evaluation, module, expr[1]);
    case 'instance':
      return instanceOf(evaluation, of(expr[1]));
    case 'super':
      return superOf(evaluation, of(expr[1]));
    case 'list':
      return { kind: 'list', element: of(expr[1]), isKeyed: expr.length > 2 };
    case 'element':
      return elementOf(evaluation, of(expr[1]), expr.length > 2);
    case 'first':
      return of(resolveFirst(evaluation, module, expr));
    case 'in':
      return of(expr[2]);
    case 'private':
    case 'internal':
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
