// Member lookup where members belong to a declared type, which inherits from its bases.
import type { Expr } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import { basesOf, declarationIn, evaluate, instanceOf } from './evaluate.js';
import { extendedMember } from './extensions.js';
import { findMember, firstMember } from './members.js';
import { type Declared, type Evaluation, UNKNOWN_VALUE, type Value } from './values.js';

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
function inheritedMember(evaluation: Evaluation, bases: readonly Value[], key: MemberKey): Value | undefined {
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
  if (signature?.[0] !== 'function') return true;
  return signature.at(-1)?.[0] === 'rest' ? count >= signature.length - 3 : count === signature.length - 2;
}

export const HAS_MEMBERS = /^(class|interface|enum|namespace)$/;

/** A type's `value` holds its static members that are not symbols. */
export function nominalMember(evaluation: Evaluation, holder: Declared, key: MemberKey): Value | undefined {
  const { module, symbol } = holder;
  const { name, namespace, arity } = key;
  // A field evaluates to what it holds, which the shape says. A key with a namespace, such as Rust's, names no other symbol.
  const member = namespace ? undefined : declarationIn(evaluation, module, `${symbol.name}.${name}`);
  const fits = member && !member.isField && (arity === undefined || takes(member.value, arity));
  if (fits) return { kind: 'symbol', module, symbol: member };
  const isInstance = holder.kind === 'instance';
  const shape = isInstance ? symbol.type : symbol.value;
  const own = shape ? findMember(evaluation, evaluate(evaluation, module, shape), key) : undefined;
  if (!isInstance && !HAS_MEMBERS.test(symbol.kind)) return own ?? UNKNOWN_VALUE;
  const inherited = (bases: Value[]): Value | undefined =>
    inheritedMember(evaluation, isInstance ? bases.map((base) => instanceOf(evaluation, base)) : bases, key);
  return own ?? extendedMember(evaluation, holder, key, inherited) ?? inherited(basesOf(evaluation, holder));
}
