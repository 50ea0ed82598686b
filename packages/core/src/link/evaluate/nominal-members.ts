// Members in the languages that have `LinkRules`.
import { type Expr, memberKey } from '../../model/expr.js';
import { basesOf, declarationIn, evaluate, findMember, firstMember, instanceOf } from './evaluate.js';
import { extendedMember } from './extensions.js';
import {
  type Declared,
  type Evaluation,
  type ExternalValue,
  MAX_EXTERNAL_MEMBERS,
  UNKNOWN_VALUE,
  type Value,
} from './values.js';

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
function inheritedMember(evaluation: Evaluation, bases: readonly Value[], key: string): Value | undefined {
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
export function nominalMember(evaluation: Evaluation, holder: Declared, key: string): Value | undefined {
  const { module, symbol } = holder;
  const [name, count] = memberKey.split(key);
  const member = declarationIn(evaluation, module, `${symbol.name}.${name}`);
  const fits = member && (count === undefined || takes(member.value, count));
  if (fits) return { kind: 'symbol', module, symbol: member };
  const isInstance = holder.kind === 'instance';
  const shape = isInstance ? symbol.type : symbol.value;
  const own = shape ? findMember(evaluation, evaluate(evaluation, module, shape), key) : undefined;
  if (!isInstance && !HAS_MEMBERS.test(symbol.kind)) return own ?? UNKNOWN_VALUE;
  const inherited = (bases: Value[]): Value | undefined =>
    inheritedMember(evaluation, isInstance ? bases.map((base) => instanceOf(evaluation, base)) : bases, key);
  return own ?? extendedMember(evaluation, holder, name, inherited) ?? inherited(basesOf(evaluation, holder));
}

/** Neither a module on the way nor a class's own member leads back to the project's objects. */
export function externalPath(holder: ExternalValue, key: string): ExternalValue {
  if (/^\d/.test(key)) return holder;
  const name = memberKey.split(key)[0].replace(':', '');
  const { members, certain } = holder;
  const isStatic =
    members.length < 2 || key.startsWith(':') || /^[A-Z]/.test(name) || /^[A-Z]/.test(members.at(-1) ?? '');
  return { ...holder, members: [...members, name].slice(0, MAX_EXTERNAL_MEMBERS), certain: certain && isStatic };
}
