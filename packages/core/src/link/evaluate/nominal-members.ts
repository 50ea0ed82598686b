// Member lookup where members belong to a declared type, which inherits from its bases.
import type { Expr } from '../../model/expr.js';
import { namesConstructor } from '../../model/semantics.js';
import { basesOf, declarationIn, evaluate, instanceOf } from './evaluate.js';
import { extendedMember } from './extensions.js';
import { withBindings } from './generics.js';
import { findMember, firstMember } from './members.js';
import { overloadOf, takesCount } from './overloads.js';
import { partsOf } from './parts.js';
import { type Declared, type Evaluation, type SoughtMember, UNKNOWN_VALUE, type Value } from './values.js';

function overrides(evaluation: Evaluation, { module, symbol }: Declared, other: Declared): boolean {
  const holder = declarationIn(evaluation, module, symbol.parent ?? '');
  const line = new Map(holder ? [[holder, module]] : []);
  for (const [type, home] of line) {
    for (const base of basesOf(evaluation, { kind: 'symbol', module: home, symbol: type })) {
      if (base.kind !== 'symbol') continue;
      if (base.module === other.module && base.symbol.name === other.symbol.parent) return true;
      line.set(base.symbol, base.module);
    }
  }
  return false;
}

/** The first base that has the member supplies it, unless a later one overrides that very member. */
function inheritedMember(evaluation: Evaluation, bases: readonly Value[], key: SoughtMember): Value | undefined {
  let found = firstMember(evaluation, bases, key);
  for (const base of bases.slice(1)) {
    if (found?.kind !== 'symbol') break;
    const rival = findMember(evaluation, base, key);
    if (rival?.kind === 'symbol' && overrides(evaluation, rival, found)) found = rival;
  }
  return found;
}

function takes(signature: Expr | undefined, count: number): boolean {
  if (signature?.[0] === 'either') return signature.slice(1).some((option) => takes(option as Expr, count));
  return signature?.[0] !== 'function' || takesCount(signature, count);
}

export const HAS_MEMBERS = /^(class|interface|enum|namespace)$/;

function memberSymbol(
  evaluation: Evaluation,
  { module, symbol: type, bindings }: Declared,
  key: SoughtMember,
): Value | undefined {
  const { name, namespace, arity, given } = key;
  // A key with a namespace, such as Rust's, names no symbol. A field without a value evaluates to what the shape says.
  const symbol = namespace ? undefined : declarationIn(evaluation, module, `${type.name}.${name}`);
  if (!symbol || (symbol.isField && !symbol.value)) return undefined;
  // Where a constructor has its type's name, that name means the type unless it is called.
  if (arity === undefined && type.name.endsWith(name) && namesConstructor(module.language.semantics, symbol.name))
    return undefined;
  const member: Value = { kind: 'symbol', module, symbol, bindings };
  if (given && symbol.kind === 'method') return overloadOf(evaluation, member, given);
  return arity === undefined || takes(symbol.value, arity) ? member : undefined;
}

/** A type's `value` holds its static members that are not symbols. */
export function nominalMember(evaluation: Evaluation, holder: Declared, key: SoughtMember): Value | undefined {
  const { symbol, bindings } = holder;
  const isInstance = holder.kind === 'instance';
  let own: Value | undefined;
  for (const part of partsOf(evaluation, holder)) {
    const member = memberSymbol(evaluation, part, key);
    if (member) return member;
    const shape = isInstance ? part.symbol.type : part.symbol.value;
    own ??= shape && findMember(evaluation, withBindings(evaluate(evaluation, part.module, shape), bindings), key);
  }
  // A shape may list one of the type's own symbols under another name.
  if (own?.kind === 'symbol' && own.symbol.parent === symbol.name) own = { ...own, bindings };
  if (!isInstance && !HAS_MEMBERS.test(symbol.kind)) return own ?? UNKNOWN_VALUE;
  const inherited = (bases: Value[]): Value | undefined =>
    inheritedMember(evaluation, isInstance ? bases.map((base) => instanceOf(evaluation, base)) : bases, key);
  return own ?? extendedMember(evaluation, holder, key, inherited) ?? inherited(basesOf(evaluation, holder));
}
