// Reads a type: records the names in it, and gives a value of it.
import { BUILTIN, type Expr, typeParameterKey, UNKNOWN } from '../../model/expr.js';
import { positionKey } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import { type Chain, type Entry, firstOf, memberOf, named, objectOf, refer, unwritten } from '../tree-sitter/walk.js';
import { type CSharpFile, freeType, lookUpType, nestedKey, typeKey } from './names.js';
import { PRIMITIVE, standardValue } from './standard-library.js';
import { childrenOfType, simpleName, typeParametersOf } from './syntax.js';

/** `List<,>` has no arguments, and two parameters. */
function arityOf(name: Node): number {
  const list = name.ofType('type_argument_list');
  return list ? list.parts.filter(({ type }) => type === ',').length + 1 : 0;
}

/** `A.B` as it would be written without an alias. Undefined unless it is made of plain names, and so may be a namespace. */
function dottedName(file: CSharpFile, node: Node): string | undefined {
  if (node.type === 'identifier')
    return file.scope.find(node.text) ? undefined : (file.aliases.get(node.text) ?? node.text);
  if (node.type === 'alias_qualified_name') return node.get('name')?.text;
  const [holder, name] = [node.get('qualifier') ?? node.get('expression'), node.get('name')];
  const start = holder && name?.type === 'identifier' ? dottedName(file, holder) : undefined;
  return start && `${start}.${name?.text}`;
}

/** `holder.name` is a type in a namespace if there is such a one, and otherwise `member`. */
export function qualified(file: CSharpFile, holder: Node, name: Node, member: Chain): Chain {
  const namespace = dottedName(file, holder);
  if (namespace === undefined) return member;
  const type = freeType(file, `${namespace}.${simpleName(name)}`, arityOf(name));
  return { ...member, value: firstOf(file, [type, member.value]) };
}

/** The type itself, without its type arguments. `ending` is added to its last name. */
export function typeName(file: CSharpFile, node: Node | undefined, ending = ''): Chain {
  if (node?.type === 'identifier' || node?.type === 'generic_name')
    return lookUpType(file, simpleName(node) + ending, arityOf(node));
  const [holder, name] = [node?.get('qualifier'), node?.get('name')];
  if (!name || !node?.type.endsWith('qualified_name')) return unwritten(UNKNOWN);
  const last = simpleName(name) + ending;
  if (!holder) return named(freeType(file, last, arityOf(name)));
  for (const argument of holder.ofType('type_argument_list')?.children ?? []) readType(file, argument);
  const nested = memberOf(file, typeName(file, holder), nestedKey(last));
  const namespace = dottedName(file, holder);
  if (namespace === undefined) return nested;
  // A foreign type goes by its last name, however it is written.
  const type = freeType(file, `${namespace}.${last}`, arityOf(name));
  return { ...nested, value: firstOf(file, [type, nested.value, type]) };
}

export const readTypeArguments = (file: CSharpFile, name: Node): Expr[] =>
  ((name.get('name') ?? name).ofType('type_argument_list')?.children ?? []).map((argument) => readType(file, argument));

export const withArguments = ({ make }: CSharpFile, type: Expr, args: readonly Expr[]): Expr =>
  args.length > 0 ? make('applied', type, ...args) : type;

/** A value of the type that `name` stands for. */
export function instanceOf(file: CSharpFile, node: Node, name: Chain, args: readonly Expr[]): Expr {
  // A type parameter, or an alias of a tuple or an array, is bound to its value already.
  if (name.written === 0) return name.value;
  const short = simpleName(node);
  const own = file.make('instance', withArguments(file, name.value, args));
  const standard = args.length > 0 ? standardValue(file, short, args) : PRIMITIVE.test(short) ? BUILTIN : undefined;
  return standard ? firstOf(file, [own, standard]) : own;
}

export const tupleOf = (file: CSharpFile, items: readonly [name: string | undefined, value: Expr][]): Expr =>
  objectOf(
    file,
    items.flatMap(([name, value], at): Entry[] => [
      [positionKey(at), value],
      [`Item${at + 1}`, value],
      ...(name ? [[name, value] as const] : []),
    ]),
  );

export function readType(file: CSharpFile, node: Node | undefined): Expr {
  if (!node || node.type === 'implicit_type' || node.text === 'dynamic') return UNKNOWN;
  switch (node.type) {
    case 'predefined_type':
      return node.text === 'object' ? UNKNOWN : BUILTIN;
    case 'array_type':
      return file.make('list', readType(file, node.get('type')));
    case 'tuple_type':
      return tupleOf(
        file,
        node.children.map((item) => [item.get('name')?.text, readType(file, item.get('type'))]),
      );
    case 'identifier':
    case 'generic_name':
    case 'qualified_name':
    case 'alias_qualified_name': {
      const name = typeName(file, node);
      refer(file, 'references', name, node);
      return instanceOf(file, node, name, readTypeArguments(file, node));
    }
    default:
      return node.children.map((part) => readType(file, part))[0] ?? UNKNOWN;
  }
}

/** `owner` is the symbol whose type parameters they are. */
export function bindTypeParameters(file: CSharpFile, declaration: Node, owner: string): void {
  const names = typeParametersOf(declaration).map((parameter) => parameter.get('name')?.text ?? '');
  const bind = (name: string, bound: Expr): void => {
    const key = typeParameterKey(owner, names.length, names.indexOf(name));
    file.scope.bind(typeKey(name), unwritten(file.make('variable', key, bound)));
  };
  for (const name of names) bind(name, UNKNOWN);
  for (const clause of childrenOfType(declaration, 'type_parameter_constraints_clause')) {
    const bounds = clause.children
      .flatMap((constraint) => constraint.get('type') ?? [])
      .map((type) => readType(file, type));
    bind(clause.children[0]?.text ?? '', bounds.length > 1 ? file.make('all', ...bounds) : (bounds[0] ?? UNKNOWN));
  }
}
