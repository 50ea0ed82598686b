// What a simple name means in a C# file. What the file cannot settle is left to the linker, as a list to try in order.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import type { MemberKey } from '../../model/members.js';
import { memberExpr } from '../expr-maker.js';
import type { ScopedWalk } from '../tree-sitter/scope.js';
import { type Chain, firstOf, named } from '../tree-sitter/walk.js';

/** A type around the code being read. */
export interface Enclosing {
  name: string;
  /** It has members that this file does not show: those of a base, or of another part. */
  hasMore: boolean;
}

export interface CSharpFile extends ScopedWalk {
  /** Innermost first. */
  classes: readonly Enclosing[];
  /** The types of `using static`. */
  statics: Expr[];
  /** What each alias is written as, since it may stand for a namespace. */
  aliases: Map<string, string>;
  /** The types that it declares more than once: in parts, or with and without type parameters. */
  twice: ReadonlySet<SymbolFact>;
  /** What the function around the code returns. */
  returns: Expr;
}

/** Types and variables have separate names. */
export const typeKey = (name: string): string => `type ${name}`;
/** A type lists its nested types under such keys, where no property of the same name can hide one. */
export const nestedKey = (name: string): MemberKey => ({ name, namespace: 'module' });
/** Leads from a value to its type, which is what `new()` makes. */
export const OWN_TYPE = nestedKey('new');
/** The name under which a file exports the types of its `global using static`. */
export const GLOBAL_STATICS = '(static)';

export const freeType = ({ make }: CSharpFile, name: string, arity = 0): Expr =>
  arity > 0 ? make('free', name, String(arity)) : make('free', name);

export const selfOf = ({ make }: CSharpFile, type?: Enclosing): Expr =>
  type ? make('instance', make('symbol', type.name)) : UNKNOWN;

export function lookUpType(file: CSharpFile, name: string, arity = 0): Chain {
  const bound = arity === 0 ? file.scope.find(typeKey(name)) : undefined;
  if (bound) return bound;
  const options: Expr[] = [];
  for (const type of file.classes) {
    const nested = file.symbols.get(`${type.name}.${name}`);
    if (nested && nested.kind !== 'method' && nested.kind !== 'property')
      return named(firstOf(file, [...options, file.make('symbol', nested.name)]));
    if (type.hasMore) options.push(memberExpr(file.make, selfOf(file, type), nestedKey(name)));
  }
  const free = freeType(file, name, arity);
  const ofStatics = file.statics.map((type) => memberExpr(file.make, type, nestedKey(name)));
  return named(firstOf(file, [...options, ...(ofStatics.length > 0 ? [free, ...ofStatics] : []), free]));
}

/** The types that may have a member of this name, innermost first, as far as one that surely does. */
function holdersOf(file: CSharpFile, name: string): { holders: Expr[]; own?: string } {
  const holders: Expr[] = [];
  for (const type of file.classes) {
    const own = `${type.name}.${name}`;
    const isConstructor = `.${type.name}`.endsWith(`.${name}`);
    if (!isConstructor && file.symbols.has(own)) return { holders: [...holders, selfOf(file, type)], own };
    if (type.hasMore) holders.push(selfOf(file, type));
  }
  return { holders };
}

const staticsOf = (file: CSharpFile): Expr[] => [...file.statics, freeType(file, GLOBAL_STATICS)];

/** A name in an expression: a variable, a member or a type. */
export function lookUpName(file: CSharpFile, name: string): Chain {
  const { make, scope } = file;
  const bound = scope.find(name);
  if (bound) return bound;
  const { holders, own } = holdersOf(file, name);
  const membersOf = (types: Expr[]): Expr[] => types.map((type) => make('member', type, name));
  if (own) return named(firstOf(file, [...membersOf(holders.slice(0, -1)), make('symbol', own)]));
  const type = scope.find(typeKey(name));
  if (type?.written === 0) return type;
  const free = type?.value ?? freeType(file, name);
  return named(firstOf(file, [...membersOf(holders), free, ...membersOf(staticsOf(file)), free]));
}

/** `methodOf` gives the method on one holder. */
export function lookUpMethod(file: CSharpFile, name: string, methodOf: (holder: Expr) => Expr): Chain {
  const { holders, own } = holdersOf(file, name);
  // What no type is known to have is a foreign base's, or a foreign static class's.
  const all = own ? holders : [...holders, ...staticsOf(file), holders[0] ?? file.statics[0] ?? UNKNOWN];
  return named(firstOf(file, all.map(methodOf)));
}
