// Values as frameworks see them: terms whose names the linker has bound. They are plain data, and nothing in one is
// worked out until it is asked for with `Tracer.settle`.

/** A symbol of the project. An empty `symbol` is the top of the file. */
export interface SymbolRef {
  path: string;
  symbol: string;
}

export const symbolKey = ({ path, symbol }: SymbolRef): string => `${path}#${symbol}`;

export interface TracedCall {
  kind: 'call';
  /** Tells it from every other call in the project. */
  id: string;
  callee: Traced;
  args: Traced[];
  /** An `object`. */
  keywords: Traced;
  /** If a function makes this call and returns what it gives: the id of the call of that function, and so on outwards. */
  returnedTo?: string[];
}

export interface TracedParameter {
  kind: 'parameter';
  /** The id of its function. */
  owner: string;
  position: number;
  name: string;
  /** Its declared type: a symbol, an instance or something foreign. */
  type: Traced;
  fallback: Traced;
}

export interface TracedFunction {
  kind: 'function';
  /** `path#name` for one that is a symbol. */
  id: string;
  /** Its own symbol, or else the one that it stands in. */
  home: SymbolRef;
  isInline: boolean;
  returns: Traced;
  /** The calls of the functions around it that gave it, whose parameters it may use. */
  closure: { owner: string; call: Pick<TracedCall, 'args' | 'keywords'> }[];
}

export type Traced =
  /** A string, a number or a boolean. */
  | { kind: 'text'; value: string }
  /** See `Term` for these four. */
  | { kind: 'join' | 'list' | 'either' | 'first'; parts: Traced[] }
  | { kind: 'object'; entries: [key: string, value: Traced][] }
  /** A declaration; an object of that class; the object that a method of that class runs on. */
  | ({ kind: 'symbol' | 'instance' | 'this' } & SymbolRef)
  | { kind: 'module'; path: string }
  /** `module` is a package, or `global`. `name` is the dotted path from there, which is empty for a default import. */
  | { kind: 'foreign'; module: string; name: string; typeArguments?: Traced[] }
  /** `typed` is what declared types alone say of it. */
  | { kind: 'member'; holder: Traced; name: string; typed: Traced }
  | { kind: 'element'; list: Traced }
  | TracedCall
  | TracedFunction
  | TracedParameter
  /** An argument that was not given, a key that an object lacks, `null`. */
  | { kind: 'absent' }
  /** `written` is the name, where it is one that nothing declares. */
  | { kind: 'unknown'; written?: string };

export const ABSENT: Traced = { kind: 'absent' };
export const UNTRACED: Traced = { kind: 'unknown' };

/** In a string, stands for a part that is not known. */
export const HOLE = '\0';

/** Wherever a framework gives a value, a string stands for itself and `undefined` for nothing. */
export type Given = Traced | string | undefined;

export const traced = (given: Given): Traced =>
  typeof given === 'string' ? { kind: 'text', value: given } : (given ?? ABSENT);

// These build values without looking into them, so they also serve for a wrapper's parameters, which each caller fills.

export const joined = (...parts: Given[]): Traced => ({ kind: 'join', parts: parts.map(traced) });
export const firstGiven = (...parts: Given[]): Traced => ({ kind: 'first', parts: parts.map(traced) });
export const anyOf = (...parts: Given[]): Traced => ({ kind: 'either', parts: parts.map(traced) });
export const memberOf = (holder: Given, name: string): Traced => ({
  kind: 'member',
  holder: traced(holder),
  name,
  typed: UNTRACED,
});

/** The way from a package to a value: `express`, then `Router` called, then `route` called. */
export interface Origin {
  module: string;
  /** The first step of a default import that is called at once, as in `express()`, has an empty name. */
  steps: { name: string; call?: TracedCall }[];
}

/** Questions about values, which may lead into other files. */
export interface Tracer {
  /** Follows constants, fields and the project's own functions until the outermost part is what it is. */
  settle(value: Given): Traced;
  /** Each thing that it may be, settled. */
  options(value: Given): Traced[];
  /** What the project's function returns to a call, as it is written there, with the arguments put in. None for any other. */
  resultsOf(call: TracedCall): Traced[];
  /** Each string that it may be, with `HOLE` for what is not known. None if it is absent. */
  texts(value: Given): string[];
  /** The string that it is, if there is just one and all of it is known. */
  text(value: Given): string | undefined;
  /** A list's items. Any other value is a list of itself. */
  items(value: Given): Traced[];
  entries(value: Given): [key: string, value: Traced][];
  /** Where a foreign value comes from. An object of the project's class comes from that class's foreign base. */
  origin(value: Given): Origin | undefined;
  /** The values that pass a test, among this one, its items, and the arguments of the calls that it is made by. */
  find(value: Given, test: (value: Traced) => boolean): Traced[];
  /** The project's functions and classes that a value is, or wraps. An inline function gives the symbol around it. */
  codeIn(value: Given): SymbolRef[];
  /** Whether it is a function of the project's, with a body. An interface's method is not. */
  isFunction(value: Given): boolean;
  /** A class's bases and theirs, nearest first: symbols, and what is foreign. */
  ancestors(type: SymbolRef): Traced[];
  /**
   * A class's methods and fields that are symbols, inherited ones too, by their short names. The fields of languages
   * other than TypeScript come only `withFields`.
   */
  members(type: SymbolRef, options?: { withFields?: boolean }): Map<string, SymbolRef>;
  /** What a field or a property holds, by its declared type. A collection is a `list` of its one kind of element. */
  typeOf(symbol: SymbolRef): Traced;
  decoratorsOf(symbol: SymbolRef): TracedCall[];
  /** A file's export, or else its top-level symbol of that name. */
  exported(path: string, name: string): Traced;
}
