// Which field a member stands for. Its value comes from its type's shape, so its symbol is looked up apart from that.
import { apartFromMethods } from '../../model/fields.js';
import { type MemberKey, propertyOf } from '../../model/members.js';
import { basesOf, declarationIn, valueOfBinding } from '../evaluate/evaluate.js';
import { HAS_MEMBERS } from '../evaluate/nominal-members.js';
import type { Declared, Evaluation, Value } from '../evaluate/values.js';

const heldBy = (evaluation: Evaluation, holder: Value): Value =>
  holder.kind === 'symbol' && !HAS_MEMBERS.test(holder.symbol.kind) ? valueOfBinding(evaluation, holder) : holder;

/** The type whose shape has the member: the holder's own, or the nearest base. */
export function declarerOf(
  evaluation: Evaluation,
  holder: Value,
  key: MemberKey,
  seen = new Set<unknown>(),
): Declared | undefined {
  const type = heldBy(evaluation, holder);
  if ((type.kind !== 'instance' && type.kind !== 'symbol') || seen.has(type.symbol)) return undefined;
  seen.add(type.symbol);
  if ([type.symbol.type, type.symbol.value].some((shape) => shape?.[0] === 'object' && propertyOf(shape, key)))
    return type;
  for (const base of basesOf(evaluation, type)) {
    const found = declarerOf(evaluation, base, key, seen);
    if (found) return found;
  }
  return undefined;
}

function fieldIn(evaluation: Evaluation, { module, symbol: type }: Declared, key: MemberKey): Declared[] {
  // A record's accessor stands for its field. An enum's `name()` is the language's own.
  if (key.arity !== undefined && type.kind === 'enum') return [];
  const name = `${type.name}.${key.name}`;
  const plain = declarationIn(evaluation, module, name);
  const symbol = plain && !plain.isField ? declarationIn(evaluation, module, apartFromMethods(name)) : plain;
  return symbol ? [{ kind: 'symbol', module, symbol }] : [];
}

/** The fields that a member may be, and whether the holder is of just one type. */
export function fieldsAt(
  evaluation: Evaluation,
  written: Value,
  key: MemberKey,
): { fields: Declared[]; isCertain: boolean } {
  const holder = heldBy(evaluation, written);
  const types = holder.kind === 'either' || holder.kind === 'all' ? holder.options : [holder];
  const fields = types.flatMap((type) => {
    const declarer = declarerOf(evaluation, type, key);
    return declarer ? fieldIn(evaluation, declarer, key) : [];
  });
  return { fields: holder.kind === 'all' ? fields.slice(0, 1) : fields, isCertain: holder.kind !== 'either' };
}
