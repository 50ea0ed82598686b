// How well a value fits a parameter's type, and what that says of the type parameters in it.
import type { Expr } from '../../model/expr.js';
import { basesOf, collectionIn, evaluate, valueOfBinding } from './evaluate.js';
import { withBindings } from './generics.js';
import { partsOf } from './parts.js';
import type { Declared, Evaluation, ExternalValue, Value } from './values.js';

export const Fit = {
  no: 0,
  /** The value's type is not known. */
  unknown: 1,
  /** Nothing speaks against it, as between two foreign types, or for a parameter that takes anything. */
  likely: 2,
  subtype: 3,
  same: 4,
} as const;

type Inferred = Map<string, Value>;

/** The type itself, then its bases and theirs, foreign ones too. */
export function lineOf(evaluation: Evaluation, type: Declared): Value[] {
  const line: Value[] = [type];
  for (const heir of line) {
    for (const base of 'symbol' in heir ? basesOf(evaluation, heir) : [])
      if (!('symbol' in base && line.some((known) => 'symbol' in known && known.symbol === base.symbol)))
        line.push(base);
  }
  return line;
}

/** A foreign type as a declaration writes it, as opposed to whatever some member of one holds. */
const isNamedType = ({ members, standard }: ExternalValue): boolean => members.length === 1 && standard === undefined;

/** Type arguments may vary, so only one that is surely wrong counts against the whole. */
function withArguments(
  evaluation: Evaluation,
  fit: number,
  pairs: (Value | undefined)[][],
  inferred: Inferred,
): number {
  const fits = pairs.map(([given, wanted]) =>
    given && wanted ? fitOf(evaluation, given, wanted, inferred) : Fit.same,
  );
  return fits.includes(Fit.no) ? Fit.no : Math.min(fit, ...fits.map((one) => Math.max(one, Fit.likely)));
}

function fitToDeclared(evaluation: Evaluation, given: Value, wanted: Declared, inferred: Inferred): number {
  if (given.kind === 'external') return isNamedType(given) ? Fit.no : Fit.unknown;
  if (given.kind !== 'instance') return Fit.no;
  const parts = partsOf(evaluation, wanted).map(({ symbol }) => symbol);
  const found = lineOf(evaluation, given).find(
    (type): type is Declared => 'symbol' in type && parts.includes(type.symbol),
  );
  if (!found) return Fit.no;
  const pairs = [...(wanted.bindings ?? [])].map(([key, type]) => [found.bindings?.get(key), type]);
  return withArguments(evaluation, found === given ? Fit.same : Fit.subtype, pairs, inferred);
}

function fitToForeign(evaluation: Evaluation, given: Value, wanted: ExternalValue, inferred: Inferred): number {
  const line = given.kind === 'instance' ? lineOf(evaluation, given) : [given];
  const foreign = line.filter((type) => type.kind === 'external');
  const same = foreign.find(({ members }) => members.at(-1) === wanted.members.at(-1));
  const pairs = (wanted.typeArguments ?? []).map((type, at) => [same?.typeArguments?.[at], type]);
  if (same) return withArguments(evaluation, same === given ? Fit.same : Fit.subtype, pairs, inferred);
  return given.kind === 'instance' && foreign.length === 0 && given.symbol.kind !== 'enum' ? Fit.no : Fit.likely;
}

function fitToShape(
  evaluation: Evaluation,
  given: Value,
  wanted: Value & { kind: 'shape' },
  inferred: Inferred,
): number {
  if (given.kind !== 'shape') return given.kind === 'external' ? Fit.likely : Fit.no;
  if (given.expr[0] !== wanted.expr[0]) return Fit.no;
  if (given.expr[0] !== 'function') return Fit.likely;
  const [result, expected] = [given, wanted].map(({ module, expr, bindings }) =>
    withBindings(evaluate(evaluation, module, expr[1] as Expr), bindings),
  );
  if (result && expected?.variable) fitOf(evaluation, result, expected, inferred);
  return given.expr.length === wanted.expr.length ? Fit.same : Fit.likely;
}

/** Adds to `inferred` what the value says of type parameters. */
export function fitOf(evaluation: Evaluation, written: Value, wanted: Value, inferred: Inferred): number {
  if (evaluation.fuel-- <= 0) return Fit.unknown;
  const given = valueOfBinding(evaluation, written);
  if (wanted.variable) {
    if (!inferred.has(wanted.variable) && (given.kind !== 'unknown' || given.variable))
      inferred.set(wanted.variable, given);
    return Math.min(Fit.likely, fitOf(evaluation, given, { ...wanted, variable: undefined }, inferred));
  }
  if (given.kind === 'unknown' && !given.variable) return Fit.unknown;
  if (wanted.kind === 'unknown' || wanted.kind === 'either' || wanted.kind === 'all') return Fit.likely;
  if (given.kind === 'either' || given.kind === 'all')
    return Math.max(Fit.no, ...given.options.map((option) => fitOf(evaluation, option, wanted, inferred)));
  if (given.kind === 'unknown') return Fit.unknown;
  switch (wanted.kind) {
    case 'instance':
      return fitToDeclared(evaluation, given, wanted, inferred);
    case 'external':
      return fitToForeign(evaluation, given, wanted, inferred);
    case 'shape':
      return fitToShape(evaluation, given, wanted, inferred);
    case 'list': {
      const list = collectionIn(evaluation, given);
      if (!list) return given.kind === 'external' || given.kind === 'builtin' ? Fit.likely : Fit.no;
      const isAlike = Boolean(list.own) === Boolean(wanted.own);
      return isAlike ? withArguments(evaluation, Fit.same, [[list.element, wanted.element]], inferred) : Fit.likely;
    }
    default:
      if (given.kind === 'external') return isNamedType(given) ? Fit.no : Fit.likely;
      return given.kind === 'builtin' ? Fit.same : Fit.no;
  }
}
