// A file's calls, decorators and values in one form for every language. The linker traces them for the frameworks.

import type { Expr } from './expr.js';

/**
 * What stands at a place in the code, with local variables replaced by what they were given. An `Expr` says which
 * declaration a name means; a term says which value, down to its strings.
 */
export type Term =
  /** A string, a number or a boolean. */
  | readonly ['text', string]
  /** Strings or lists, one after the other. */
  | readonly ['join', ...Term[]]
  | readonly ['list', ...Term[]]
  /** Keys and values in turn. The key `...` spreads its value. */
  | readonly ['object', ...(string | Term)[]]
  | readonly ['either', ...Term[]]
  /** The first of these that is there, as in `options.method ?? 'GET'`. */
  | readonly ['first', ...Term[]]
  /** A name that is no local variable. */
  | readonly ['name', written: string, Expr]
  | readonly ['parameter', functionId: string, position: string, name: string, type: Expr, fallback: Term]
  | readonly ['this', className: string]
  | readonly ['member', holder: Term, name: string, Expr]
  | readonly ['element', Term]
  /** `id` tells it from the file's other calls, and stays the same when lines move. */
  | readonly ['call', id: string, callee: Term, keywords: Term, ...args: Term[]]
  /** `id` is its symbol's name if it has one. Otherwise it has a `~`, and ends in `^` if it is written as an argument. */
  | readonly ['function', id: string, returns: Term]
  | readonly ['absent']
  | readonly ['unknown'];

/** In an object, the key of an entry such as `[Op.or]: […]`. `Tracer.entries` leaves those out. */
export const COMPUTED_KEY = '[]';

/** Among a call's keywords, the key of a type argument. */
export const typeArgumentKey = (position: number): string => `<${position}>`;

/** Among the keywords of a method's attribute, the key of its number of parameters, since overloads share a symbol. */
export const OVERLOAD_KEY = '()';

/** The position of the parameter that an extension method is called on. At -1 stands one that takes all keywords. */
export const RECEIVER_POSITION = -2;

/** The keyword under which a call that takes a lambda has its type argument, as `get<Users> { … }` does. */
export const TYPE_ARGUMENT = '<>';

export const ABSENT_TERM: Term = ['absent'];
export const UNKNOWN_TERM: Term = ['unknown'];

/** A line, and the symbol that it belongs to. `from` is empty for code at the top of the file. */
export interface CodePlace {
  from: string;
  line: number;
}

export interface CallFact extends CodePlace {
  /** The last name of what is called: `get` for `app.get('/')`. */
  name: string;
  term: Term & readonly ['call', ...unknown[]];
  /**
   * For a decorator that stands on a parameter, or on a field that is no symbol: its name. For a call, in a language
   * with implicit receivers: the id of the function that it stands in.
   */
  on?: string;
}

export interface CodeSites {
  /** In the order of the source. */
  calls: CallFact[];
  /** Decorators, annotations and attributes. `from` is the symbol that one stands on, or else the one around it. */
  decorators: CallFact[];
  /** By name: each function, constant and field (`User.table`), and under `@name` the list of a symbol's decorators. */
  definitions: [name: string, value: Term][];
}

export const noSites = (): CodeSites => ({ calls: [], decorators: [], definitions: [] });
