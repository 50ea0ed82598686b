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
  | readonly ['member', Expr, string]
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
  /** Names and values in turn. */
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
  /** Around an export that a wildcard import leaves out. */
  | readonly ['private', Expr]
  /** Around an export that other files can reach, though it is no part of the module's interface. */
  | readonly ['internal', Expr]
  /** A string, a number or the like: certainly not the project's code. */
  | readonly ['builtin']
  | readonly ['unknown'];

export const UNKNOWN: Expr = ['unknown'];
export const BUILTIN: Expr = ['builtin'];

/** In an `object`, the name under which its call signature stands. */
export const CALL_SIGNATURE = '()';

/** In a type's `object`, the name of the collection that it is defined as. */
export const UNDERLYING_LIST = '[]';

/** In a language with `LinkRules`, the name in a `member` may say more. */
export const memberKey = {
  /** Among names that never clash with a method's or a function's: fields, modules. */
  apart: (name: string): string => `:${name}`,
  /** Only a method that takes this many arguments. */
  called: (name: string, count: number): string => `${name}(${count}`,
  split(key: string): [name: string, count?: number] {
    const cut = key.indexOf('(');
    return cut > 0 ? [key.slice(0, cut), Number(key.slice(cut + 1))] : [key];
  },
};

/** An export without its `private` and `internal` marks. */
export const unmarked = (expr: Expr): Expr =>
  expr[0] === 'private' || expr[0] === 'internal' ? unmarked(expr[1]) : expr;

export function propertyOf(object: readonly (string | Expr)[], name: string): Expr | undefined {
  const at = object.indexOf(name, 1);
  return at < 0 ? undefined : (object[at + 1] as Expr);
}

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
    for (const part of parts) {
      const id = idOf(part);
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
  const distinct = [...new Set(options.flatMap((option) => (option[0] === 'either' ? option.slice(1) : [option])))];
  return distinct.length > 1 ? make('either', ...(distinct as Expr[])) : ((distinct[0] as Expr) ?? UNKNOWN);
}
