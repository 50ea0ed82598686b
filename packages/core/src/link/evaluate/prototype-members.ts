// Member lookup where a class and its instances are objects with a chain of prototypes.

import type { MemberKey } from '../../model/members.js';
import { basesOf, declarationIn, evaluate, instanceOf, valueOfBinding } from './evaluate.js';
import { findMember, firstMember } from './members.js';
import type { Declared, Evaluation, Value } from './values.js';
import { UNKNOWN_VALUE } from './values.js';

export function prototypeMember(evaluation: Evaluation, holder: Declared, key: MemberKey): Value | undefined {
  const { module, symbol } = holder;
  const { name } = key;
  const isInstance = holder.kind === 'instance';
  const member = declarationIn(evaluation, module, `${symbol.name}.${name}`);
  if (member && !member.isField && member.side !== (isInstance ? 'static' : 'instance'))
    return { kind: 'symbol', module, symbol: member };
  if (!isInstance && symbol.kind !== 'class') {
    return symbol.kind === 'namespace' ? undefined : findMember(evaluation, valueOfBinding(evaluation, holder), key);
  }
  const bases = basesOf(evaluation, holder);
  if (!isInstance) return name === 'prototype' ? { ...holder, kind: 'instance' } : firstMember(evaluation, bases, key);
  // `user.constructor` may be any subclass.
  if (name === evaluation.semantics.members.constructorName) return UNKNOWN_VALUE;
  const shape = symbol.type ? [evaluate(evaluation, module, symbol.type)] : [];
  return firstMember(evaluation, [...shape, ...bases.map((base) => instanceOf(evaluation, base))], key);
}
