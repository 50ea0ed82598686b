// Python binds a name for its whole scope, so all bindings are gathered before any is read.
import type { Expr } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { getOrCreate } from '../../support/collections.js';
import { type Node, typesMatching } from '../tree-sitter/node.js';
import type { Walk } from '../tree-sitter/walk.js';
import type { PythonHooks } from './hooks.js';
import { importsOf, type PythonImport } from './imports.js';
import { isTypeCheckingBlock, namesIn } from './syntax.js';

/** One place that gives a name a value. */
export type Origin =
  | { kind: 'import'; imported: PythonImport }
  | { kind: 'parameter' | 'definition' | 'opaque'; node: Node }
  /** `target` is the name itself; it may stand inside a tuple that is unpacked. */
  | { kind: 'assigned' | 'iterated' | 'entered' | 'caught'; node: Node; target: Node };

export interface Binding {
  origins: Origin[];
  annotation?: Node;
  symbol?: SymbolFact;
  isUsed?: boolean;
  /** Imported under `if TYPE_CHECKING`, and nowhere else. */
  typeOnly?: boolean;
}

export type Bindings = Map<string, Binding>;

export interface PythonFile extends Walk {
  hooks: readonly PythonHooks[];
  scopes: Map<Node, Bindings>;
  /** What each class's methods assign to `self`. */
  attributes: Map<Node, Bindings>;
  values: Map<Node | Binding, Expr>;
}

const opensScope = typesMatching(
  /^(function_definition|class_definition|lambda|generator_expression)$|_comprehension$/,
);
const isComprehension = typesMatching(/_comprehension$|^generator_expression$/);

/** The nearest scope that the code at a node runs in. */
function scopeAround(at: Node): Node | undefined {
  let below = at;
  for (let child = at, node = at.parent; node; below = child, child = node, node = node.parent) {
    if (!node.parent) return node;
    if (!opensScope(node.type)) continue;
    if (!isComprehension(node.type)) {
      if (child.field === 'body') return node;
      // A comprehension's first iterable is worked out outside it.
    } else if (below.field !== 'right' || child !== node.ofType('for_in_clause')) return node;
  }
  return undefined;
}

export function findBinding({ scopes }: PythonFile, name: string, at: Node): Binding | undefined {
  const nearest = scopeAround(at);
  for (let scope = nearest; scope; scope = scopeAround(scope)) {
    const binding = scopes.get(scope)?.get(name);
    if (!binding) continue;
    if (scope.type !== 'class_definition') return binding;
    // A class's body is not seen from the functions in it, and in the body, `name = name` reads the outer one.
    if (scope === nearest && !binding.origins.every((origin) => isAfter(origin, at))) return binding;
  }
  return undefined;
}

const isAfter = (origin: Origin, at: Node): boolean => origin.kind !== 'import' && origin.node.end >= at.end;

/** The class of which a function is a method. */
export function classAround(definition: Node): Node | undefined {
  const scope = scopeAround(definition);
  return scope?.type === 'class_definition' ? scope : undefined;
}

const bindingsOf = (scopes: Map<Node, Bindings>, node: Node): Bindings => getOrCreate(scopes, node, () => new Map());
const bindingIn = (bindings: Bindings, name: string): Binding => getOrCreate(bindings, name, () => ({ origins: [] }));

export const parameterName = (parameter: Node): Node | undefined =>
  parameter.get('name') ?? namesIn(parameter.type === 'typed_parameter' ? parameter.children[0] : parameter)[0];

function bindAttribute(file: PythonFile, target: Node, assignment: Node): void {
  const owner = target.get('object');
  const origin = owner?.type === 'identifier' ? findBinding(file, owner.text, owner)?.origins[0] : undefined;
  const list = origin?.kind === 'parameter' ? origin.node.parent : undefined;
  const holder =
    origin?.kind === 'parameter' && list?.children[0] === origin.node && list.parent && classAround(list.parent);
  if (!holder) return;
  const binding = bindingIn(bindingsOf(file.attributes, holder), target.get('attribute')?.text ?? '');
  const value = assignment.get('right');
  binding.annotation ??= assignment.get('type');
  binding.origins.push(
    value && target.parent === assignment
      ? { kind: 'assigned', node: value, target }
      : { kind: 'opaque', node: target },
  );
}

function bindAssignment(file: PythonFile, node: Node, names: Bindings): void {
  const left = node.get('left') ?? node.get('name');
  const value = node.get('right') ?? node.get('value');
  for (const target of left?.type === 'pattern_list' ? left.children : [left]) {
    if (target?.type === 'attribute') bindAttribute(file, target, node);
  }
  for (const target of namesIn(left)) {
    const binding = bindingIn(names, target.text);
    binding.annotation ??= node.get('type');
    if (node.type.startsWith('for_')) binding.origins.push({ kind: 'iterated', node: value ?? node, target });
    else if (value && node.type !== 'augmented_assignment')
      binding.origins.push({ kind: 'assigned', node: value, target });
    if (!binding.symbol && node.type === 'assignment' && names === file.scopes.get(file.root)) {
      binding.symbol = file.symbols.get(target.text);
    }
  }
}

function bindAlias(node: Node, names: Bindings): void {
  const kind =
    node.parent?.type === 'with_item' ? 'entered' : node.parent?.type === 'except_clause' ? 'caught' : 'opaque';
  for (const target of namesIn(node.children.at(-1))) {
    bindingIn(names, target.text).origins.push({ kind, node: node.children[0] ?? node, target });
  }
}

function bindImports(file: PythonFile, node: Node, names: Bindings): void {
  for (const imported of importsOf(file, node)) {
    if (imported.local === '*') continue;
    const binding = bindingIn(names, imported.local);
    binding.typeOnly = (binding.origins.length === 0 || binding.typeOnly) && isTypeCheckingBlock(node);
    binding.origins.push({ kind: 'import', imported });
  }
}

function bindDefinition(file: PythonFile, node: Node, names: Bindings): void {
  const binding = bindingIn(names, (node.get('name') ?? node.get('left'))?.text.split('[')[0] ?? '');
  binding.origins.push({ kind: 'definition', node });
  binding.symbol ??= symbolOf(file, node);
}

export function symbolOf({ owners }: PythonFile, definition: Node): SymbolFact | undefined {
  return owners.get(definition.parent?.type === 'decorated_definition' ? definition.parent : definition)?.[0];
}

function bindNode(file: PythonFile, node: Node, scope: Node, names: Bindings): void {
  switch (node.type) {
    case 'function_definition':
    case 'class_definition':
    case 'type_alias_statement':
      bindDefinition(file, node, names);
      return;
    case 'import_statement':
    case 'import_from_statement':
      bindImports(file, node, names);
      return;
    case 'assignment':
    case 'augmented_assignment':
    case 'named_expression':
    case 'for_statement':
    case 'for_in_clause':
      bindAssignment(file, node, names);
      return;
    case 'as_pattern':
      bindAlias(node, names);
      return;
    case 'dotted_name':
      if (node.children.length === 1 && /^(case|keyword)_pattern$/.test(node.parent?.type ?? '')) {
        bindingIn(names, node.text).origins.push({ kind: 'opaque', node });
      }
      break;
    case 'global_statement':
      for (const { text } of node.children) names.set(text, bindingIn(bindingsOf(file.scopes, file.root), text));
      break;
    case 'nonlocal_statement':
      for (const { text } of node.children) names.set(text, findBinding(file, text, scope) ?? { origins: [] });
      break;
  }
}

function gatherIn(file: PythonFile, node: Node, scope: Node, names: Bindings): void {
  bindNode(file, node, scope, names);
  const inner = opensScope(node.type) ? node : scope;
  const innerNames = inner === scope ? names : bindingsOf(file.scopes, inner);
  if (inner === node) {
    for (const parameter of node.get('parameters')?.children ?? []) {
      const name = parameterName(parameter)?.text;
      if (name) innerNames.set(name, { origins: [{ kind: 'parameter', node: parameter }] });
    }
  }
  for (const child of node.children) if (child.children.length > 0) gatherIn(file, child, inner, innerNames);
}

export function gatherBindings(file: PythonFile): void {
  gatherIn(file, file.root, file.root, bindingsOf(file.scopes, file.root));
}
