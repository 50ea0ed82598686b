// Reads a type: records the names in it, and gives a value of it.
import { BUILTIN, type Expr, typeParameterKey, UNKNOWN } from '../../model/expr.js';
import { applied, functionalType, instanceOf, isCapitalised, qualifiedName, typeKey } from '../jvm/names.js';
import type { Node } from '../tree-sitter/node.js';
import { type Chain, memberOf, refer, unwritten } from '../tree-sitter/walk.js';
import { type JavaFile, lookUpType } from './names.js';

const COLLECTION =
  /^(\w*(List|Set|Queue|Deque)|Collection|Iterable|(List)?Iterator|Optional|Stream|Supplier|(Completable)?Future|AtomicReference|ThreadLocal)$/;

export function typeName(file: JavaFile, node: Node | undefined): Chain {
  if (!node || !/identifier$|^(generic_type|annotated_type)$/.test(node.type)) return unwritten(UNKNOWN);
  if (node.type.endsWith('_type'))
    return typeName(file, node.type === 'generic_type' ? node.children[0] : node.children.at(-1));
  const [first = '', ...rest] = node.text.replace(/<.*>|@[\w.]+|\s/gs, '').split('.');
  if (rest.length > 0 && !isCapitalised(first)) return qualifiedName(file, [first, ...rest]);
  return rest.reduce((holder, name) => memberOf(file, holder, name), lookUpType(file, first));
}

function isPlatformType(file: JavaFile, name: string): boolean {
  const imported = file.imported.get(name)?.node.text;
  if (imported || file.scope.find(typeKey(name))) return /\sjava\./.test(imported ?? '');
  return /^(List|ArrayList|Set|HashSet|Map|HashMap|Collection|Iterable|Iterator|Optional)$/.test(name);
}

function readGeneric(file: JavaFile, node: Node): Expr {
  const name = node.children[0]?.text ?? '';
  const plain = readType(file, node.children[0]);
  const args = (node.ofType('type_arguments')?.children ?? []).map((argument) => readType(file, argument));
  if (!isPlatformType(file, name))
    return plain[0] === 'instance' ? instanceOf(file, applied(file, plain[1], args)) : plain;
  if (name.endsWith('Map')) return file.make('list', args[1] ?? UNKNOWN, 'keyed');
  return COLLECTION.test(name) ? file.make('list', args[0] ?? UNKNOWN) : plain;
}

export function readType(file: JavaFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  if (/^(integral|floating_point|boolean|void)_type$/.test(node.type)) return BUILTIN;
  if (node.type === 'generic_type') return readGeneric(file, node);
  if (node.type.endsWith('identifier')) {
    const name = typeName(file, node);
    refer(file, 'references', name, node);
    return instanceOf(file, name.value);
  }
  const parts = node.children.filter(({ type }) => type !== 'dimensions').map((child) => readType(file, child));
  if (node.type === 'array_type') return file.make('list', parts[0] ?? UNKNOWN);
  const isBounded = node.type === 'wildcard' && node.ofType('extends');
  return isBounded || node.type === 'annotated_type' || (node.type === 'catch_type' && parts.length === 1)
    ? (parts.at(-1) ?? UNKNOWN)
    : UNKNOWN;
}

/** `owner` is the declaration's symbol. */
export function bindTypeParameters(file: JavaFile, declaration: Node, owner = ''): void {
  const parameters = declaration.get('type_parameters')?.children ?? [];
  for (const [at, parameter] of parameters.entries()) {
    const bound = typeName(file, parameter.ofType('type_bound')?.children[0]);
    const variable = file.make(
      'variable',
      typeParameterKey(owner, parameters.length, at),
      instanceOf(file, bound.value),
    );
    file.scope.bind(typeKey(parameter.ofType('type_identifier')?.text ?? ''), unwritten(variable));
  }
  for (const parameter of parameters) readType(file, parameter.ofType('type_bound'));
}

/** What a parameter expects of a lambda that Kotlin gives it: `Consumer<User>` is a function of a user. */
export function asFunction(file: JavaFile, type: Node | undefined): Expr | undefined {
  const [name, list] = type?.type === 'generic_type' ? type.children : [];
  if (!name || !list || !isPlatformType(file, name.text)) return undefined;
  const bounds = list.children.map((one) => (one.type === 'wildcard' ? one.children.at(-1) : one));
  return functionalType(
    file,
    name.text,
    bounds.map((bound) => instanceOf(file, typeName(file, bound).value)),
  );
}
