// Which method a call means, where the types of its receiver and its arguments decide.
import type { Expr, MemberExpr } from '../../model/expr.js';
import { type MemberKey, memberKeyOf } from '../../model/members.js';
import type { Module } from '../world.js';
import { evaluate, resolveFirst, scopeValue, valueOfBinding } from './evaluate.js';
import { Fit, fitOf } from './fit.js';
import { bindingsFor, withBindings } from './generics.js';
import { findMember } from './members.js';
import { openedMember } from './modules.js';
import {
  type Declared,
  type Evaluation,
  either,
  type Given,
  isProjectValue,
  optionsOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.js';

export interface Match {
  method: Declared<'symbol'>;
  signature: Value;
  /** Of each argument, the receiver first if there is one. */
  fits: number[];
}

export function signaturesIn(value: Expr | undefined): Expr[] {
  if (value?.[0] === 'either') return (value.slice(1) as Expr[]).flatMap(signaturesIn);
  return value?.[0] === 'in' ? signaturesIn(value[2]) : value?.[0] === 'function' ? [value] : [];
}

export function takesCount(signature: Expr, count: number): boolean {
  const parameters = signature.slice(2) as Expr[];
  const required = parameters.filter(([kind]) => kind !== 'rest' && kind !== 'optional').length;
  return count >= required && (count <= parameters.length || parameters.at(-1)?.[0] === 'rest');
}

export function matchesOf(
  evaluation: Evaluation,
  method: Declared<'symbol'>,
  { args, types }: Given,
  isReceiverGiven: boolean,
): Match[] {
  const { module, symbol } = method;
  return signaturesIn(symbol.value).flatMap((expr): Match[] => {
    const parameters = expr.slice(2) as Expr[];
    if (!takesCount(expr, args.length) || (isReceiverGiven && parameters[0]?.[0] !== 'receiver')) return [];
    const written = new Map([...(method.bindings ?? []), ...bindingsFor(symbol.name, types)]);
    const inferred = new Map<string, Value>();
    const fits = args.map((given, at) => {
      const parameter = parameters[Math.min(at, parameters.length - 1)] as Expr;
      // The last parameter takes a collection, or its elements one by one.
      if (parameter[0] === 'rest') return Fit.unknown;
      return fitOf(evaluation, given, withBindings(evaluate(evaluation, module, parameter), written), inferred);
    });
    const own = [...inferred].filter(([key]) => key.startsWith(`${symbol.name} `));
    const signature: Value = { kind: 'shape', module, expr, bindings: new Map([...own, ...written]), isReceiverGiven };
    return fits.includes(Fit.no) ? [] : [{ method, signature, fits }];
  });
}

const sumOf = (fits: readonly number[]): number => fits.reduce((sum, fit) => sum + fit, 0);

/** Each method that has one of the best matches, with those. */
export function bestOf(matches: readonly Match[]): Declared<'symbol'>[] {
  const top = Math.max(...matches.map(({ fits }) => sumOf(fits)));
  const best = matches.filter(({ fits }) => sumOf(fits) === top);
  return [...new Set(best.map(({ method }) => method))].map((method) => ({
    ...method,
    chosen: either(best.flatMap((match) => (match.method === method ? [match.signature] : []))),
  }));
}

/** Undefined if none of the method's overloads takes these arguments. */
export const overloadOf = (evaluation: Evaluation, method: Declared<'symbol'>, given: Given): Value | undefined =>
  bestOf(matchesOf(evaluation, method, given, false))[0];

function extensionsInScope(evaluation: Evaluation, module: Module, name: string): Declared<'symbol'>[] {
  return module.openScopes.flatMap((specifier) => {
    const scope = scopeValue(evaluation, module, specifier, name, 'extension');
    const found = scope.kind === 'module' && openedMember(evaluation, scope, { name, namespace: 'extension' });
    return found ? optionsOf(found).filter((option) => option.kind === 'symbol') : [];
  });
}

function receiverTypeOf(evaluation: Evaluation, { signature }: Match): Value {
  return signature.kind === 'shape' ? evaluate(evaluation, signature.module, signature.expr[2] as Expr) : UNKNOWN_VALUE;
}

/** `isForeign` says that the receiver may have members which cannot be seen. */
function extensionMethod(
  evaluation: Evaluation,
  module: Module,
  expr: MemberExpr,
  given: Given,
  isForeign: boolean,
): Value | undefined {
  const [, holder, name] = expr;
  const methods = extensionsInScope(evaluation, module, name);
  if (methods.length === 0) return undefined;
  const receiver = valueOfBinding(evaluation, evaluate(evaluation, module, holder));
  const matchesFor = (args: readonly Value[]): Match[] =>
    methods.flatMap((method) => matchesOf(evaluation, method, { ...given, args }, true));
  const isRivalled = isForeign && evaluation.semantics.standardValues.isCommonMethod?.(name);
  const matches = matchesFor([receiver, ...given.args]);
  if (matches.length === 0) {
    const byCount = isRivalled ? [] : matchesFor([receiver, ...given.args].map(() => UNKNOWN_VALUE));
    return byCount.length > 0 ? either([...bestOf(byCount), UNKNOWN_VALUE]) : undefined;
  }
  // A bare foreign name is a type, as in `Array.Empty()`, or else a foreign base's property, which holds a foreign object.
  const isBare = resolveFirst(evaluation, module, holder)[0] === 'free';
  const isMeant = (match: Match): boolean =>
    match.fits[0] !== Fit.unknown && (!isBare || receiverTypeOf(evaluation, match).kind === 'external');
  return either([...bestOf(matches), ...(!isRivalled && matches.some(isMeant) ? [] : [UNKNOWN_VALUE])]);
}

/** Whatever the arguments: the holder's own method, or else the extension methods that take it. */
function methodNamed(evaluation: Evaluation, module: Module, holder: Value, key: MemberKey): Value {
  const own = findMember(evaluation, holder, key) ?? UNKNOWN_VALUE;
  const takesHolder = ({ module: home, symbol }: Declared): boolean =>
    signaturesIn(symbol.value).some(
      ([, , first]) =>
        first?.[0] === 'receiver' &&
        fitOf(evaluation, holder, evaluate(evaluation, home, first as Expr), new Map()) > Fit.unknown,
    );
  const methods = isProjectValue(own) ? [] : extensionsInScope(evaluation, module, key.name).filter(takesHolder);
  return methods.length > 0 ? either(methods) : own;
}

function hasTypeParameter(expr: Expr | string, keys: readonly string[]): boolean {
  if (typeof expr === 'string') return false;
  const parts = expr as readonly (Expr | string)[];
  return expr[0] === 'variable' ? keys.includes(expr[1]) : parts.some((part) => hasTypeParameter(part, keys));
}

/** Whether its signature shows that it takes the type arguments of the call. */
const takesTypes = ({ method, signature }: Match, { types }: Given): boolean =>
  signature.kind === 'shape' && hasTypeParameter(signature.expr, [...bindingsFor(method.symbol.name, types).keys()]);

/**
 * A method hides every extension if it takes the arguments, which is not always known: `Find(Guid)` seems to take a string.
 * So an extension that fits better stays possible, and one that alone takes the type arguments is meant.
 */
function besideExtension(evaluation: Evaluation, module: Module, expr: MemberExpr, given: Given, own: Value): Value {
  const ownMatches = own.kind === 'symbol' ? matchesOf(evaluation, own, given, false) : [];
  const isSure = (match: Match): boolean =>
    match.fits.every((fit) => fit > Fit.likely) && (given.types.length === 0 || takesTypes(match, given));
  if (ownMatches.length === 0 || ownMatches.some(isSure)) return own;
  const args = [valueOfBinding(evaluation, evaluate(evaluation, module, expr[1])), ...given.args];
  const rivals = extensionsInScope(evaluation, module, expr[2])
    .flatMap((method) => matchesOf(evaluation, method, { ...given, args }, true))
    .filter(({ fits: [receiver = Fit.no] }) => receiver > Fit.likely);
  const typed = rivals.filter((match) => takesTypes(match, given));
  if (typed.length > 0 && !ownMatches.some((match) => takesTypes(match, given))) return either(bestOf(typed));
  const top = Math.max(...ownMatches.map(({ fits }) => sumOf(fits)));
  return either([own, ...bestOf(rivals.filter(({ fits }) => sumOf(fits.slice(1)) > top))]);
}

export function calledMember(evaluation: Evaluation, module: Module, expr: MemberExpr): Value {
  const [holder, key] = [evaluate(evaluation, module, expr[1]), memberKeyOf(expr)];
  if (key.arity === undefined) return methodNamed(evaluation, module, holder, key);
  const values = (expr.slice(5) as Expr[]).map((part) => evaluate(evaluation, module, part));
  const given = { args: values.slice(0, key.arity), types: values.slice(key.arity) };
  const own = findMember(evaluation, holder, { ...key, given });
  if (own && isProjectValue(own)) return besideExtension(evaluation, module, expr, given, own);
  // An argument may be converted in a way that is not seen here, so the number of them has the last word.
  const byCount = findMember(evaluation, holder, key) ?? UNKNOWN_VALUE;
  const extension = extensionMethod(evaluation, module, expr, given, own !== undefined);
  if (!isProjectValue(byCount)) return extension ?? byCount;
  if (extension?.kind === 'symbol') return extension;
  return own ? either([byCount, own]) : byCount;
}
