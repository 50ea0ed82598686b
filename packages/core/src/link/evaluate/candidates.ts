// What one receiver, or one scope, has for a name. `scoped-names.ts` puts them in order.
import type { Expr, MemberExpr } from '../../model/expr.js';
import { shortName } from '../../model/facts.js';
import { CALL_SIGNATURE, type MemberKey, memberKeyOf, SINGLETON } from '../../model/members.js';
import { declarerOf } from '../edges/fields.js';
import type { Module } from '../world.js';
import { evaluate, valueOfBinding } from './evaluate.js';
import { moduleValue } from './exports.js';
import { Fit } from './fit.js';
import { findMember } from './members.js';
import { openedMember } from './modules.js';
import { HAS_MEMBERS } from './nominal-members.js';
import { bestOf, type Match, matchesOf, signaturesIn, takesCount } from './overloads.js';
import { signaturesOf } from './signatures.js';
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

export interface Place {
  expr: Expr;
  value: Value;
}

export interface Search {
  evaluation: Evaluation;
  member: MemberExpr;
  key: MemberKey;
  /** Absent for a property, and for a function that is only referred to. */
  given?: Given;
  /** What the name means in each scope that may have an extension, nearest first. */
  scopes: Place[];
}

export type Found = Place & {
  isGetter?: boolean;
  /** It is an extension in scope, for a receiver whose type is not known. */
  isDoubtful?: boolean;
};

export const symbolsIn = (value: Value | undefined): Declared<'symbol'>[] =>
  value ? optionsOf(value).filter((option) => option.kind === 'symbol') : [];

const isFunction = ({ symbol }: Declared): boolean => symbol.kind === 'function' || symbol.kind === 'method';
const takesReceiver = (signature: Expr): boolean => signature[2]?.[0] === 'receiver';
const isExtensionProperty = ({ symbol: { value } }: Declared): boolean =>
  (value?.[0] === 'either' ? value[1]?.[0] : value?.[0]) === 'in';
export const isExtension = (one: Declared): boolean =>
  isFunction(one) ? signaturesIn(one.symbol.value).every(takesReceiver) : isExtensionProperty(one);

/** What a variable holds. A type stays itself, since its name leads to its static members. */
export const heldBy = (evaluation: Evaluation, value: Value): Value =>
  either(
    optionsOf(value).map((one) =>
      one.kind === 'symbol' && !HAS_MEMBERS.test(one.symbol.kind) ? valueOfBinding(evaluation, one) : one,
    ),
  );

/** As an argument, the name of an object stands for its instance. */
export function asArgument(evaluation: Evaluation, value: Value): Value {
  const held = heldBy(evaluation, value);
  if (held.kind === 'all') return { ...held, options: held.options.map((option) => asArgument(evaluation, option)) };
  return held.kind === 'symbol' ? (findMember(evaluation, held, SINGLETON) ?? UNKNOWN_VALUE) : held;
}

export function outerScopes(evaluation: Evaluation, module: Module, outer: Expr): Place[] {
  return (outer[0] === 'all' ? (outer.slice(1) as Expr[]) : [outer]).flatMap((expr): Place[] => {
    const value = evaluate(evaluation, module, expr);
    if (expr[0] !== 'free' || !isProjectValue(value)) return [{ expr, value }];
    // Each open scope may have an extension of that name, for another type.
    const all = module.openScopes.flatMap((specifier) => {
      const scope = moduleValue(evaluation.world, module, specifier);
      return (scope.kind === 'module' && openedMember(evaluation, scope, { name: expr[1] })) || [];
    });
    return [{ expr, value: either(all) }];
  });
}

const constructorsOf = (evaluation: Evaluation, type: Declared): readonly Value[] =>
  optionsOf(findMember(evaluation, type, CALL_SIGNATURE) ?? UNKNOWN_VALUE);

/** A class whose constructors take other arguments lets a function, or a class further out, have its name. */
const isConstructible = (evaluation: Evaluation, type: Declared, { args }: Given): boolean =>
  constructorsOf(evaluation, type).some((one) => one.kind !== 'shape' || takesCount(one.expr, args.length));

/** `Money(1)` runs the `invoke` of an object, or of a companion if no constructor takes the arguments. */
export function invoked({ evaluation, given }: Search, found: Found): Found {
  const { value: type, expr } = found;
  if (!given || type.kind !== 'symbol' || !HAS_MEMBERS.test(type.symbol.kind)) return found;
  const object = findMember(evaluation, type, SINGLETON);
  const value = object?.kind === 'instance' ? findMember(evaluation, object, { ...CALL_SIGNATURE, given }) : undefined;
  const isConstructed = constructorsOf(evaluation, type).some(
    (signature) => signature.kind === 'shape' && takesCount(signature.expr, given.args.length),
  );
  return value?.kind === 'symbol' && !isConstructed
    ? { expr: ['member', expr, shortName(value.symbol)], value }
    : found;
}

/** An override has its base's default values without repeating them, so a call that leaves some out finds the base first. */
function overrideOf(evaluation: Evaluation, holder: Value, { name, arity = 0 }: MemberKey, found: Value): Value {
  if (found.kind !== 'symbol' || found.chosen?.kind !== 'shape') return found;
  const count = found.chosen.expr.length - 2;
  const whole = count > arity ? findMember(evaluation, holder, { name, arity: count }) : undefined;
  return whole?.kind === 'symbol' && isFunction(whole) ? { ...whole, chosen: found.chosen } : found;
}

function ownMember({ evaluation, member, key, given }: Search, holder: Place, byTypes: boolean): Found | undefined {
  const value = findMember(evaluation, holder.value, byTypes ? { ...key, given } : key);
  const symbols = symbolsIn(value);
  const expr = ['member', holder.expr, ...member.slice(2)] as unknown as Expr;
  // A property that holds a function is called only if no method fits.
  const isWanted = (one: Declared): boolean =>
    !isExtension(one) &&
    !(
      given &&
      one.symbol.kind === 'class' &&
      member[1][0] === 'implicit' &&
      !isConstructible(evaluation, one, given)
    ) &&
    !(given && !key.namespace && one.symbol.kind === 'property' && !one.symbol.accessors?.includes(key.name));
  if (value && symbols.length > 0)
    return symbols.some(isWanted)
      ? { expr, value: given ? overrideOf(evaluation, holder.value, key, value) : value }
      : undefined;
  const { getters = [] } = (key.namespace && evaluation.semantics.members.accessorsOf?.(key.name)) || {};
  for (const name of getters) {
    const getter = findMember(evaluation, holder.value, { name, arity: 0 });
    if (getter && symbolsIn(getter).some(isFunction))
      return { expr: ['member', holder.expr, name, 'overload', '0'], value: getter, isGetter: true };
  }
  const holders = holder.value.kind === 'all' ? holder.value.options : optionsOf(holder.value);
  const isDeclared = value && (isProjectValue(value) || holders.some((one) => declarerOf(evaluation, one, key)));
  return isDeclared ? { expr, value } : undefined;
}

export function calledProperty(search: Search, holder: Place): Found | undefined {
  const { name, namespace } = search.key;
  const member: MemberExpr = ['member', holder.expr, name, 'field'];
  const found = namespace ? undefined : ownMember({ ...search, member, key: memberKeyOf(member) }, holder, false);
  const isCallable = (one: Found): boolean =>
    signaturesOf(search.evaluation, one.value).some(
      ({ kind }) => kind === 'shape' || !search.scopes.some(isImportedFromOutside),
    );
  return found && (!search.given || isCallable(found)) ? found : undefined;
}

/** Without `byTypes`, only the number of arguments counts. A function that is merely referred to may take any number. */
function matchesAmong(
  { evaluation, given }: Search,
  symbols: Declared<'symbol'>[],
  receiver: Value[],
  byTypes: boolean,
): Match[] {
  return symbols.flatMap((symbol) => {
    const counts = given
      ? [given.args.length]
      : signaturesIn(symbol.symbol.value).map(({ length }) => length - 2 - receiver.length);
    return [...new Set(counts)].flatMap((count) => {
      const rest = byTypes && given ? given.args : Array.from({ length: count }, () => UNKNOWN_VALUE);
      return matchesOf(
        evaluation,
        symbol,
        { args: [...receiver, ...rest], types: given?.types ?? [] },
        receiver.length > 0,
      );
    });
  });
}

function extensionFor(search: Search, holder: Place, byTypes: boolean): Found | undefined {
  const { evaluation, key, given } = search;
  const receiver = asArgument(evaluation, holder.value);
  const isWanted = (one: Declared): boolean => (isFunction(one) ? !key.namespace : !given && isExtensionProperty(one));
  const found = search.scopes.flatMap(({ expr, value }): Found[] => {
    const matches = matchesAmong(search, symbolsIn(value).filter(isWanted), [receiver], byTypes);
    const best = Math.max(...matches.map(({ fits }) => fits[0] ?? Fit.no));
    const chosen = bestOf(matches.filter(({ fits }) => fits[0] === best));
    if (chosen.length === 0) return [];
    // The library has a `map` and a `toList` of its own, for types that are not told apart here.
    const isRivalled =
      (best < Fit.subtype || receiver.kind === 'builtin') &&
      receiver.kind !== 'instance' &&
      evaluation.semantics.standardValues.isCommonMethod?.(key.name);
    const isGetter = !chosen.some(isFunction);
    return [
      {
        expr,
        value: either([...chosen, ...(isRivalled ? [UNKNOWN_VALUE] : [])]),
        isGetter,
        isDoubtful: best === Fit.unknown,
      },
    ];
  });
  const [first] = found;
  if (!first?.isDoubtful) return first;
  return found.find(({ isDoubtful }) => !isDoubtful) ?? { ...first, value: either(found.map(({ value }) => value)) };
}

export const isImportedFromOutside = ({ expr, value }: Place): boolean =>
  expr[0] === 'member' && value.kind === 'external';

export function topLevel(search: Search, scopes: readonly Place[], byTypes: boolean): Found | undefined {
  for (const scope of scopes) {
    if (isImportedFromOutside(scope)) return undefined;
    const symbols = symbolsIn(scope.value).filter((one) => !isExtension(one));
    const functions = search.key.namespace ? [] : symbols.filter(isFunction);
    const matches = matchesAmong(search, functions, [], byTypes).filter(
      ({ signature }) => signature.kind !== 'shape' || !takesReceiver(signature.expr),
    );
    const { evaluation, given } = search;
    const others = symbols.filter(
      (one) => !isFunction(one) && !(given && matches.length > 0 && !isConstructible(evaluation, one, given)),
    );
    // `User(…)` may be a constructor or a function of that name, and `User` alone is the type.
    const chosen = [...(others.length > 0 && !given ? [] : bestOf(matches)), ...others];
    if (chosen.length > 0) return { ...scope, value: either(chosen) };
    if (symbolsIn(scope.value).length === 0 && isProjectValue(scope.value)) return scope;
  }
  return undefined;
}

const SOME_FOREIGN_TYPE: Value = { kind: 'external', name: 'global', members: [''], certain: true };

/** An argument of unknown type fits the nearest overload. If it is foreign, one that is inherited may be meant instead. */
function withInherited(search: Search, holder: Place, found: Found | undefined): Found | undefined {
  const { given } = search;
  const isUnsure = (value: Value): boolean => value.kind === 'external' && (!value.certain || value.standard === true);
  if (!found || !given?.args.some(isUnsure)) return found;
  const args = given.args.map((argument) => (isUnsure(argument) ? SOME_FOREIGN_TYPE : argument));
  const other = ownMember({ ...search, given: { ...given, args } }, holder, true);
  return other ? { ...found, value: either([found.value, other.value]) } : found;
}

export function onHolder(search: Search, holder: Place): Found | undefined {
  const typed = withInherited(search, holder, ownMember(search, holder, true)) ?? extensionFor(search, holder, true);
  if (typed || search.key.namespace) return typed;
  // An argument may be converted in a way that is not seen here, so their number has the last word.
  return ownMember(search, holder, false) ?? extensionFor(search, holder, false);
}

/** `user.block()` may call a property of the type `User.() -> Unit`. */
export const withReceiver = (found: Found | undefined): Found | undefined =>
  symbolsIn(found?.value).some(({ symbol }) => signaturesIn(symbol.value).some(takesReceiver)) ? found : undefined;
