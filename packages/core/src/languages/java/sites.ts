// Java's syntax, as `sites/` asks about it.

import type { Role, Shape, WrittenParameter } from '../sites/syntax.js';
import type { Node } from '../tree-sitter/node.js';
import {
  asBlock,
  asClass,
  asReturn,
  callShape,
  exprOf,
  functionShape,
  listShape,
  literalShape,
  memberShape,
  nameShape,
  type SiteSyntax,
  sameAs,
  sumShape,
} from '../tree-sitter/sites.js';
import { textOf } from './code.js';

/** `Map` for `java.util.Map<K, V>`. */
const plainType = (type: Node | undefined): Node | undefined =>
  type?.type === 'generic_type' ? type.children[0] : type;

const typeShape = (type: Node): Shape<Node> => ({
  kind: 'name',
  name: type.text.slice(type.text.lastIndexOf('.') + 1),
  at: type,
  isOuter: true,
});

const shapes: SiteSyntax['shapes'] = {
  string_literal: (node) => ({ kind: 'text', value: textOf(node) ?? '' }),
  decimal_integer_literal: literalShape,
  true: literalShape,
  false: literalShape,
  null_literal: () => ({ kind: 'absent' }),
  binary_expression: sumShape,
  ternary_expression: ({ children }) => ({ kind: 'either', parts: children.slice(1) }),
  array_initializer: listShape,
  element_value_array_initializer: listShape,
  array_creation_expression: (node) => sameAs(node.get('value')),
  parenthesized_expression: ({ children }) => sameAs(children[0]),
  cast_expression: (node) => sameAs(node.get('value')),
  identifier: nameShape,
  this: () => ({ kind: 'this' }),
  field_access: (node) => memberShape(node.get('object'), node.get('field'), node),
  method_reference: (node) => ({ kind: 'name', name: node.children.at(-1)?.text ?? '', at: node, isOuter: true }),
  class_literal: ({ children: [type] }) => type && typeShape(type),
  method_invocation: callShape,
  object_creation_expression: callShape,
  lambda_expression: functionShape,
  method_declaration: functionShape,
  constructor_declaration: functionShape,
};

function functionRole(node: Node): Role<Node> {
  const list = node.get('parameters');
  const written = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  const parameters = written.map((parameter, position): WrittenParameter<Node> => {
    const name = (parameter.get('name') ?? parameter.ofType('variable_declarator') ?? parameter).text;
    return { name, position, type: () => exprOf(plainType(parameter.get('type'))) };
  });
  const body = node.get('body');
  const isLambda = node.type === 'lambda_expression';
  return {
    kind: 'function',
    parameters,
    result: isLambda && body?.type !== 'block' ? body : undefined,
    isArgument: isLambda,
  };
}

function annotationRole(node: Node): Role<Node> | undefined {
  const name = node.get('name');
  const all = node.get('arguments')?.children ?? [];
  const pairs = all.filter(({ type }) => type === 'element_value_pair');
  const keywords = pairs.flatMap(({ children: [key, value] }): [string, Node][] =>
    key && value ? [[key.text, value]] : [],
  );
  const holder = node.parent?.parent;
  const variable =
    holder?.type === 'field_declaration'
      ? holder.get('declarator')
      : holder?.type === 'formal_parameter'
        ? holder
        : undefined;
  const args = pairs.length > 0 ? [] : all;
  return (
    name && { kind: 'decorator', callee: typeShape(name), args, keywords, at: name, on: variable?.get('name')?.text }
  );
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: true,
  hasFieldsInScope: true,
  shapes,
  roles: {
    method_invocation(node) {
      const [holder, name] = [node.get('object'), node.get('name') ?? node];
      const callee = memberShape(holder, name, name) ?? { kind: 'name', name: name.text, at: name, isOuter: true };
      return { kind: 'call', callee, args: node.get('arguments')?.children ?? [], at: name };
    },
    object_creation_expression(node) {
      const type = node.get('type');
      const callee = type && { ...typeShape(plainType(type) ?? type), at: type };
      return callee && { kind: 'call', callee, args: node.get('arguments')?.children ?? [], at: node };
    },
    annotation: annotationRole,
    marker_annotation: annotationRole,
    method_declaration: functionRole,
    constructor_declaration: functionRole,
    lambda_expression: functionRole,
    class_declaration: asClass,
    interface_declaration: asClass,
    enum_declaration: asClass,
    record_declaration: asClass,
    block: asBlock,
    if_statement: asBlock,
    return_statement: asReturn,
    variable_declarator: (node) => ({
      kind: 'bind',
      bindings: [{ name: node.get('name')?.text ?? '_', value: node.get('value') }],
    }),
    enhanced_for_statement: (node) => ({
      kind: 'bind',
      bindings: [{ name: node.get('name')?.text ?? '_', value: node.get('value'), path: [undefined] }],
    }),
    assignment_expression(node) {
      const [left, value, adds] = [node.get('left'), node.get('right'), node.ofType('+=') !== undefined];
      if (left?.type === 'identifier')
        return { kind: 'bind', bindings: [{ name: left.text, value, adds, isAssignment: true }] };
      const name = left?.type === 'field_access' ? left.get('field')?.text : undefined;
      return name ? { kind: 'bind', bindings: [{ name, holder: left?.get('object'), value, adds }] } : undefined;
    },
  },
};
