// How the JVM's languages name things, so that each finds what the other declares.
import { BUILTIN, type Expr, typeParameterKey, UNKNOWN } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import type { SourceFile } from '../tree-sitter/file.js';
import { type Chain, memberOf, unwritten } from '../tree-sitter/walk.js';

/** Types and constants start with a capital; variables and packages do not. */
export const isCapitalised = (name: string): boolean => /^[$_]*\p{Lu}/u.test(name);

/** Types and variables have separate names. */
export const typeKey = (name: string): string => `type ${name}`;
/** So have fields and methods. A constant is a symbol, and goes by its plain name. */
export const fieldKey = (name: string): MemberKey => (isCapitalised(name) ? { name } : { name, namespace: 'field' });

/** `a.b.Outer.Inner` is the member `Inner` of what `a.b.Outer` declares. */
export function qualifiedName(file: SourceFile, parts: readonly string[]): Chain & { specifier: string } {
  const capital = parts.findIndex(isCapitalised);
  const cut = capital < 0 ? parts.length - 1 : capital;
  const specifier = parts.slice(0, cut + 1).join('.');
  const chain = parts
    .slice(cut)
    .reduce((holder, name) => memberOf(file, holder, name), unwritten(file.make('module', specifier)));
  return { ...chain, specifier };
}

export function instanceOf({ make }: SourceFile, type: Expr): Expr {
  return type === BUILTIN || type === UNKNOWN || type[0] === 'variable' ? type : make('instance', type);
}

/** The getter and the setter of a property. `isOpen` has `isOpen` and `setOpen`. */
export function accessorsOf(property: string): [getter: string, setter: string] {
  const isFlag = /^is\P{Ll}/u.test(property);
  const stem = isFlag ? property.slice(2) : property.charAt(0).toUpperCase() + property.slice(1);
  return [isFlag ? property : `get${stem}`, `set${stem}`];
}

/** The function that one of the JDK's functional interfaces stands for, given its type arguments. */
export function functionalType({ make }: SourceFile, name: string, args: readonly Expr[]): Expr | undefined {
  if (/^(Bi)?(Consumer|Predicate)$/.test(name)) return make('function', BUILTIN, ...args);
  if (name === 'UnaryOperator') return make('function', args[0] ?? UNKNOWN, ...args);
  return /^(Bi)?Function$/.test(name) ? make('function', args.at(-1) ?? UNKNOWN, ...args.slice(0, -1)) : undefined;
}

/** The members of every object, and the classes that need no import. */
export const OF_OBJECT = /^(toString|equals|hashCode|clone|finalize|getClass|wait|notify(All)?)$/;
export const OF_JAVA_LANG =
  /^(Record|Module|Process|Package|Class|Enum|Error|Exception|Number|System|Thread|Runtime|Runnable|Iterable|Comparable|(Illegal\w+|Runtime|Security|UnsupportedOperation)Exception)$/;

/** A generic type with its type arguments. */
export function applied({ make }: SourceFile, type: Expr, args: readonly Expr[]): Expr {
  return args.some((argument) => argument !== UNKNOWN) && type !== UNKNOWN ? make('applied', type, ...args) : type;
}

/** The signature of `Handler { … }`, which makes a value of an interface from a lambda. */
export function lambdaConstructor(file: SourceFile, type: string, typeParameters: number): Expr {
  const { make } = file;
  const variables = Array.from({ length: typeParameters }, (_, at) =>
    make('variable', typeParameterKey(type, typeParameters, at), UNKNOWN),
  );
  const self = make('instance', applied(file, make('symbol', type), variables));
  return make('function', self, self);
}
