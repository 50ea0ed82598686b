// What a file's declarations ask of their users, and what its code gives to those that it uses. The index stores none of
// this: `diff` reads it from the few files that it has to check. A language leaves out whatever it is not sure of.
import type { Expr } from './expr.js';
import type { ReferenceFact } from './facts.js';

export type LiteralKind = 'string' | 'number' | 'boolean' | 'object' | 'function';

/** The keys that a literal must have: these, and those that each of the types in `parts` requires. */
export interface Shape {
  required: string[];
  parts: Expr[];
}

export interface Parameter {
  name: string;
  isRequired: boolean;
  /** Absent if it can be given in both ways. */
  only?: 'position' | 'keyword';
  /** The kinds of literal that it takes, where its type rules the others out. */
  takes?: LiteralKind[];
  shape?: Shape;
  /** All the keys of a type that is written in place. */
  keys?: string[];
}

export interface Signature {
  parameters: Parameter[];
  takesRest?: boolean;
  takesAnyKeyword?: boolean;
  /** A call through the type, as in `User::save(user)`, gives the object ahead of `parameters`. */
  hasReceiver?: boolean;
  /** How many values it returns, where a caller has to take them all. */
  results?: number;
  /** Nothing enforces it, so a call is wrong only if it fitted before the change. */
  isLoose?: boolean;
}

export interface Argument {
  keyword?: string;
  kind?: LiteralKind;
  /** A lambda after the brackets, which is for the last parameter. */
  isTrailing?: boolean;
  /** Of an object literal, if they are all known. */
  keys?: string[];
  /** A compiler refuses any of `keys` that the parameter's type lacks. */
  isStrict?: boolean;
}

export interface Call {
  callee: Expr;
  line: number;
  /** Without those that are spread. */
  args: Argument[];
  spreads?: boolean;
  spreadsKeywords?: boolean;
  /** It runs a constructor of the class that `callee` is an instance of, as `super(…)` does. */
  isChained?: boolean;
  /** An element in markup. Its one argument holds its attributes, and a component is free to ignore that. */
  isElement?: boolean;
  /** How many values the code takes from it. */
  results?: number;
}

/** A value that is written out, key by key, as one of a declared type. */
export interface Literal {
  type: Expr;
  line: number;
  keys: string[];
}

export interface Member {
  name: string;
  line?: number;
  /** Its number of parameters, where an implementation must have just as many. */
  arity?: number;
  /** Whatever implements its type must supply it. */
  isAbstract?: boolean;
  /** A base must have it, or else the file does not compile. */
  overrides?: boolean;
  /** No base can stand in for it. */
  isPrivate?: boolean;
}

export interface TypeContract {
  members: Member[];
  /** The types whose code it has too. */
  inherits: Expr[];
  /** The interfaces that it implements or extends. */
  promises: Expr[];
  /** It may have members that its text does not declare, as a macro or `__getattr__` gives them. */
  isOpen?: boolean;
  shape?: Shape;
}

/** Code that has to supply every abstract member of its bases. */
export interface Implementation extends TypeContract {
  name: string;
  line: number;
  /** Lacking a member only makes it abstract, which is wrong if it was complete and nothing extends it. */
  isLoose?: boolean;
}

export interface Contracts {
  /** By symbol, with one for each overload. A class has those of its own constructors, and none if they are not known. */
  signatures: Map<string, Signature[]>;
  /** The symbols that are called just as another is, such as a function in a wrapper that passes everything on. */
  aliases: Map<string, Expr>;
  types: Map<string, TypeContract>;
  /** Every use and every imported name, where the file's facts have only the first mention in each symbol. */
  references: ReferenceFact[];
  calls: Call[];
  literals: Literal[];
  implementations: Implementation[];
  /** The uses of names that the file neither declares nor imports. */
  unbound: { name: string; line: number; target: Expr }[];
  /** Names that it may declare in ways that its facts do not show. `*` stands for any. */
  mayDeclare: Set<string>;
  /** The lines on which the code expects a failure, or guards against one. */
  excused: [first: number, last: number][];
  /** A compiler checks its names, so that even setting a field that is gone is an error. */
  isChecked: boolean;
}

export interface ContractReader {
  read(path: string, text: string): Contracts;
  /** Whether code can use the name without declaring or importing it. */
  isGlobal(name: string): boolean;
  /** Whether every object has a member of that name. */
  isUniversal(name: string): boolean;
  /** A method adds to those of its name that the type inherits, and does not hide them. */
  overloadsAcrossBases?: boolean;
}

export function emptyContracts(isChecked: boolean): Contracts {
  return {
    signatures: new Map(),
    aliases: new Map(),
    types: new Map(),
    references: [],
    calls: [],
    literals: [],
    implementations: [],
    unbound: [],
    mayDeclare: new Set(),
    excused: [],
    isChecked,
  };
}
