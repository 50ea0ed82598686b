// Which of Java's nodes are calls, annotations and assignments.

import type { Node } from '../tree-sitter/node.js';
import type { SiteSyntax, WrittenCall } from '../tree-sitter/sites.js';
import { textOf } from './code.js';

function writtenCall(node: Node, named: Node | undefined, receiver?: Node): WrittenCall | undefined {
  const args = node.get('arguments')?.children ?? [];
  const isQualified = named?.type === 'scoped_identifier';
  const name = isQualified ? named.get('name') : named;
  return name && { name, receiver: isQualified ? named.get('scope') : receiver, args };
}

export const SITE_SYNTAX: SiteSyntax = {
  callAt(node) {
    if (node.type === 'method_invocation') return writtenCall(node, node.get('name'), node.get('object'));
    const type = node.type === 'object_creation_expression' ? node.get('type') : undefined;
    return writtenCall(node, type?.type === 'generic_type' ? type.children[0] : type);
  },
  decoratorAt: (node) => (/^(marker_)?annotation$/.test(node.type) ? writtenCall(node, node.get('name')) : undefined),
  assignmentAt: (node) => (node.type === 'variable_declarator' ? [node.get('name'), node.get('value')] : undefined),
  pairAt: (node) => (node.type === 'element_value_pair' ? [node.get('key'), node.get('value')] : undefined),
  itemsAt: ({ type, children }) => (type.endsWith('array_initializer') ? children : undefined),
  functions: /^lambda_expression$/,
  inner: (node) => (node.type === 'class_literal' ? node.children[0] : undefined),
  textOf,
};
