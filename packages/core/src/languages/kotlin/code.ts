// Walks statements and expressions in order, recording what they use and giving what they stand for.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import { isJpql } from '../jvm/jpql.js';
import { applied, instanceOf, isCapitalised, qualifiedName, typeKey } from '../jvm/names.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { noteString } from '../tree-sitter/strings.js';
import { addReference, type Chain, isAssignedTo, named, refer, unwritten } from '../tree-sitter/walk.js';
import { applyOperator, visitCall, visitExpected, visitInfix } from './calls.js';
import { readClass } from './classes.js';
import { narrow, visitIf, visitLoop, visitWhen, withCast } from './flow.js';
import { readAnnotation, readFunction, readProperty } from './members.js';
import { functionKey, type KotlinFile, lookUp, lookUpType, selfOf } from './names.js';
import { calledName, isAnnotation, isClass, isType, nameOf, plainName, textOf, typeIn } from './syntax.js';
import { readType } from './types.js';

const OPERATORS: Readonly<Record<string, string>> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
  '..': 'rangeTo',
  '..<': 'rangeUntil',
  '<': 'compareTo',
  '>': 'compareTo',
  '<=': 'compareTo',
  '>=': 'compareTo',
};
const UNARY_OPERATORS: Readonly<Record<string, string>> = {
  '+': 'unaryPlus',
  '-': 'unaryMinus',
  '++': 'inc',
  '--': 'dec',
};
/** The grammar takes these for names. */
const KEYWORD = /^(null|true|false|break|continue)$/;
const PACKAGE_PATH = /^[a-z]\w*(\.[a-z]\w*)*\.\w+$/;

const visitChildren = (file: KotlinFile, node: Node): Expr[] => node.children.map((child) => visit(file, child));
const operatorOf = ({ parts }: Node): Node | undefined => parts.find(({ isNamed }) => !isNamed);

/** Binds one variable, or each of a destructuring. A type that is written counts for more than the value. */
export function bindVariables(file: KotlinFile, declaration: Node, value: Expr): void {
  if (declaration.type !== 'multi_variable_declaration') {
    const type = typeIn(declaration);
    file.scope.bind(nameOf(declaration), unwritten(type ? readType(file, type) : value));
    return;
  }
  for (const [at, variable] of declaration.children.entries()) {
    const part = memberExpr(file.make, value, positionKey(at));
    if (nameOf(variable) !== '_') refer(file, 'references', named(part), variable);
    bindVariables(file, variable, part);
  }
}

/** `java.time.Instant`, or `shop.pricing.total`. Undefined where the first word is no package's. */
export function packageName(file: KotlinFile, node: Node): Chain | undefined {
  if (node.type !== 'navigation_expression' || node.end - node.start > 200 || !PACKAGE_PATH.test(node.text))
    return undefined;
  const path = node.text.split('.');
  const [first = ''] = path;
  const isCapital = isCapitalised(path.at(-1) ?? '');
  if (file.scope.find(first) || first === 'this' || first === 'super') return undefined;
  const isPackage = file.roots.has(first) ? isCapital || path.length > 2 : isCapital && path.length > 3;
  // A package's first word, such as `app`, may be a property's name too.
  const mayBeProperty = !isCapital && !/^(com|org|io|net|java|kotlin)$/.test(first);
  return isPackage && !mayBeProperty ? qualifiedName(file, path) : undefined;
}

function use(file: KotlinFile, chain: Chain, node: Node, name: Node): Expr {
  const { value: target, written } = chain;
  const operator = node.parent?.type === 'unary_expression' ? operatorOf(node.parent)?.type : undefined;
  const isWrite = isAssignedTo(node) || operator === '++' || operator === '--';
  node.refersTo = name.refersTo = target;
  if (written > 0 && target !== BUILTIN) addReference(file, { kind: 'references', target, written, isWrite }, name);
  return withCast(file, node, target);
}

function visitName(file: KotlinFile, node: Node): Expr {
  const name = plainName(node);
  if (KEYWORD.test(node.text)) return BUILTIN;
  const local = file.scope.find(name);
  if (local) return local.value;
  const isTypeName = isCapitalised(name) && file.scope.find(typeKey(name));
  return use(file, isTypeName ? lookUpType(file, name) : named(lookUp(file, undefined, name)), node, node);
}

/** `::save`, `User::name` or `repo::save`. */
function visitReference(file: KotlinFile, node: Node): Expr {
  const name = node.children.at(-1);
  const holder = node.parts[0]?.type === '::' ? undefined : node.children[0];
  const value = holder && visit(file, holder);
  const text = plainName(name);
  if (!name || node.text.endsWith('::class')) {
    const type = node.parent?.text.endsWith('::class.java') ? 'Class' : 'KClass';
    return instanceOf(file, applied(file, file.make('free', type), [instanceOf(file, value ?? UNKNOWN)]));
  }
  const mayBeType = value && holder && isCapitalised(holder.text.replace(/.*\./s, '')) && !isType(holder.type);
  const subject = mayBeType ? file.make('all', instanceOf(file, value), value) : value;
  const local = subject ? undefined : (file.scope.find(functionKey(text)) ?? file.scope.find(typeKey(text)));
  const chain = local ?? named(lookUp(file, subject, text, 'any'));
  refer(file, isCapitalised(text) ? 'calls' : 'references', chain, name);
  return chain.value;
}

function visitNavigation(file: KotlinFile, node: Node): Expr {
  if (node.ofType('::')) return visitReference(file, node);
  if (node.text.endsWith('::class.java')) return visit(file, node.children[0]);
  const name = node.children.at(-1) ?? node;
  const chain = packageName(file, node) ?? named(lookUp(file, visit(file, node.children[0]), plainName(name)));
  return use(file, chain, node, name);
}

function readString(file: KotlinFile, node: Node): void {
  const taker = node.parent?.type === 'value_argument' ? node.parent.parent?.parent : undefined;
  if (!isJpql(file, node, taker && calledName(taker)?.text, taker)) noteString(file, node, textOf);
}

function visitBinary(file: KotlinFile, node: Node): Expr {
  const [left = UNKNOWN, right = UNKNOWN] = visitChildren(file, node);
  const operator = operatorOf(node) ?? node;
  if (operator.type === '?:') return right === BUILTIN ? left : file.make('first', left, right);
  if (operator.type === '+') readString(file, node);
  const name = OPERATORS[operator.type];
  const result = name && applyOperator(file, operator, left, name, [right]);
  return result && name !== 'compareTo' && !(left === BUILTIN && name === 'plus') ? result : BUILTIN;
}

function visitIndex(file: KotlinFile, node: Node): Expr {
  const [holder = UNKNOWN, ...args] = visitChildren(file, node);
  const at = node.ofType('[') ?? node;
  if (isAssignedTo(node)) applyOperator(file, at, holder, 'set', [...args, UNKNOWN]);
  if (isAssignedTo(node) && node.parent?.ofType('=')) return UNKNOWN;
  return file.make('first', applyOperator(file, at, holder, 'get', args), file.make('element', holder));
}

function visitAssignment(file: KotlinFile, node: Node): void {
  const [target, value] = node.children;
  const left = visit(file, target);
  const right = visitAs(file, value, left);
  const operator = operatorOf(node) ?? node;
  const name = OPERATORS[operator.type.slice(0, -1)];
  for (const one of name ? [name, `${name}Assign`] : [])
    applyOperator(file, operator, left, one, [right], 'references');
}

function visitSuper(file: KotlinFile, node: Node): Expr {
  const [type, label] = [typeIn(node), node.ofType('identifier')?.text];
  if (type) return readType(file, type);
  return file.receivers.find((one) => one.base && (label === undefined || one.label === label))?.base ?? UNKNOWN;
}

function visitStatement(file: KotlinFile, node: Node): Expr {
  switch (node.type) {
    case 'property_declaration':
      readProperty(file, node);
      return BUILTIN;
    case 'function_declaration':
    case 'anonymous_function':
      return readFunction(file, node);
    case 'assignment':
      visitAssignment(file, node);
      return BUILTIN;
    case 'for_statement':
      inBlock(file, () => visitLoop(file, node));
      return BUILTIN;
    case 'catch_block':
      return inBlock(file, () => {
        bindVariables(file, node, UNKNOWN);
        return visit(file, node.ofType('block'));
      });
    case 'return_expression':
    case 'throw_expression':
      for (const child of node.children) if (child.field !== 'label') visit(file, child);
      return BUILTIN;
    case 'block':
      return inBlock(file, () => visitChildren(file, node).at(-1) ?? BUILTIN);
    case 'labeled_expression':
      return /^(break|continue)@/.test(node.text) ? BUILTIN : visit(file, node.children.at(-1));
    case 'modifiers':
      return UNKNOWN;
  }
  if (isClass(node.type) || node.type === 'object_literal') return readClass(file, node);
  if (isAnnotation(node.type)) return readAnnotation(file, node);
  return visitChildren(file, node).at(-1) ?? UNKNOWN;
}

/** An expression in a place whose type is known, which tells a lambda what it is given. */
export function visitAs(file: KotlinFile, node: Node | undefined, expected: Expr): Expr {
  return node?.type === 'lambda_literal'
    ? file.make('function', visitExpected(file, node, expected), file.make('rest', UNKNOWN))
    : visit(file, node);
}

export function visit(file: KotlinFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
      return visitName(file, node);
    case 'navigation_expression':
      return visitNavigation(file, node);
    case 'callable_reference':
      return visitReference(file, node);
    case 'call_expression':
      return visitCall(file, node);
    case 'infix_expression':
      return visitInfix(file, node);
    case 'lambda_literal':
      return visitAs(file, node, BUILTIN);
    case 'this_expression':
      return withCast(file, node, selfOf(file, node.ofType('identifier')?.text));
    case 'super_expression':
      return visitSuper(file, node);
    case 'string_literal':
      visitChildren(file, node);
      readString(file, node);
      return BUILTIN;
    case 'number_literal':
    case 'float_literal':
    case 'character_literal':
      return BUILTIN;
    case 'binary_expression':
    case 'range_expression':
      return visitBinary(file, node);
    case 'index_expression':
      return visitIndex(file, node);
    case 'unary_expression': {
      const value = visit(file, node.children[0]);
      const name = UNARY_OPERATORS[operatorOf(node)?.type ?? ''];
      if (name) applyOperator(file, node, value, name, [], 'references');
      return value;
    }
    case 'in_expression': {
      const [item = UNKNOWN, holder = UNKNOWN] = visitChildren(file, node);
      applyOperator(file, operatorOf(node) ?? node, holder, 'contains', [item]);
      return BUILTIN;
    }
    case 'is_expression':
    case 'as_expression': {
      const type = visitChildren(file, node).at(-1) ?? UNKNOWN;
      if (!node.ofType('as?')) narrow(file, node.children[0], type);
      return node.type === 'as_expression' ? type : BUILTIN;
    }
    case 'if_expression':
      return visitIf(file, node);
    case 'when_expression':
      return inBlock(file, () => visitWhen(file, node));
    case 'try_expression':
      return visitChildren(file, node)[0] ?? UNKNOWN;
  }
  return isType(node.type) ? readType(file, node) : visitStatement(file, node);
}
