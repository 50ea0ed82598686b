// Reads a type: records the names in it, and gives a value of it.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { Node } from '../tree-sitter/node.js';
import { type Chain, refer, tupleOf, unwritten } from '../tree-sitter/walk.js';
import { pathChain, type RustFile, segmentsOf } from './paths.js';

/** These hand every call on to what they hold. */
const POINTER = /^(Box|Arc|Rc|Pin|Cow|Ref|RefMut|\w+Guard|ManuallyDrop|Lazy|LazyLock)$/;
/** These are modelled as collections, whose content `?`, a pattern or a method brings out. */
const CONTAINER = /^(Option|Vec|VecDeque|HashSet|BTreeSet|Mutex|RwLock|RefCell)$/;

const instanceKey = (name: string): string => `instance ${name}`;

export function isFromStandard(path: Expr): boolean {
  if (path[0] === 'member') return isFromStandard(path[1]);
  if (path[0] === 'first') return isFromStandard(path.at(-1) as Expr);
  return path === BUILTIN || (path[0] === 'module' && /^(std|core|alloc|once_cell)$/.test(path[1]));
}

export const isPointer = (name: string, path: Expr): boolean => POINTER.test(name) && isFromStandard(path);

export function instanceOf({ make }: RustFile, type: Expr): Expr {
  return type === BUILTIN || type === UNKNOWN ? type : make('instance', type);
}

/** Records a path, and the generic arguments along it. */
export function readPath(file: RustFile, node: Node): Chain {
  const readArguments = (part: Node): void => {
    for (const child of part.children) {
      const isArgument = child.type === 'type_arguments' || (part.type === 'qualified_type' && child.field === 'type');
      if (isArgument) readType(file, child);
      else readArguments(child);
    }
  };
  readArguments(node);
  return pathChain(file, segmentsOf(node));
}

function readNamed(file: RustFile, node: Node): Expr {
  const bounded = node.type === 'type_identifier' && file.scope.find(instanceKey(node.text));
  if (bounded) return bounded.value;
  const segments = segmentsOf(node);
  const path = readPath(file, node.get('type') ?? node);
  refer(file, 'references', path, node);
  const written = (node.get('type_arguments')?.children ?? []).filter(({ type }) => type !== 'lifetime');
  const [first, second] = written.map((argument) => readType(file, argument));
  const name = segments.at(-1) ?? '';
  if (!first) return instanceOf(file, path.value);
  if (isPointer(name, path.value) || name === 'Future') return first;
  if (/^(Result|(Into)?Iterator)$/.test(name) || (CONTAINER.test(name) && isFromStandard(path.value)))
    return file.make('list', first);
  return /^(Hash|BTree)Map$/.test(name) && second ? file.make('list', second, 'keyed') : instanceOf(file, path.value);
}

export function readType(file: RustFile, node: Node | undefined): Expr {
  if (!node || node.type === 'lifetime') return UNKNOWN;
  if (node.type === 'primitive_type') return BUILTIN;
  if (/identifier$|^generic_type$/.test(node.type)) return readNamed(file, node);
  const written = node.children.filter(
    ({ type, field }) => type !== 'lifetime' && type !== 'mutable_specifier' && field !== 'name',
  );
  const parts = written.map((child) => readType(file, child));
  const [first = UNKNOWN] = parts;
  if (/^(reference|dynamic|abstract)_type$|^type_binding$/.test(node.type)) return first;
  if (node.type === 'array_type') return file.make('list', first);
  if (node.type === 'tuple_type') return tupleOf(file, parts);
  if (node.type === 'function_type')
    return file.make('function', node.get('return_type') ? (parts.at(-1) as Expr) : UNKNOWN);
  return node.type === 'bounded_type' || node.type === 'trait_bounds' ? allOf(file, parts) : UNKNOWN;
}

function allOf({ make }: RustFile, parts: readonly Expr[]): Expr {
  const known = parts.filter((part) => part !== BUILTIN && part !== UNKNOWN);
  return known.length > 1 ? make('all', ...known) : (known[0] ?? UNKNOWN);
}

/** A type parameter stands for its bounds. */
export function bindTypeParameters(file: RustFile, item: Node): void {
  const parameters = item.get('type_parameters')?.children ?? [];
  const nameOf = (node: Node): string => (node.get('name') ?? node.get('left'))?.text ?? '';
  for (const parameter of parameters) {
    for (const key of [nameOf(parameter), instanceKey(nameOf(parameter))]) file.scope.bind(key, unwritten(UNKNOWN));
  }
  for (const clause of [...parameters, ...(item.ofType('where_clause')?.children ?? [])]) {
    const name = nameOf(clause);
    const earlier = file.scope.find(instanceKey(name))?.value;
    const value = allOf(file, [earlier ?? UNKNOWN, readType(file, clause.get('bounds'))]);
    readType(file, clause.get('default_type') ?? clause.get('left'));
    if (!earlier) continue;
    file.scope.bind(instanceKey(name), unwritten(value));
    file.scope.bind(name, unwritten(value));
  }
}
