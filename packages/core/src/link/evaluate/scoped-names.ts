// Which declaration a `lookup` means: a member of a receiver, an extension for one, or a name at the top of a file.
import type { Expr, LookupExpr } from '../../model/expr.js';
import { memberKeyOf } from '../../model/members.js';
import { firstDefined } from '../../support/collections.js';
import type { Module } from '../world.js';
import {
  asArgument,
  calledProperty,
  type Found,
  heldBy,
  invoked,
  isExtension,
  isImportedFromOutside,
  onHolder,
  outerScopes,
  type Place,
  type Search,
  symbolsIn,
  topLevel,
  withReceiver,
} from './candidates.js';
import { evaluate, valueOfBinding } from './evaluate.js';
import { NO_RECEIVER } from './lambdas.js';
import { findMember } from './members.js';
import { resultOf } from './signatures.js';
import { type Evaluation, either, isProjectValue, optionsOf, UNKNOWN_VALUE, type Value } from './values.js';

export interface Binding {
  /** The same name as a plain expression, whose value in this evaluation is just the declaration that is meant. */
  target: Expr;
  /** It is one of the project's declarations. */
  isFound: boolean;
  /** A receiver whose type is not known may have a member of that name. */
  isOpen: boolean;
  /** It is written as a property, and runs a getter. */
  isGetter?: boolean;
  /** Where nothing is found: the functions of that name in scope, of which none seems to fit. */
  rivals?: Value[];
}

const isUnknown = ({ value }: Place): boolean => optionsOf(value).some(({ kind }) => kind === 'unknown');

/** `response.user` may be one of the project's objects, though `response` is foreign. */
function mayBeOurs({ semantics }: Evaluation, holder: Place): boolean {
  const { value } = holder;
  if (value.kind !== 'external') return isUnknown(holder);
  return (
    !value.certain ||
    value.variable !== undefined ||
    !(value.standard || semantics.members.isStatic(value.members.at(-1) ?? '', ''))
  );
}

function bind(evaluation: Evaluation, module: Module, [, member, outer, ...around]: LookupExpr): Binding {
  const key = memberKeyOf(member);
  const placeOf = (expr: Expr): Place => {
    const value = evaluate(evaluation, module, expr);
    return { expr, value: value === NO_RECEIVER ? value : heldBy(evaluation, value) };
  };
  const receivers = around.map(placeOf).filter(({ value }) => value !== NO_RECEIVER);
  const isImplicit = member[1][0] === 'implicit';
  const holders = isImplicit ? receivers : [placeOf(member[1])];
  const values = (member.slice(5) as Expr[]).map((part) => asArgument(evaluation, evaluate(evaluation, module, part)));
  const given =
    key.arity === undefined ? undefined : { args: values.slice(0, key.arity), types: values.slice(key.arity) };
  const plain = { name: key.name, namespace: key.namespace };
  const ofReceivers = receivers.flatMap(({ expr, value }): Place[] => {
    const found = findMember(evaluation, value, plain);
    const own = key.namespace
      ? (['member', expr, key.name, key.namespace] as const)
      : (['member', expr, key.name] as const);
    return found && isProjectValue(found) ? [{ expr: own, value: found }] : [];
  });
  const atTop = outerScopes(evaluation, module, outer);
  const search: Search = { evaluation, member, key, given, scopes: [...ofReceivers, ...atTop] };

  const settle = (place: Place): Expr => {
    const { expr, value } = invoked(search, place);
    const target = [...expr] as unknown as Expr;
    evaluation.values.set(target, value);
    return target;
  };
  const isCommon = evaluation.semantics.standardValues.isCommonMethod?.(key.name);
  let doubtful: Found | undefined;
  for (const [at, holder] of holders.entries()) {
    const found = onHolder(search, holder);
    if (found?.isDoubtful) doubtful ??= found;
    if (!found || found.isDoubtful) continue;
    const inner = holders.slice(0, at);
    // In `with(buffer) { write(…) }`, the buffer is as likely to have such a method as the class around it.
    const isRivalled =
      isCommon &&
      inner.some(({ value }) => value.kind === 'list' || (value.kind === 'external' && value.members.length > 0));
    const target = settle(isRivalled ? { ...found, value: either([found.value, UNKNOWN_VALUE]) } : found);
    return { target, isFound: true, isGetter: found.isGetter, isOpen: inner.some(isUnknown) };
  }
  const found =
    (isImplicit ? (topLevel(search, atTop, true) ?? topLevel(search, atTop, false)) : undefined) ??
    firstDefined(holders, (holder) => calledProperty(search, holder)) ??
    doubtful ??
    (given && firstDefined(receivers, (receiver) => withReceiver(calledProperty(search, receiver))));
  if (found) return { target: settle(found), isFound: true, isGetter: found.isGetter, isOpen: holders.some(isUnknown) };

  const imported = atTop.find(isImportedFromOutside);
  const [first] = holders;
  // A value may only have been taken for a collection, because a `map` gave it.
  const isOpen =
    holders.some((holder) => (imported ? isUnknown(holder) : mayBeOurs(evaluation, holder))) ||
    (!imported && first?.value.kind === 'list' && !!given && !isCommon);
  const rivals = search.scopes
    .flatMap(({ expr, value }) => (expr[0] !== 'free' || !(imported || isCommon) ? symbolsIn(value) : []))
    .filter((one) => isExtension(one) || (isImplicit && !one.symbol.parent));
  const global: Place = {
    expr: ['free', key.name],
    value: { kind: 'external', name: 'global', members: [key.name], certain: true },
  };
  // An import of the name may be for another use in the file, if the receiver is the project's.
  const isOfImport = imported && (isImplicit || !first || !isProjectValue(first.value) || first.value.kind === 'list');
  return { target: isOfImport ? imported.expr : isImplicit ? settle(global) : member, isFound: false, isOpen, rivals };
}

const bindings = new WeakMap<Evaluation, Map<Expr, Binding>>();

export function lookUp(evaluation: Evaluation, module: Module, expr: LookupExpr): Value {
  const binding = bind(evaluation, module, expr);
  bindings.set(evaluation, (bindings.get(evaluation) ?? new Map<Expr, Binding>()).set(expr, binding));
  if (binding.isGetter) return resultOf(evaluation, module, binding.target);
  const value = evaluate(evaluation, module, binding.target);
  // As in any language, a field stands for what it holds.
  return value.kind === 'symbol' && value.symbol.isField && expr[1][3] === 'field'
    ? valueOfBinding(evaluation, value)
    : value;
}

/** A name whose meaning rests on itself is left open. */
export function bindingOf(evaluation: Evaluation, module: Module, expr: LookupExpr): Binding {
  evaluate(evaluation, module, expr);
  return bindings.get(evaluation)?.get(expr) ?? { target: expr[1], isFound: false, isOpen: true };
}
