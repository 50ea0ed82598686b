// Which of Python's nodes are calls, decorators and assignments.

import type { Node } from '../tree-sitter/node.js';
import type { SiteSyntax, WrittenCall } from '../tree-sitter/sites.js';
import { textOf } from './references.js';

/** `node` is a call, or the bare name of a decorator. */
function writtenCall(node: Node): WrittenCall {
  const callee = node.get('function') ?? node;
  const list = node.get('arguments');
  const args = list?.type === 'argument_list' ? list.children : list ? [list] : [];
  return { name: callee.get('attribute') ?? callee, receiver: callee.get('object'), args };
}

export const SITE_SYNTAX: SiteSyntax = {
  callAt: (node) => (node.type === 'call' && node.parent?.type !== 'decorator' ? writtenCall(node) : undefined),
  decoratorAt: ({ type, children: [expression] }) =>
    type === 'decorator' && expression ? writtenCall(expression) : undefined,
  assignmentAt: (node) => (node.type === 'assignment' ? [node.get('left'), node.get('right')] : undefined),
  pairAt: (node) =>
    /^(keyword_argument|pair)$/.test(node.type) ? [node.get('name') ?? node.get('key'), node.get('value')] : undefined,
  itemsAt: ({ type, children }) => (/^(list|tuple|set|dictionary)$/.test(type) ? children : undefined),
  functions: /^lambda$/,
  textOf,
};
