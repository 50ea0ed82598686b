// Builds one file's expressions.

import type { Expr } from '../model/expr.js';
import { BUILTIN, UNKNOWN } from '../model/expr.js';
import type { MemberKey } from '../model/members.js';

/** Past this many nodes an expression is unknown, so that no input can make facts explode. */
const MAX_NODES = 1500;

const ID_RANGE = 2 ** 17;

export type MakeExpr = (...parts: Expr) => Expr;

/** Builds one file's expressions. Equal ones are the same object, so each is stored and evaluated once. */
export function exprMaker(): MakeExpr {
  const byKey = new Map<string | number, Expr>();
  const ids = new Map<string | Expr, number>([
    [UNKNOWN, 0],
    [BUILTIN, 1],
  ]);
  const sizes = [1, 1];
  const idOf = (part: string | Expr): number => {
    let id = ids.get(part);
    if (id !== undefined) return id;
    if (typeof part !== 'string') throw new Error(`A ${part[0]} expression was not built by this file's maker.`);
    id = sizes.push(0) - 1;
    ids.set(part, id);
    return id;
  };
  return (...parts) => {
    // Nearly all have at most three parts, whose ids fit one number. A text key is far slower.
    let key: string | number = parts.length <= 3 && sizes.length < ID_RANGE - 3 ? 0 : '';
    let nodes = 1;
    for (let at = 0; at < parts.length; at++) {
      const id = idOf(parts[at] as string | Expr);
      key = typeof key === 'number' ? key * ID_RANGE + id : `${key} ${id}`;
      nodes += sizes[id] as number;
    }
    const existing = byKey.get(key);
    if (existing) return existing;
    // The member's name must survive, since it is what makes a call `possible`.
    if (nodes > MAX_NODES && parts[0] !== 'member') return UNKNOWN;
    byKey.set(key, parts);
    ids.set(parts, sizes.push(nodes) - 1);
    return parts;
  };
}

export function eitherOf(make: MakeExpr, options: readonly Expr[]): Expr {
  const only = options.length === 1 ? options[0] : undefined;
  if (only && only[0] !== 'either') return only;
  const distinct = [...new Set(options.flatMap((option) => (option[0] === 'either' ? option.slice(1) : [option])))];
  return distinct.length > 1 ? make('either', ...(distinct as Expr[])) : ((distinct[0] as Expr) ?? UNKNOWN);
}

export function memberExpr(make: MakeExpr, holder: Expr, { name, namespace, arity }: MemberKey): Expr {
  if (arity !== undefined) return make('member', holder, name, 'overload', String(arity));
  return namespace ? make('member', holder, name, namespace) : make('member', holder, name);
}

/** A name and a value, as an `object` and a file's exports list them. */
export function entryOf(make: MakeExpr, { name, namespace }: MemberKey, value: Expr): [string, Expr] {
  return [name, namespace ? make('in', namespace, value) : value];
}

/** The key of a tuple's member. */
export const positionKey = (position: number | string): MemberKey => ({
  name: String(position),
  namespace: 'position',
});
