// What a name means in a Kotlin file. Any name but a local one may be a member of a receiver, or an extension, which only
// other files can tell. So the file lists the places to look in, and the linker looks.
import { BUILTIN, type Expr, type MemberExpr, UNKNOWN } from '../../model/expr.js';
import { pushTo } from '../../support/collections.js';
import { memberExpr } from '../expr-maker.js';
import { fieldKey, isCapitalised, qualifiedName, typeKey } from '../jvm/names.js';
import type { Node } from '../tree-sitter/node.js';
import type { ScopedWalk } from '../tree-sitter/scope.js';
import { addImport, type Chain, firstOf, named, refer, unwritten } from '../tree-sitter/walk.js';
import { plainName } from './syntax.js';

/** A value whose members the code may name without a dot. */
export interface Receiver {
  value: Expr;
  /** What `this@label` calls it. One without a label, such as a class's companion, is never `this`. */
  label?: string;
  /** For a class: what `super` means in it. */
  base?: Expr;
  /** It stays in reach inside a nested class, as an object does. */
  isStatic?: boolean;
  /** That of a lambda, which may turn out to have none. */
  isOptional?: boolean;
}

export interface KotlinFile extends ScopedWalk {
  /** Innermost first. */
  receivers: readonly Receiver[];
  /** The classes around the code that have bases, whose nested types they inherit. */
  heirs: readonly Expr[];
  /** A name may be imported from several packages, each with extensions for other types. */
  imported: Map<string, { value: Expr; node: Node; isUsed?: boolean }[]>;
  /** The classes of `import a.B.*`. */
  starred: Expr[];
  /** The private functions and properties at the top of the file. */
  hidden: Set<string>;
  /** The first words of the packages that the file names. */
  roots: Set<string>;
}

/** What a call gives to its function. */
export interface Given {
  args: readonly Expr[];
  types?: readonly Expr[];
}

const PLAIN = /^(String|U?(Int|Long|Short|Byte)(Array)?|(Double|Float|Boolean|Char)(Array)?|Unit|Nothing|Number)$/;

/** A local function and a local variable may share a name. */
export const functionKey = (name: string): string => `fun ${name}`;
/** The type that a check has shown an expression to have. */
export const castKey = (written: string): string => `cast ${written}`;

/** Every use repeats these parts, so a large one would soon make its users too large to keep. */
const MAX_ARGUMENT_NODES = 80;
const MAX_RECEIVER_NODES = 250;
const sizes = new WeakMap<Expr, number>();

function sizeOf(expr: Expr): number {
  let size = sizes.get(expr);
  if (size === undefined) {
    size = 1;
    for (const part of expr) if (typeof part !== 'string') size += sizeOf(part);
    sizes.set(expr, size);
  }
  return size;
}

const capped = (expr: Expr, most: number): Expr => (sizeOf(expr) > most ? UNKNOWN : expr);

export const asArgument = (expr: Expr): Expr => capped(expr, MAX_ARGUMENT_NODES);

function importsOf(file: KotlinFile, name: string): Expr[] {
  return (file.imported.get(name) ?? []).map((found) => {
    found.isUsed = true;
    return found.value;
  });
}

export function lookUpType(file: KotlinFile, name: string): Chain {
  const { make } = file;
  const bound = file.scope.find(typeKey(name));
  const isOwn = bound?.value[0] === 'symbol' && bound.value[1] === name;
  const [imported, ...others] = bound && !isOwn ? [] : importsOf(file, name);
  // One of the imports may be of a factory function, which is passed over where no call is written.
  if (imported && others.length > 0)
    return named(
      make('lookup', make('member', make('implicit'), name, 'field') as MemberExpr, make('all', imported, ...others)),
    );
  if (imported || bound) return imported ? named(imported) : (bound as Chain);
  if (PLAIN.test(name)) return unwritten(BUILTIN);
  if (name === 'Any') return unwritten(UNKNOWN);
  const free = make('free', name);
  const starred = file.starred.map((type) => make('member', type, name));
  const inherited = file.heirs.map((type) => make('member', type, name));
  return named(firstOf(file, [...inherited, ...(starred.length > 0 ? [free, ...starred] : []), free]));
}

/** What a name may mean apart from any receiver, in order. */
function outerMeanings(file: KotlinFile, name: string, isProperty: boolean): Expr {
  const { make } = file;
  const ofClass = (holder: Expr, own: string): Expr =>
    memberExpr(make, holder, isProperty ? fieldKey(own) : { name: own });
  const imported = importsOf(file, name).map((value) =>
    value[0] === 'member' && value[1][0] !== 'module' ? ofClass(value[1], value[2]) : value,
  );
  const hidden = file.hidden.has(name) ? [make('symbol', name)] : [];
  const meanings = [...imported, ...hidden, make('free', name), ...file.starred.map((type) => ofClass(type, name))];
  return meanings.length > 1 ? make('all', ...meanings) : (meanings[0] as Expr);
}

/** `subject` is what stands before the dot. Without `given` it is a property, and with `'any'` any function of that name. */
export function lookUp(file: KotlinFile, subject: Expr | undefined, name: string, given?: Given | 'any'): Expr {
  const { make } = file;
  const memberOf = (holder: Expr, most: number): MemberExpr => {
    if (typeof given !== 'object') return memberExpr(make, holder, given ? { name } : fieldKey(name)) as MemberExpr;
    const values = [...given.args, ...(given.types ?? [])].map((value) => capped(value, most));
    return make('member', holder, name, 'overload', String(given.args.length), ...values) as MemberExpr;
  };
  const cast = file.scope.find(castKey('this'))?.value;
  const receivers = file.receivers.flatMap(({ value, isOptional }) =>
    subject && isOptional ? [] : [capped(value, MAX_RECEIVER_NODES)],
  );
  const scopes = [...new Set([...(cast ? [cast] : []), ...receivers])];
  const outer = outerMeanings(file, name, given === undefined);
  const whole = make('lookup', memberOf(subject ?? make('implicit'), MAX_ARGUMENT_NODES), outer, ...scopes);
  // The name has to survive, since it is what makes a use `possible`.
  return whole === UNKNOWN ? make('lookup', memberOf(subject ? UNKNOWN : make('implicit'), 0), outer, UNKNOWN) : whole;
}

export function selfOf(file: KotlinFile, label?: string): Expr {
  const { receivers } = file;
  if (label !== undefined) return receivers.find((receiver) => receiver.label === label)?.value ?? UNKNOWN;
  const options = receivers.filter((receiver) => receiver.label !== undefined);
  const certain = options.findIndex(({ isOptional }) => !isOptional);
  return firstOf(
    file,
    (certain < 0 ? options : options.slice(0, certain + 1)).map(({ value }) => value),
  );
}

export function readImport(file: KotlinFile, node: Node): void {
  const parts = node.ofType('qualified_identifier')?.children.map(plainName) ?? [];
  const isWildcard = node.ofType('*') !== undefined;
  file.roots.add(parts[0] ?? '');
  if (isWildcard && !parts.some(isCapitalised)) {
    file.facts.openScopes.push([...parts, '*'].join('.'));
    addImport(file, [...parts, '*'].join('.'), 'static', node);
    return;
  }
  const { value, specifier } = qualifiedName(file, parts);
  addImport(file, specifier, 'static', node);
  if (isWildcard) file.starred.push(value);
  else pushTo(file.imported, plainName(node.ofType('identifier')) || (parts.at(-1) ?? ''), { value, node });
}

/** An import that nothing uses still stops the file from compiling when its declaration goes. */
export function referToUnusedImports(file: KotlinFile): void {
  for (const { value, node, isUsed } of [...file.imported.values()].flat())
    if (!isUsed || file.keepsEveryUse) refer(file, 'names', named(value), node);
}
