// Where types and properties are spelled alike, a bare name may be a property that no file of the project declares.
import type { Expr } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import { evaluate } from '../evaluate/evaluate.js';
import { lineOf } from '../evaluate/fit.js';
import { findMember } from '../evaluate/members.js';
import { isProjectValue, type Value } from '../evaluate/values.js';
import type { Linking } from '../linking.js';

/** In `User.Claims`, a class `User` without such a member is likely not meant: a foreign base has a property of that name. */
export const mayBeNamesake = (linking: Linking, holder: Value, { name, namespace }: MemberKey): boolean =>
  linking.semantics.members.bindsByTypes === true &&
  holder.kind === 'symbol' &&
  holder.symbol.kind === 'class' &&
  findMember(linking, holder, { name, namespace }) === undefined;

/**
 * `Model` in `Model.Save()` is taken for a foreign class. It may instead hold one of the project's objects, if the class
 * around it has a foreign base with a type argument of the project's, or a part that a generator may write.
 */
export function mayBeInherited(linking: Linking, name: Expr): boolean {
  const { module, semantics } = linking;
  const [first, last] = name[0] === 'first' && semantics.members.bindsByTypes ? [name[1], name.at(-1)] : [];
  if (first?.[0] !== 'member' || last?.[0] !== 'free' || semantics.standardValues.madeBy.test(`${last[1]}.`))
    return false;
  const self = evaluate(linking, module, first[1]);
  if (self.kind !== 'instance' || isProjectValue(evaluate(linking, module, name))) return false;
  const holdsOurs = (type: Value): boolean =>
    type.kind === 'external' && (type.typeArguments ?? []).some(isProjectValue);
  return self.symbol.partsIn !== undefined || lineOf(linking, self).some(holdsOurs);
}
