// Reads a type: records the names in it, and gives a value of it.
import { type Expr, typeParameterKey, UNKNOWN } from '../../model/expr.js';
import { UNDERLYING_LIST } from '../../model/members.js';
import { positionKey } from '../expr-maker.js';
import { applied, fieldKey, functionalType, instanceOf, isCapitalised, qualifiedName, typeKey } from '../jvm/names.js';
import type { SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { type Chain, type Entry, memberOf, objectOf, refer, unwritten } from '../tree-sitter/walk.js';
import { type KotlinFile, lookUpType } from './names.js';
import { childrenOf, isType, nameOf, plainName, typeIn, typesAround } from './syntax.js';

const COLLECTION =
  /^((Mutable|Array|Linked|(Linked)?Hash)?(List|Set|Collection|Iterable|Iterator|Deque)|Array|Sequence)$/;
const MAP = /^(Mutable|(Linked|Concurrent)?Hash|Sorted|Tree|Concurrent|Enum)?Map$/;

/** A value whose parts have both names and positions, as a `Pair` has. */
export function recordOf(file: SourceFile, names: readonly string[], values: readonly Expr[]): Expr {
  const entries = values.flatMap((value, at): Entry[] => [
    [fieldKey(names[at] ?? ''), value],
    [positionKey(at), value],
  ]);
  return objectOf(file, entries);
}

export function mapOf(file: SourceFile, key: Expr, value: Expr): Expr {
  const { make } = file;
  const entry = recordOf(file, ['key', 'value'], [key, value]);
  const own: Entry[] = [
    [UNDERLYING_LIST, entry],
    [fieldKey('entries'), make('list', entry)],
    [fieldKey('keys'), make('list', key)],
    [fieldKey('values'), make('list', value)],
  ];
  return make('list', value, 'with', objectOf(file, own));
}

/** A value of one of the standard library's generic types. Undefined for any other. */
export function standardType(file: KotlinFile, name: string, args: readonly Expr[]): Expr | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const isShadowed =
    file.scope.find(typeKey(name)) || file.imported.get(name)?.some(({ node }) => !/\s(java|kotlin)\./.test(node.text));
  if (isShadowed || args.length === 0) return undefined;
  if (COLLECTION.test(name)) return file.make('list', first);
  if (MAP.test(name)) return mapOf(file, first, second);
  if (name === 'Pair' || name === 'Triple') return recordOf(file, ['first', 'second', 'third'], args);
  return file.imported.has(name) ? functionalType(file, name, args) : undefined;
}

export function typeName(file: KotlinFile, node: Node | undefined): Chain {
  if (node?.type === 'nullable_type') return typeName(file, typeIn(node));
  const [first = '', ...rest] = node?.type === 'user_type' ? childrenOf(node, 'identifier').map(plainName) : [];
  if (!first) return unwritten(UNKNOWN);
  if (rest.length > 0 && !isCapitalised(first)) return qualifiedName(file, [first, ...rest]);
  return rest.reduce((holder, name) => memberOf(file, holder, name), lookUpType(file, first));
}

export const readTypeArguments = (file: KotlinFile, node: Node): Expr[] =>
  (childrenOf(node, 'type_arguments').at(-1)?.children ?? []).map((argument) => readType(file, typeIn(argument)));

function readUserType(file: KotlinFile, node: Node): Expr {
  const name = typeName(file, node);
  refer(file, 'references', name, node);
  const args = readTypeArguments(file, node);
  const [only, other] = childrenOf(node, 'identifier');
  const standard = other ? undefined : standardType(file, plainName(only), args);
  return standard ?? instanceOf(file, applied(file, name.value, args));
}

function readFunctionType(file: KotlinFile, node: Node): Expr {
  const { receiver, result } = typesAround(node);
  const parameters = (node.ofType('function_type_parameters')?.children ?? []).map((parameter) =>
    readType(file, isType(parameter.type) ? parameter : typeIn(parameter)),
  );
  const first = receiver ? [file.make('receiver', readType(file, receiver))] : [];
  return file.make('function', readType(file, result), ...first, ...parameters);
}

export function readType(file: KotlinFile, node: Node | undefined): Expr {
  if (node?.type === 'user_type') return readUserType(file, node);
  if (node?.type === 'function_type') return readFunctionType(file, node);
  return node?.children.filter(({ type }) => isType(type)).map((part) => readType(file, part))[0] ?? UNKNOWN;
}

/** `owner` is the declaration's symbol. Without one, a type parameter only stands for its bound. */
export function bindTypeParameters(file: KotlinFile, declaration: Node, owner?: string): void {
  const parameters = declaration.ofType('type_parameters')?.children ?? [];
  const all = [...parameters, ...(declaration.ofType('type_constraints')?.children ?? [])];
  for (const parameter of parameters)
    file.scope.bind(typeKey(nameOf(parameter)), unwritten(file.make('variable', '', UNKNOWN)));
  for (const [at, parameter] of parameters.entries()) {
    const name = nameOf(parameter);
    const bounds = all.flatMap((one) => (nameOf(one) === name && typeIn(one) ? [readType(file, typeIn(one))] : []));
    const bound = bounds.length > 1 ? file.make('all', ...bounds) : (bounds[0] ?? UNKNOWN);
    const key = typeParameterKey(owner ?? '', parameters.length, at);
    file.scope.bind(typeKey(name), unwritten(file.make('variable', key, bound)));
  }
}
