// What a simple name means in a Java file. What the file cannot settle is left to the linker, as a list to try in order.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import { memberExpr } from '../expr-maker.js';
import { fieldKey, isCapitalised, qualifiedName, typeKey } from '../jvm/names.js';
import type { Node } from '../tree-sitter/node.js';
import type { ScopedWalk } from '../tree-sitter/scope.js';
import { addImport, type Chain, firstOf, named, refer, unwritten } from '../tree-sitter/walk.js';

/** A class around the code being read. An anonymous or local one is known only by its base. */
export interface Enclosing {
  type: Expr;
  isSymbol: boolean;
  hasBases: boolean;
  methods: ReadonlySet<string>;
}

export interface JavaFile extends ScopedWalk {
  /** Innermost first. */
  classes: readonly Enclosing[];
  imported: Map<string, { value: Expr; node: Node; isUsed?: boolean }>;
  /** The classes of `import static a.B.*`. */
  starred: Expr[];
}

const PLAIN =
  /^(String|Integer|Long|Short|Byte|Double|Float|Boolean|Character|Void|StringBuilder|Math|Override|Deprecated|SuppressWarnings)$/;

function importedName(file: JavaFile, name: string): Expr | undefined {
  const found = file.imported.get(name);
  if (found) found.isUsed = true;
  return found?.value;
}

function inheritedMembers({ classes, make }: JavaFile, key: MemberKey, side: 'type' | 'instance'): Expr[] {
  return classes
    .filter(({ hasBases }) => hasBases)
    .map(({ type }) => memberExpr(make, side === 'type' ? type : make('instance', type), key));
}

export function lookUpType(file: JavaFile, name: string): Chain {
  const bound = file.scope.find(typeKey(name));
  if (bound) return bound;
  const imported = importedName(file, name);
  if (imported) return named(imported);
  if (PLAIN.test(name)) return unwritten(BUILTIN);
  if (name === 'Object' || name === 'var') return unwritten(UNKNOWN);
  const starred = file.starred.map((type) => file.make('member', type, name));
  const free = file.make('free', name);
  return named(
    firstOf(file, [
      ...inheritedMembers(file, { name }, 'type'),
      ...(starred.length > 0 ? [free, ...starred] : []),
      free,
    ]),
  );
}

/** Undefined for a name in lower case that the file does not bind: an inherited field, or the start of a package. */
export function lookUpVariable(file: JavaFile, name: string): Chain | undefined {
  const bound = file.scope.find(name);
  if (bound || isCapitalised(name)) return bound ?? lookUpType(file, name);
  const imported = importedName(file, name);
  return imported?.[0] === 'member' ? named(memberExpr(file.make, imported[1], fieldKey(name))) : undefined;
}

export function inheritedField(file: JavaFile, name: string): Chain {
  const starred = file.starred.map((type) => memberExpr(file.make, type, fieldKey(name)));
  const options = [...inheritedMembers(file, fieldKey(name), 'instance'), ...starred];
  return named(firstOf(file, [...options, ...options.slice(0, options.length > 1 ? 1 : 0)]));
}

export function lookUpMethod(file: JavaFile, name: string, count: number): Chain {
  const { make } = file;
  const key = { name, arity: count };
  const options: Expr[] = [];
  for (const { type, isSymbol, hasBases, methods } of file.classes) {
    if (isSymbol ? hasBases || methods.has(name) : hasBases)
      options.push(memberExpr(make, make('instance', type), key));
    if (methods.has(name)) return named(firstOf(file, options));
  }
  const imported = importedName(file, name);
  if (imported?.[0] === 'member') return named(firstOf(file, [...options, memberExpr(make, imported[1], key)]));
  return named(firstOf(file, [...options, ...file.starred.map((type) => memberExpr(make, type, key))]));
}

export function readImport(file: JavaFile, node: Node): void {
  const parts = node.children[0]?.text.replace(/\s/g, '').split('.') ?? [];
  const isStatic = node.ofType('static') !== undefined;
  const isWildcard = node.ofType('asterisk') !== undefined;
  if (isWildcard && !isStatic && !parts.some(isCapitalised)) {
    file.facts.openScopes.push([...parts, '*'].join('.'));
    addImport(file, [...parts, '*'].join('.'), 'static', node);
    return;
  }
  const { value, specifier } = qualifiedName(file, parts);
  addImport(file, specifier, 'static', node);
  if (isWildcard) file.starred.push(value);
  else file.imported.set(parts.at(-1) ?? '', { value, node });
}

/** An import that nothing uses still stops the file from compiling when its class goes. */
export function referToUnusedImports(file: JavaFile): void {
  for (const { value, node, isUsed } of file.imported.values())
    if (!isUsed || file.keepsEveryUse) refer(file, 'names', named(value), node);
}
