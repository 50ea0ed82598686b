// Finds a member of a value of any kind.

import { propertyOf } from '../../model/members.js';
import { bounded, elementOf, evaluate } from './evaluate.js';
import { externalMember } from './external.js';
import { withBindings } from './generics.js';
import { moduleMember } from './modules.js';
import { nominalMember } from './nominal-members.js';
import { prototypeMember } from './prototype-members.js';
import type { Declared, Evaluation, ExternalValue, SoughtMember, Value } from './values.js';
import { BUILTIN_VALUE, either, UNKNOWN_VALUE } from './values.js';

/** The member of the first holder that has it, as a class's bases are tried in order. */
export function firstMember(evaluation: Evaluation, holders: readonly Value[], key: SoughtMember): Value | undefined {
  let fallback: Value | undefined;
  for (const holder of holders) {
    const found = findMember(evaluation, holder, key);
    // Asking a foreign base for any member seems to succeed, since we cannot see what it lacks. So in `class A(Foreign,
    // Ours)`, a member of `Ours` wins, and the foreign one is only the fallback.
    if (found?.kind === 'unknown') fallback = found;
    else if (found?.kind === 'external' || found?.kind === 'builtin' || found?.kind === 'file') fallback ??= found;
    else if (found) return found;
  }
  return fallback;
}

function declaredMember(evaluation: Evaluation, holder: Declared, key: SoughtMember): Value | undefined {
  const lookUp = evaluation.semantics.members.lookup === 'nominal' ? nominalMember : prototypeMember;
  return lookUp(evaluation, holder, key);
}

function collectionMember(evaluation: Evaluation, list: Value & { kind: 'list' }, key: SoughtMember): Value {
  if (key.namespace === 'position') return elementOf(evaluation, list, true);
  const own = list.own && findMember(evaluation, list.own, key);
  return own ?? (evaluation.semantics.collections.isEntry?.(key.name) ? list.element : BUILTIN_VALUE);
}

function foreignMember(evaluation: Evaluation, holder: ExternalValue, key: SoughtMember): Value {
  const [only, other] = holder.typeArguments ?? [];
  const holdsIt = only && !other && evaluation.semantics.collections.holdsTypeArgument?.test(key.name);
  return holdsIt ? only : externalMember(evaluation, holder, key);
}

/** Undefined when the holder is known and has no such member. */
export function findMember(evaluation: Evaluation, holder: Value, key: SoughtMember): Value | undefined {
  return bounded(evaluation, UNKNOWN_VALUE, (): Value | undefined => {
    switch (holder.kind) {
      case 'module':
        return moduleMember(evaluation, holder, key);
      case 'symbol':
      case 'instance':
        return declaredMember(evaluation, holder, key);
      case 'shape': {
        const property = holder.expr[0] === 'object' ? propertyOf(holder.expr, key) : undefined;
        return property && withBindings(evaluate(evaluation, holder.module, property), holder.bindings);
      }
      case 'list':
        return collectionMember(evaluation, holder, key);
      case 'external':
        return foreignMember(evaluation, holder, key);
      case 'either': {
        const found = holder.options.flatMap((option) => findMember(evaluation, option, key) ?? []);
        return found.length > 0 ? either(found) : undefined;
      }
      case 'all':
        return firstMember(evaluation, holder.options, key);
      case 'builtin':
        return BUILTIN_VALUE;
      default:
        return UNKNOWN_VALUE;
    }
  });
}
