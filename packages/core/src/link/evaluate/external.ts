// Values from outside the project. All that is known of one is the path that led to it.

import type { MemberKey } from '../../model/members.js';
import type { Evaluation, ExternalValue } from './values.js';

export const MAX_EXTERNAL_MEMBERS = 3;

/**
 * `os.path.join` is certainly external, but `session.user.save` may reach one of our objects. So a path stays `certain`
 * for two members, and after that only through modules, fields and types.
 */
export function externalMember({ semantics }: Evaluation, holder: ExternalValue, key: MemberKey): ExternalValue {
  const { name, namespace } = key;
  const { name: module, members, certain, standard } = holder;
  if (namespace === 'position') return holder;
  if (name === semantics.modules.defaultExport && members.length === 0) return holder;
  const path = members.length < MAX_EXTERNAL_MEMBERS ? [...members, name] : members;
  if (standard !== undefined) {
    const isKept = standard && semantics.standardValues.keptBy.test(name);
    return { kind: 'external', name: module, members: path, certain: standard, standard: isKept };
  }
  const isStatic =
    members.length < 2 || namespace !== undefined || semantics.members.isStatic(name, members.at(-1) ?? '');
  return { kind: 'external', name: module, members: path, certain: certain && isStatic };
}

/** A package may hand back one of the project's objects. The file that `os.Open` gives is certainly not one. */
export function externalResult({ semantics }: Evaluation, callee: ExternalValue): ExternalValue {
  const path = [...(callee.name === 'global' ? [] : [callee.name]), ...callee.members].join('.');
  const standard = callee.standard ?? (callee.certain && semantics.standardValues.madeBy.test(path));
  return { ...callee, certain: standard, standard };
}
