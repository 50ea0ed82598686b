// What a call returns, and what it expects of its arguments.
import type { Expr } from '../../model/expr.js';
import { CALL_SIGNATURE } from '../../model/members.js';
import type { Module } from '../world.js';
import { bounded, collectionIn, elementOf, evaluate, resolveFirst, valueOfBinding } from './evaluate.js';
import { externalResult } from './external.js';
import { withBindings } from './generics.js';
import { findMember } from './members.js';
import { unwrapModule } from './modules.js';
import { type Evaluation, either, optionsOf, UNKNOWN_VALUE, type Value } from './values.js';

/** Every signature that a value may be called by, with `unknown` among them if there may be others. */
export function signaturesOf(evaluation: Evaluation, callee: Value): Value[] {
  return bounded(evaluation, [UNKNOWN_VALUE], () =>
    optionsOf(valueOfBinding(evaluation, unwrapModule(evaluation, callee))).flatMap((option): Value[] => {
      if (option.kind === 'builtin' || option.kind === 'list') return [];
      if (option.kind === 'symbol' && option.symbol.kind !== 'class') return signaturesOf(evaluation, option);
      const isFunction = option.kind === 'shape' && option.expr[0] === 'function';
      if (isFunction || option.kind === 'symbol' || option.kind === 'external' || option.kind === 'unknown')
        return [option];
      const signature = option.kind === 'module' ? UNKNOWN_VALUE : findMember(evaluation, option, CALL_SIGNATURE);
      return signature ? signaturesOf(evaluation, signature) : [];
    }),
  );
}

export function resultOf(evaluation: Evaluation, module: Module, written: Expr): Value {
  const calleeExpr = written[0] === 'lookup' ? resolveFirst(evaluation, module, written) : written;
  if (calleeExpr[0] === 'member') {
    const name = calleeExpr[2];
    const callee = evaluate(evaluation, module, calleeExpr);
    // A getter that the compiler writes stands for its property.
    if (callee.kind === 'symbol' && callee.symbol.accessors?.includes(name)) return valueOfBinding(evaluation, callee);
    const { givesElement, givesSame } = evaluation.semantics.collections;
    const passesOn = givesElement?.test(name) || givesSame?.test(name);
    const holder = passesOn ? valueOfBinding(evaluation, evaluate(evaluation, module, calleeExpr[1])) : undefined;
    const isOwn = holder?.kind === 'instance' && callee.kind === 'symbol';
    const list = holder && !isOwn ? collectionIn(evaluation, holder) : undefined;
    if (list) return givesElement?.test(name) ? (list.own ? elementOf(evaluation, list, true) : list.element) : list;
  }
  const results = signaturesOf(evaluation, evaluate(evaluation, module, calleeExpr)).map((signature): Value => {
    if (signature.kind === 'shape')
      return withBindings(evaluate(evaluation, signature.module, signature.expr[1] as Expr), signature.bindings);
    // Some languages construct by calling the class.
    if (signature.kind === 'symbol') return { ...signature, kind: 'instance' };
    return signature.kind === 'external' ? externalResult(evaluation, signature) : UNKNOWN_VALUE;
  });
  return either(results);
}

export function parameterOf(evaluation: Evaluation, callee: Value, position: number): Value {
  // A class may list its constructors.
  const signatures = signaturesOf(evaluation, callee).flatMap((one) =>
    one.kind === 'symbol' ? optionsOf(findMember(evaluation, one, CALL_SIGNATURE) ?? one) : [one],
  );
  const expected = signatures.flatMap((signature) => {
    if (signature.kind !== 'shape') return [UNKNOWN_VALUE];
    const parameters = signature.expr.slice(signature.isReceiverGiven ? 3 : 2) as Expr[];
    const last = parameters.at(-1);
    const isInRest = position < 0 || position >= parameters.length - 1;
    const parameter = last?.[0] === 'rest' && isInRest ? last[1] : parameters.at(position);
    return parameter ? [withBindings(evaluate(evaluation, signature.module, parameter), signature.bindings)] : [];
  });
  return either(expected);
}
