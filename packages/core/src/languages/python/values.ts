// What an expression stands for, as far as this file's text can tell.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { firstDefined } from '../../support/collections.js';
import { eitherOf, memberExpr, positionKey } from '../expr-maker.js';
import { descend, type Node, typesMatching } from '../tree-sitter/node.js';
import { objectOf, tupleOf } from '../tree-sitter/walk.js';
import { annotatedValue, type Names } from './annotations.js';
import { type Binding, classAround, findBinding, type Origin, type PythonFile, symbolOf } from './scopes.js';
import { argumentsOf, decoratorNames, lastName } from './syntax.js';

const LITERAL = /^(string|concatenated_string|integer|float|true|false|comparison_operator|not_operator)$/;
const GIVES_BUILTIN = /^(str|int|float|bool|bytes|len|repr|range|format)$/;
const GIVES_LIST = /^(list|set|frozenset|tuple|sorted|reversed|iter)$/;

function remembered(file: PythonFile, key: Node | Binding, compute: () => Expr): Expr {
  let value = file.values.get(key);
  if (!value) {
    // What depends on itself is unknown.
    file.values.set(key, UNKNOWN);
    value = compute();
    file.values.set(key, value);
  }
  return value;
}

function selfOf(file: PythonFile, holder: Node | undefined, isClass = false): Expr {
  const symbol = holder && symbolOf(file, holder);
  const type = symbol && file.make('symbol', symbol.name);
  return !type ? UNKNOWN : isClass ? type : file.make('instance', type);
}

function enclosingClass(node: Node): Node | undefined {
  return !node.parent || node.parent.type === 'class_definition' ? node.parent : enclosingClass(node.parent);
}

export function typedValue(file: PythonFile, annotation: Node): Expr {
  const names: Names = {
    self: selfOf(file, enclosingClass(annotation)),
    valueFor: (name) => nameValue(file, name, annotation),
  };
  return annotatedValue(file, names, annotation.text);
}

export const isClassMethod = (method: Node): boolean =>
  decoratorNames(method).includes('classmethod') ||
  /^__(new|init_subclass|class_getitem)__$/.test(method.get('name')?.text ?? '');

function parameterValue(file: PythonFile, parameter: Node): Expr {
  const definition = parameter.parent?.parent;
  const isFirst = parameter.parent?.children[0] === parameter && definition?.type === 'function_definition';
  const splat = /^\*+/.exec(parameter.text)?.[0];
  const holder = isFirst && !splat && !decoratorNames(definition).includes('staticmethod') && classAround(definition);
  if (holder) return selfOf(file, holder, isClassMethod(definition));
  const annotation = parameter.get('type');
  const value = annotation ? typedValue(file, annotation) : UNKNOWN;
  if (splat) return splat === '*' ? file.make('list', value) : file.make('list', value, 'keyed');
  return value;
}

/** The part of a value that goes to one name of `a, (b, c) = value`. */
function unpacked(file: PythonFile, whole: Expr, target: Node): Expr {
  const group = target.parent;
  if (!group || !/^(pattern_list|(tuple|list|list_splat)_pattern|tuple|list)$/.test(group.type)) return whole;
  if (group.type === 'list_splat_pattern' || group.ofType('list_splat_pattern')) return UNKNOWN;
  return memberExpr(file.make, unpacked(file, whole, group), positionKey(group.children.indexOf(target)));
}

function elementValue(file: PythonFile, iterable: Node): Expr {
  const callee = iterable.type === 'call' ? iterable.get('function') : undefined;
  const [first] = callee ? argumentsOf(iterable) : [];
  if (callee?.text === 'enumerate' && first) return tupleOf(file, [BUILTIN, elementValue(file, first)]);
  if (callee?.type === 'attribute' && /^(items|values)$/.test(lastName(callee))) {
    const element = file.make('element', valueOfNode(file, callee.get('object')));
    return lastName(callee) === 'items' ? tupleOf(file, [UNKNOWN, element]) : element;
  }
  return file.make('element', valueOfNode(file, iterable), 'iterated');
}

function originValue(file: PythonFile, origin: Origin): Expr {
  const { make } = file;
  switch (origin.kind) {
    case 'import':
      return origin.imported.value;
    case 'parameter':
      return parameterValue(file, origin.node);
    case 'assigned':
      return unpacked(file, valueOfNode(file, origin.node), origin.target);
    case 'iterated':
      return unpacked(file, elementValue(file, origin.node), origin.target);
    case 'entered':
      return unpacked(file, make('result', make('member', valueOfNode(file, origin.node), '__enter__')), origin.target);
    case 'caught':
      return make('instance', valueOfNode(file, origin.node));
    default:
      return origin.kind === 'definition' && origin.node.type === 'function_definition'
        ? signatureOf(file, origin.node)
        : UNKNOWN;
  }
}

/** What a variable holds: what its annotation says, else any of the values given to it. `None` has no members. */
export function heldValue(file: PythonFile, binding: Binding): Expr {
  return remembered(file, binding, () => {
    const { annotation, origins } = binding;
    if (annotation && !/\b(Final|ClassVar|TypeAlias)$/.test(annotation.text)) return typedValue(file, annotation);
    const [first] = origins;
    if (first?.kind === 'parameter' && first.node.get('type')) return originValue(file, first);
    const given = origins.filter((origin) => origin.kind !== 'assigned' || origin.node.type !== 'none');
    return eitherOf(
      file.make,
      given.map((origin) => originValue(file, origin)),
    );
  });
}

/** A name that is both imported and declared, as under `try: import … except ImportError`, may be either. */
export function bindingValue(file: PythonFile, binding: Binding): Expr {
  if (!binding.symbol) return heldValue(file, binding);
  const imported = binding.origins.flatMap((origin) => (origin.kind === 'import' ? [origin.imported.value] : []));
  return eitherOf(file.make, [...imported, file.make('symbol', binding.symbol.name)]);
}

export function nameValue(file: PythonFile, name: string, at: Node): Expr {
  const binding = findBinding(file, name, at);
  return binding ? bindingValue(file, binding) : file.make('free', name);
}

const isDefinition = typesMatching(/_definition$|^lambda$/);

function inferredResult(file: PythonFile, definition: Node): Expr {
  const returned: Node[] = [];
  const yielded: Node[] = [];
  descend(definition, (node) => {
    const value = node.children.at(0);
    if (node.type === 'yield') yielded.push(value && !node.ofType('from') ? value : node);
    else if (node.type === 'return_statement' && value && value.type !== 'none') returned.push(value);
    return node === definition || !isDefinition(node.type);
  });
  const values = (yielded.length > 0 ? yielded : returned).map((node) => valueOfNode(file, node));
  return yielded.length > 0 ? file.make('list', eitherOf(file.make, values)) : eitherOf(file.make, values);
}

export function signatureOf(file: PythonFile, definition: Node): Expr {
  return remembered(file, definition, () => {
    const { make } = file;
    const annotation = definition.get('return_type');
    const result = annotation ? typedValue(file, annotation) : inferredResult(file, definition);
    const decorators = decoratorNames(definition);
    if (decorators.some((name) => /property$/.test(name))) return result;
    const yielded = result[0] === 'list' ? result[1] : result;
    if (file.hooks.some(({ givesYielded }) => givesYielded?.(definition)))
      return make('function', /\byield\b/.test(definition.text) ? yielded : result);
    if (!decorators.some((name) => name.endsWith('contextmanager'))) return make('function', result);
    return make('function', objectOf(file, [['__enter__', make('function', yielded)]]));
  });
}

function callValue(file: PythonFile, call: Node): Expr {
  const callee = call.get('function');
  const first = argumentsOf(call)[0];
  const builtin = callee?.type === 'identifier' && !findBinding(file, callee.text, callee) ? callee.text : '';
  if (builtin === 'super') {
    // `super(Other, self)` starts after another class.
    const self = first ? file.make('instance', valueOfNode(file, first)) : selfOf(file, enclosingClass(call));
    return file.make('super', self);
  }
  if (GIVES_BUILTIN.test(builtin)) return BUILTIN;
  if (GIVES_LIST.test(builtin)) return file.make('list', first ? elementValue(file, first) : UNKNOWN);
  if (builtin === 'dict') return file.make('list', UNKNOWN, 'keyed');
  if (lastName(callee) === 'cast' && first && argumentsOf(call).length === 2) return typedValue(file, first);
  return (
    firstDefined(file.hooks, (hooks) => hooks.valueOfCall?.(file, call)) ??
    file.make('result', valueOfNode(file, callee))
  );
}

/** `User` for `Annotated[User, …]`, so that a variable which holds that serves as the type. */
function aliasedClass(file: PythonFile, alias: Node): Expr {
  const value = typedValue(file, alias);
  return value[0] === 'instance' ? value[1] : UNKNOWN;
}

function computeValue(file: PythonFile, node: Node): Expr {
  const { make } = file;
  const of = (part: Node | undefined): Expr => valueOfNode(file, part);
  const anyOf = (parts: readonly (Node | undefined)[]): Expr =>
    eitherOf(make, parts.filter((part) => part?.type !== 'none').map(of));
  switch (node.type) {
    case 'identifier':
      return nameValue(file, node.text, node);
    case 'attribute':
      return make('member', of(node.get('object')), lastName(node));
    case 'call':
      return callValue(file, node);
    case 'await':
    case 'parenthesized_expression':
      return of(node.children[0]);
    case 'assignment':
    case 'named_expression':
      return of(node.children.at(-1));
    case 'subscript':
      if (lastName(node) === 'Annotated') return aliasedClass(file, node);
      return node.ofType('slice') ? of(node.get('value')) : make('element', of(node.get('value')));
    case 'conditional_expression':
      return anyOf([node.children[0], node.children[2]]);
    case 'boolean_operator':
      return anyOf(node.children);
    case 'expression_list':
      return tupleOf(file, node.children.map(of));
    case 'list_comprehension':
    case 'generator_expression':
      return make('list', of(node.get('body')));
    case 'list':
    case 'set':
    case 'tuple':
    case 'set_comprehension':
      return make('list', UNKNOWN);
    case 'dictionary':
    case 'dictionary_comprehension':
      return make('list', UNKNOWN, 'keyed');
    default:
      return LITERAL.test(node.type) ? BUILTIN : UNKNOWN;
  }
}

export function valueOfNode(file: PythonFile, node: Node | undefined): Expr {
  return node ? (file.values.get(node) ?? remembered(file, node, () => computeValue(file, node))) : UNKNOWN;
}
