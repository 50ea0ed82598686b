/**
 * What a name in the code stands for, as far as one file's text can tell. The linker evaluates it against other
 * files. Values and types share the notation: a type is written as a value of that type. It holds no positions.
 */
export type Expr =
  /** A declaration of this file, by its qualified name. */
  | readonly ['symbol', string]
  | readonly ['module', specifier: string]
  /** A name that the file does not declare: one from its open scopes, else a global. */
  | readonly ['free', string]
  | MemberExpr
  /** What a call of it returns. Promises are transparent. */
  | readonly ['result', Expr]
  /** A value of that class or type. */
  | readonly ['instance', Expr]
  /** What `super` means inside that class. */
  | readonly ['super', Expr]
  /** A collection of these. Iterating a `keyed` one gives its keys. */
  | readonly ['list', Expr]
  | readonly ['list', Expr, 'keyed']
  /** What indexing or iterating it gives. */
  | readonly ['element', Expr]
  | readonly ['element', Expr, 'iterated']
  /** Names and values in turn. A value may be wrapped in `in`. */
  | readonly ['object', ...(string | Expr)[]]
  | readonly ['function', returns: Expr, ...parameters: Expr[]]
  /** A last parameter that takes all further arguments. */
  | readonly ['rest', Expr]
  /** What that function expects at a position. */
  | readonly ['parameter', Expr, position: string]
  /** One of these, and the text does not say which. */
  | readonly ['either', ...Expr[]]
  /** All of these at once; the first that has a member supplies it. */
  | readonly ['all', ...Expr[]]
  /** The first of these that is the project's; failing that, the last. */
  | readonly ['first', ...Expr[]]
  /** Around an entry of an `object`, or an export, that is not in the ordinary namespace. */
  | readonly ['in', Namespace, Expr]
  /** Around an export that a wildcard import leaves out. */
  | readonly ['private', Expr]
  /** Around an export that other files can reach, though it is no part of the module's interface. */
  | readonly ['internal', Expr]
  /** A string, a number or the like: certainly not the project's code. */
  | readonly ['builtin']
  | readonly ['unknown'];

/**
 * Names in different namespaces never clash. A Rust struct may have a field and a method called `len`, and a module and a
 * function may both be called `parse`. The members of a tuple are named by their `position`.
 */
export type Namespace = 'field' | 'module' | 'position';

/** `holder.name`. Read it with `memberKeyOf`. */
export type MemberExpr =
  | readonly ['member', holder: Expr, name: string]
  | readonly ['member', holder: Expr, name: string, Namespace]
  /** The method of that name that takes this many arguments. */
  | readonly ['member', holder: Expr, name: string, 'overload', arity: string];

export const UNKNOWN: Expr = ['unknown'];
export const BUILTIN: Expr = ['builtin'];

/** An export without its `private` and `internal` marks. */
export const unmarked = (expr: Expr): Expr =>
  expr[0] === 'private' || expr[0] === 'internal' ? unmarked(expr[1]) : expr;
