// How a member is named: by code that uses it, and by the type or module that has it.
import type { Expr, MemberExpr, Namespace } from './expr.js';

export interface MemberKey {
  name: string;
  /** Absent for the ordinary namespace, that of functions, methods and types. */
  namespace?: Namespace;
  /** The number of arguments at the call, in a language that tells overloads apart by it. */
  arity?: number;
}

/** In an `object`, the member that stands for its call signature. */
export const CALL_SIGNATURE: MemberKey = { name: '()' };

/** In a type's `object`, the collection that it is defined as: `[]User` for Go's `type Users []User`. */
export const UNDERLYING_LIST: MemberKey = { name: '[]' };

/** In a type's `value`, the object that its name stands for where a value is expected. */
export const SINGLETON: MemberKey = { name: '<1>' };

/** In the `object` of a type literal, the alias whose fields its members are. */
export const DECLARING_TYPE: MemberKey = { name: '<>' };

/** The export whose value is `either` of the modules and types that a file opens, as Rust's `use a::*` does. */
export const WILDCARD_IMPORTS: MemberKey = { name: '*', namespace: 'module' };

/** In the place of a call's number of arguments: whichever method has that name. */
export const ANY_ARITY = '';

export function memberKeyOf([, , name, namespace, arity]: MemberExpr): MemberKey {
  return namespace === 'overload'
    ? { name, arity: arity === ANY_ARITY ? undefined : Number(arity) }
    : { name, namespace };
}

/** For use as the key of a map. It is never taken apart again. */
export const keyText = ({ name, namespace }: MemberKey): string => (namespace ? `${namespace}\0${name}` : name);

/** The namespace that an entry of an `object`, or an export, is declared in. */
export const namespaceOf = (value: Expr): Namespace | undefined => (value[0] === 'in' ? value[1] : undefined);

export const withoutNamespace = (value: Expr): Expr => (value[0] === 'in' ? value[2] : value);

export function propertyOf(object: readonly (string | Expr)[], { name, namespace }: MemberKey): Expr | undefined {
  for (let at = object.indexOf(name, 1); at > 0; at = object.indexOf(name, at + 1)) {
    const value = object[at + 1] as Expr;
    if (namespaceOf(value) === namespace) return withoutNamespace(value);
  }
  return undefined;
}
