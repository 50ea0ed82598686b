// What a lambda is given, by the type that is expected where it stands.
import type { Expr } from '../../model/expr.js';
import type { Module } from '../world.js';
import { evaluate, valueOfBinding } from './evaluate.js';
import { withBindings } from './generics.js';
import { parameterOf, resultOf, signaturesOf } from './signatures.js';
import { type Evaluation, either, UNKNOWN_VALUE, type Value } from './values.js';

/** It is told from other built-in values by its identity. */
export const NO_RECEIVER: Value = { kind: 'builtin' };
/** What a library gives to a lambda is its own, unless it hands back what the project gave it. */
const FOREIGN_RECEIVER: Value = { kind: 'external', name: 'global', members: [], certain: false };

/** `part` is `receiver`, or a parameter's position. */
export function lambdaInput(evaluation: Evaluation, module: Module, expected: Expr, part: string): Value {
  const isReceiver = part === 'receiver';
  const callee = expected[0] === 'parameter' ? evaluate(evaluation, module, expected[1]) : undefined;
  if (callee?.kind === 'external' || callee?.kind === 'builtin') return isReceiver ? FOREIGN_RECEIVER : UNKNOWN_VALUE;
  const signatures = signaturesOf(evaluation, evaluate(evaluation, module, expected));
  const inputs = signatures.flatMap((signature): Value[] => {
    if (signature.kind !== 'shape') return [];
    const parameters = signature.expr.slice(2) as Expr[];
    const hasReceiver = parameters[0]?.[0] === 'receiver';
    const type = isReceiver ? hasReceiver && parameters[0] : parameters[Number(part) + Number(hasReceiver)];
    return type ? [withBindings(evaluate(evaluation, signature.module, type), signature.bindings)] : [];
  });
  if (inputs.length > 0 || !isReceiver) return either(inputs);
  if (signatures.length === 0 || signatures.some(({ kind }) => kind === 'shape')) return NO_RECEIVER;
  return signatures.some(({ kind }) => kind === 'unknown') ? UNKNOWN_VALUE : FOREIGN_RECEIVER;
}

/** `transaction { findUser() }` gives a user, if `transaction` gives what its lambda does. */
export function resultWithLambda(evaluation: Evaluation, module: Module, callee: Expr, ofLambda: Expr): Value {
  const result = resultOf(evaluation, module, callee);
  const [expected] = signaturesOf(evaluation, parameterOf(evaluation, evaluate(evaluation, module, callee), -1));
  if (expected?.kind !== 'shape') return result;
  const { variable } = withBindings(evaluate(evaluation, expected.module, expected.expr[1] as Expr), expected.bindings);
  const given = variable && valueOfBinding(evaluation, evaluate(evaluation, module, ofLambda));
  return given ? withBindings(result, new Map([[variable, given]])) : result;
}
