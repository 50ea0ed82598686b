// What an expression turns out to be once other files are known.
import type { Expr } from '../../model/expr.js';
import type { Declaration } from '../../model/facts.js';
import type { MemberKey } from '../../model/members.js';
import type { Semantics } from '../../model/semantics.js';
import type { Module, World } from '../world.js';

/** Type arguments, by the keys of their parameters. */
export type Bindings = ReadonlyMap<string, Value>;

/** A declaration itself, or a value of the type that it declares. */
export type Declared<Kind extends 'symbol' | 'instance' = 'symbol' | 'instance'> = Kind extends unknown
  ? {
      kind: Kind;
      module: Module;
      symbol: Declaration;
      bindings?: Bindings;
      /** For a method that is called: the signatures that fit the call. */
      chosen?: Value;
    }
  : never;

export interface ModuleValue {
  kind: 'module';
  files: readonly string[];
  /** The same files, when they are one package. */
  peers?: readonly Module[];
  origin?: { from: Module; specifier: string };
}

export interface ExternalValue {
  kind: 'external';
  /** A package, or `global`. */
  name: string;
  /** The members taken on the way here. */
  members: readonly string[];
  /**
   * Whether it is certainly foreign. `os.path.join` is, but `session.user.save` has passed through a property, and may
   * be one of the project's own objects.
   */
  certain: boolean;
  /** Whether it is one of the standard library's own values. Absent until something has been called. */
  standard?: boolean;
  typeArguments?: readonly Value[];
}

export interface ListValue {
  kind: 'list';
  element: Value;
  isKeyed?: boolean;
  /** An object with those of its members that lead to the project's values. */
  own?: Value;
}

/** With `variable`, it is only the bound of that type parameter. */
export type Value = PlainValue & { variable?: string };

/** What a call gives to a method. */
export interface Given {
  args: readonly Value[];
  types: readonly Value[];
}

export type SoughtMember = MemberKey & { given?: Given };

type PlainValue =
  | Declared
  | ModuleValue
  | ExternalValue
  /** Something in a file that cannot be looked into: JSON, a skipped file, an export that is not there. */
  | { kind: 'file'; path: string }
  /** An object, function or list, whose parts are evaluated on demand. */
  | { kind: 'shape'; module: Module; expr: Expr; bindings?: Bindings; isReceiverGiven?: boolean }
  | ListValue
  | { kind: 'either' | 'all'; options: readonly Value[] }
  | { kind: 'builtin' | 'unknown' };

export const UNKNOWN_VALUE: Value = { kind: 'unknown' };
export const BUILTIN_VALUE: Value = { kind: 'builtin' };

/** The state of linking one file. Nothing in it outlives that, so the order of files cannot change a result. */
export interface Evaluation {
  world: World;
  /** Those of the file that is being linked. */
  semantics: Semantics;
  values: Map<Expr, Value>;
  depth: number;
  /** Counts down, so that no arrangement of types can make linking hang. */
  fuel: number;
  /** Set when a chain of re-exports was too long to follow. */
  gaveUp: boolean;
}

export function isProjectValue(value: Value): boolean {
  if (value.kind === 'either') return value.options.some(isProjectValue);
  return value.kind !== 'unknown' && value.kind !== 'external' && value.kind !== 'builtin' && value.kind !== 'file';
}

function isSame(a: Value, b: Value): boolean {
  if (a.kind !== b.kind) return false;
  if ('symbol' in a && 'symbol' in b) return a.symbol === b.symbol;
  if (a.kind === 'list' && b.kind === 'list') return isSame(a.element, b.element);
  if (a.kind === 'module' && b.kind === 'module' && a.files.length === 1) return `${a.files}` === `${b.files}`;
  if (a.kind === 'shape' && b.kind === 'shape') return a.expr === b.expr;
  if (a.kind === 'external' && b.kind === 'external')
    return a.name === b.name && a.certain === b.certain && `${a.members}` === `${b.members}`;
  return a === b;
}

const MAX_OPTIONS = 64;

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'either' ? value.options : [value];
}

/**
 * A value that may be any of these, as after `a ? b : c`. Strings and numbers are left out, since no member of theirs
 * is the project's.
 */
export function either(values: readonly Value[]): Value {
  const options: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (option.kind !== 'builtin' && !options.some((other) => isSame(option, other))) options.push(option);
    }
    if (options.length > MAX_OPTIONS) return UNKNOWN_VALUE;
  }
  if (options.length > 1) return { kind: 'either', options };
  return options[0] ?? (values.length > 0 ? BUILTIN_VALUE : UNKNOWN_VALUE);
}
