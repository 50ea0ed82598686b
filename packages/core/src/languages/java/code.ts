// Walks statements and expressions in order, recording what they use and giving what they stand for.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { eitherOf } from '../expr-maker.js';
import { isJpql } from '../jvm/jpql.js';
import { fieldKey, instanceOf, isCapitalised, qualifiedName } from '../jvm/names.js';
import { byType, type Node, typesMatching } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { noteString, unescaped } from '../tree-sitter/strings.js';
import {
  addReference,
  type Chain,
  isAssignedTo,
  memberOf,
  named,
  refer,
  unwritten,
  withVariable,
} from '../tree-sitter/walk.js';
import { readAnonymousBody, readClass, readParameter } from './classes.js';
import { TYPE_KINDS } from './declarations.js';
import { inheritedField, type JavaFile, lookUpMethod, lookUpVariable } from './names.js';
import { readType, typeName } from './types.js';

const opensBlock = typesMatching(
  /^(block|constructor_body|for_statement|try_with_resources_statement|catch_clause|switch_(block|rule))$/,
);
const isType = typesMatching(/_type$|type_identifier$/);
const declaresType = byType((type) => type in TYPE_KINDS);
const PASSES_ELEMENTS = /^(forEach|filter|map|flatMap|mapTo\w+|peek|(any|all|none)Match|removeIf|ifPresent)$/;

export const textOf = ({ type, text }: Node): string | undefined =>
  type === 'string_literal' ? unescaped(text.replace(/^"("")?|"("")?$/g, '')) : undefined;

function readString(file: JavaFile, node: Node): void {
  const list = node.parent?.type === 'element_value_pair' ? node.parent.parent : node.parent;
  const taker = list?.type.endsWith('argument_list') ? list.parent : undefined;
  if (!isJpql(file, node, taker?.get('name')?.text, taker)) noteString(file, node, textOf);
}

const selfOf = (file: JavaFile): Expr => instanceOf(file, file.classes[0]?.type ?? UNKNOWN);
const superOf = (file: JavaFile): Expr => (file.classes[0]?.isSymbol ? file.make('super', selfOf(file)) : selfOf(file));

function fieldChain(file: JavaFile, node: Node): Chain {
  const [object, field] = [node.get('object'), node.get('field')];
  if (field?.type === 'this') return unwritten(instanceOf(file, typeName(file, object).value));
  const name = field?.text ?? '';
  const path = isCapitalised(name) && /^[a-z]\w*(\.[a-z]\w*)*$/.test(object?.text ?? '') ? node.text.split('.') : [];
  const isPackage = path[0] !== undefined && !/^(this|super)$/.test(path[0]) && !lookUpVariable(file, path[0]);
  return isPackage ? qualifiedName(file, path) : memberOf(file, chainOf(file, object), fieldKey(name));
}

function variableChain(file: JavaFile, name: Node): Chain {
  const chain = lookUpVariable(file, name.text) ?? inheritedField(file, name.text);
  const { field: target } = chain;
  if (target) addReference(file, { kind: 'references', target, written: 1, isWrite: isAssignedTo(name) }, name);
  return chain;
}

function chainOf(file: JavaFile, node: Node | undefined): Chain {
  if (node?.type === 'identifier') return variableChain(file, node);
  return node?.type === 'field_access' ? fieldChain(file, node) : unwritten(visit(file, node));
}

function visitLambda(file: JavaFile, lambda: Node, element: Expr = UNKNOWN): void {
  inBlock(file, () => {
    const parameters = lambda.get('parameters');
    if (parameters?.type === 'identifier') file.scope.bind(parameters.text, unwritten(element));
    for (const parameter of parameters?.children ?? []) {
      if (parameter.type === 'identifier') file.scope.bind(parameter.text, unwritten(UNKNOWN));
      else readParameter(file, parameter);
    }
    visit(file, lambda.get('body'));
  });
}

function visitCall(file: JavaFile, call: Node): Expr {
  const object = call.get('object');
  const name = call.get('name') ?? call;
  const args = call.get('arguments')?.children ?? [];
  // `Base.super.m()` picks one interface's default.
  const isPicked = call.children.some(({ type, field }) => type === 'super' && field !== 'object');
  const holder = object && (isPicked ? unwritten(readType(file, object)) : chainOf(file, object));
  const callee = holder
    ? memberOf(file, holder, { name: name.text, arity: args.length })
    : lookUpMethod(file, name.text, args.length);
  refer(
    file,
    'calls',
    withVariable(file, callee, name.text === 'getenv' && args[0] ? textOf(args[0]) : undefined),
    name,
  );
  visit(file, call.get('type_arguments'));
  const element = holder && PASSES_ELEMENTS.test(name.text) ? file.make('element', holder.value, 'iterated') : UNKNOWN;
  for (const argument of args) {
    if (argument.type === 'lambda_expression') visitLambda(file, argument, element);
    else visit(file, argument);
  }
  return file.make('result', callee.value);
}

function visitCreation(file: JavaFile, node: Node): Expr {
  const type = node.get('type');
  const name = typeName(file, type);
  refer(file, 'calls', name, type ?? node);
  for (const child of node.children) if (child !== type && child.type !== 'class_body') visit(file, child);
  readAnonymousBody(file, node.ofType('class_body'), name.value);
  return readType(file, type);
}

function visitMethodReference(file: JavaFile, node: Node): void {
  const holder = chainOf(file, node.children[0]);
  if (node.ofType('new')) refer(file, 'calls', holder, node);
  else refer(file, 'references', memberOf(file, holder, node.children.at(-1)?.text ?? ''), node);
}

function visitVariables(file: JavaFile, node: Node): void {
  visit(file, node.ofType('modifiers'));
  const type = readType(file, node.get('type'));
  for (const declarator of node.type === 'local_variable_declaration' ? node.all('declarator') : [node]) {
    const given = visit(file, declarator.get('value'));
    const inferred = node.type === 'enhanced_for_statement' ? file.make('element', given) : given;
    const value =
      node.get('type')?.text === 'var' ? inferred : declarator.get('dimensions') ? file.make('list', type) : type;
    file.scope.bind(declarator.get('name')?.text ?? '', unwritten(value));
  }
}

const visitChildren = (file: JavaFile, node: Node): Expr[] => node.children.map((child) => visit(file, child));

function visitStatement(file: JavaFile, node: Node): void {
  switch (node.type) {
    case 'local_variable_declaration':
      visitVariables(file, node);
      return;
    case 'resource':
      node.get('type') ? visitVariables(file, node) : visitChildren(file, node);
      return;
    case 'enhanced_for_statement':
      inBlock(file, () => {
        visitVariables(file, node);
        visit(file, node.get('body'));
      });
      return;
    case 'catch_formal_parameter':
      readParameter(file, node);
      return;
    case 'instanceof_expression':
    case 'type_pattern':
    case 'record_pattern_component': {
      const name = node.type === 'instanceof_expression' ? node.get('name') : node.children.at(-1);
      const values = node.children.filter((child) => child !== name).map((child) => visit(file, child));
      name && file.scope.bind(name.text, unwritten(values.at(-1) ?? UNKNOWN));
      return;
    }
    case 'annotation':
    case 'marker_annotation':
      readType(file, node.get('name'));
      visit(file, node.get('arguments'));
      return;
    case 'element_value_pair':
    case 'labeled_statement':
      visit(file, node.children.at(-1));
      return;
    case 'break_statement':
    case 'continue_statement':
      return;
    case 'lambda_expression':
      visitLambda(file, node);
      return;
    case 'method_reference':
      visitMethodReference(file, node);
      return;
    case 'explicit_constructor_invocation': {
      const holder = node.get('constructor')?.type === 'super' ? superOf(file) : selfOf(file);
      refer(file, 'calls', named(file.make('first', file.make('member', holder, 'constructor'), BUILTIN)), node);
      break;
    }
    case 'binary_expression':
      readString(file, node);
  }
  if (declaresType(node.type)) readClass(file, node);
  else if (opensBlock(node.type)) inBlock(file, () => visitChildren(file, node));
  else visitChildren(file, node);
}

export function visit(file: JavaFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'field_access': {
      const chain = chainOf(file, node);
      refer(file, 'references', chain, node);
      return chain.value;
    }
    case 'this':
      return selfOf(file);
    case 'super':
      return superOf(file);
    case 'method_invocation':
      return visitCall(file, node);
    case 'object_creation_expression':
      return visitCreation(file, node);
    case 'cast_expression':
    case 'parenthesized_expression':
    case 'assignment_expression':
      return visitChildren(file, node)[0] ?? UNKNOWN;
    case 'array_access':
      return file.make('element', visitChildren(file, node)[0] ?? UNKNOWN);
    case 'ternary_expression':
      return eitherOf(file.make, visitChildren(file, node).slice(1));
    case 'class_literal':
      visitChildren(file, node);
      return BUILTIN;
    case 'string_literal':
      readString(file, node);
      return BUILTIN;
  }
  if (isType(node.type)) return readType(file, node);
  visitStatement(file, node);
  return UNKNOWN;
}
