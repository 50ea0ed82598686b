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
  /** The same, where `Box` and `Box<T>` are two types. */
  | readonly ['free', string, typeParameters: string]
  | MemberExpr
  | LookupExpr
  /** In a `lookup`, the holder of a name that is written without one. */
  | readonly ['implicit']
  /** What a lambda is given in a place that expects this type: its `receiver`, or the parameter at a position. */
  | readonly ['lambda', expected: Expr, part: string]
  /** What a call of it returns. Promises are transparent. */
  | readonly ['result', Expr]
  /** The same, where its last argument is a lambda that gives this, which may settle a type parameter. */
  | readonly ['result', Expr, ofLambda: Expr]
  /** A value of that class or type. */
  | readonly ['instance', Expr]
  /** What `super` means inside that class. */
  | readonly ['super', Expr]
  /** A collection of these. Iterating a `keyed` one gives its keys. */
  | readonly ['list', Expr]
  | readonly ['list', Expr, 'keyed']
  /** One with members of its own, in an `object`. Iterating it gives that one's `UNDERLYING_LIST`, if it has one. */
  | readonly ['list', Expr, 'with', Expr]
  /** A generic type with its type arguments. */
  | readonly ['applied', Expr, ...Expr[]]
  /** A type parameter, by its `typeParameterKey`. It stands for its bound until a type argument takes its place. */
  | readonly ['variable', key: string, bound: Expr]
  /** What indexing or iterating it gives. */
  | readonly ['element', Expr]
  | readonly ['element', Expr, 'iterated']
  /** Names and values in turn. A value may be wrapped in `in`. */
  | readonly ['object', ...(string | Expr)[]]
  | readonly ['function', returns: Expr, ...parameters: Expr[]]
  /** A last parameter that takes all further arguments. */
  | readonly ['rest', Expr]
  /** A parameter that a call may leave out. */
  | readonly ['optional', Expr]
  /** The first parameter of an extension method, which a call may write before the dot. */
  | readonly ['receiver', Expr]
  /** What that function expects at a position. -1 is its last. */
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
  /** Around an export that only announces a declaration, and yields to any other of its package with that name. */
  | readonly ['expected', Expr]
  /** A string, a number or the like: certainly not the project's code. */
  | readonly ['builtin']
  | readonly ['unknown'];

/**
 * Names in different namespaces never clash. A Rust struct may have a field and a method called `len`, and a module and a
 * function may both be called `parse`. The members of a tuple are named by their `position`. A module exports
 * its methods for other types as `extension`s.
 */
export type Namespace = 'field' | 'module' | 'position' | 'extension';

/** `holder.name`. Read it with `memberKeyOf`. */
export type MemberExpr =
  | readonly ['member', holder: Expr, name: string]
  | readonly ['member', holder: Expr, name: string, Namespace]
  /** The method of that name that takes this many arguments. Where calls bind by types, they follow, and then the type arguments. */
  | readonly ['member', holder: Expr, name: string, 'overload', arity: string, ...given: Expr[]];

/**
 * A name that may be the member of its holder, or an extension for it. With an `implicit` holder, each of `receivers` is
 * tried as one, and then `outer`, which lists what the name means at the top of the file. Extensions are sought among
 * the members of `receivers`, and in `outer`.
 */
export type LookupExpr = readonly ['lookup', member: MemberExpr, outer: Expr, ...receivers: Expr[]];

/** `owner` is the symbol that has `count` type parameters. */
export const typeParameterKey = (owner: string, count: number, position: number): string =>
  `${owner} ${position}/${count}`;

export const UNKNOWN: Expr = ['unknown'];
export const BUILTIN: Expr = ['builtin'];

/** An export without its `private` and `internal` marks. */
export const unmarked = (expr: Expr): Expr =>
  expr[0] === 'private' || expr[0] === 'internal' ? unmarked(expr[1]) : expr;
