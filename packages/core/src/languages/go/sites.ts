// Which of Go's nodes are calls and assignments. It has no decorators.

import type { Node } from '../tree-sitter/node.js';
import type { SiteSyntax, WrittenCall } from '../tree-sitter/sites.js';
import { textOf } from './code.js';

/** Each key and value of a literal is wrapped in a node of its own. */
const unwrapped = (node: Node): Node => (node.type === 'literal_element' ? (node.children[0] ?? node) : node);

/** The literal of a named type counts as a call of that type, since `cobra.Command{Run: run}` is how Go constructs. */
function callAt(node: Node): WrittenCall | undefined {
  const type = node.type === 'composite_literal' ? node.get('type') : undefined;
  if (type?.type === 'qualified_type' || type?.type === 'type_identifier') {
    const args = (node.get('body')?.children ?? []).map(unwrapped);
    return { name: type.get('name') ?? type, receiver: type.get('package'), args };
  }
  const callee = node.type === 'call_expression' ? node.get('function') : undefined;
  const args = node.get('arguments')?.children ?? [];
  return callee && { name: callee.get('field') ?? callee, receiver: callee.get('operand'), args };
}

export const SITE_SYNTAX: SiteSyntax = {
  callAt,
  assignmentAt: (node) =>
    /^(const|var)_spec$/.test(node.type) ? [node.get('name'), node.get('value')?.children[0]] : undefined,
  pairAt({ type, children }) {
    const [key, value] = children.map(unwrapped);
    return type === 'keyed_element' ? [key, value] : undefined;
  },
  itemsAt(node) {
    const body = node.type === 'composite_literal' && !callAt(node) ? node.get('body') : node;
    return body?.type === 'literal_value' ? body.children.map(unwrapped) : undefined;
  },
  functions: /^func_literal$/,
  inner: (node) => (node.type === 'unary_expression' && node.ofType('&') ? node.get('operand') : undefined),
  textOf,
};
