// Which field a member stands for. Its value comes from its type's shape, so its symbol is looked up apart from that.
import { apartFromMethods } from '../../model/fields.js';
import { DECLARING_TYPE, type MemberKey, propertyOf } from '../../model/members.js';
import { basesOf, bounded, declarationIn, evaluate, instanceOf, valueOfBinding } from '../evaluate/evaluate.js';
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

function nominalFields(evaluation: Evaluation, holder: Value, key: MemberKey): Declared[] {
  const declarer = declarerOf(evaluation, holder, key);
  return declarer ? fieldIn(evaluation, declarer, key) : [];
}

/** The nearest member of that name, of whatever kind, that a type or one of its parts or bases declares. */
function structuralMembers(evaluation: Evaluation, holder: Value, key: MemberKey): Found {
  if (holder.kind === 'shape') {
    const alias =
      holder.expr[0] === 'object' && propertyOf(holder.expr, key) && propertyOf(holder.expr, DECLARING_TYPE);
    const symbol = alias && declarationIn(evaluation, holder.module, `${alias[1]}.${key.name}`);
    return symbol ? { fields: [{ kind: 'symbol', module: holder.module, symbol }], isCertain: true } : NONE;
  }
  if (holder.kind !== 'instance') return NONE;
  const { module, symbol: type } = holder;
  const symbol = declarationIn(evaluation, module, `${type.name}.${key.name}`);
  if (symbol) return { fields: [{ kind: 'symbol', module, symbol }], isCertain: true };
  const parts = type.type?.[0] === 'all' ? [evaluate(evaluation, module, type.type)] : [];
  const bases = basesOf(evaluation, holder).map((base) => instanceOf(evaluation, base));
  return fieldsAt(evaluation, { kind: 'all', options: [...parts, ...bases] }, key);
}

interface Found {
  fields: Declared[];
  /** The holder is of just one type. */
  isCertain: boolean;
}

const NONE: Found = { fields: [], isCertain: true };

/** The fields that a member may be. */
export function fieldsAt(evaluation: Evaluation, written: Value, key: MemberKey): Found {
  return bounded(evaluation, NONE, (): Found => {
    const holder = heldBy(evaluation, written);
    if (holder.kind === 'either' || holder.kind === 'all') {
      const found = holder.options.map((option) => fieldsAt(evaluation, option, key));
      if (holder.kind === 'either') return { fields: found.flatMap(({ fields }) => fields), isCertain: false };
      return found.find(({ fields }) => fields.length > 0) ?? NONE;
    }
    return evaluation.semantics.members.lookup === 'nominal'
      ? { fields: nominalFields(evaluation, holder, key), isCertain: true }
      : structuralMembers(evaluation, holder, key);
  });
}

/** A field of an interface or of an alias is gone at run time, where types are erased. */
export function isErased(evaluation: Evaluation, { module, symbol }: Declared): boolean {
  if (!symbol.isField || !module.language.semantics.types.erased) return false;
  return /^(interface|type)$/.test(declarationIn(evaluation, module, symbol.parent ?? '')?.kind ?? '');
}
