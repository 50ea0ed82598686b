// Which of Rust's nodes are calls, attributes and assignments.

import { Node } from '../tree-sitter/node.js';
import type { SiteSyntax, WrittenCall } from '../tree-sitter/sites.js';
import { textOf } from './code.js';
import { splitArguments } from './formats.js';

function writtenCall(path: Node | undefined, args: readonly Node[]): WrittenCall | undefined {
  const callee = path?.type === 'generic_function' ? path.get('function') : path;
  const receiver = callee?.get('value') ?? callee?.get('path');
  return callee && { name: callee.get('field') ?? callee.get('name') ?? callee, receiver, args };
}

/** The grammar leaves an attribute's arguments as bare tokens, so each run of them is made a node. */
function groupTokens(tokens: readonly Node[]): Node {
  const [first, second] = tokens as [Node, ...Node[]];
  if (!second) return first;
  const isPair = second.type === '=' && tokens.length > 2;
  const end = tokens.at(-1)?.end ?? first.end;
  const group = new Node(isPair ? 'token_pair' : 'tokens', '', true, first.source, first.start, end, first.parent);
  group.children = isPair ? [first, groupTokens(tokens.slice(2))] : [];
  return group;
}

export const SITE_SYNTAX: SiteSyntax = {
  callAt: (node) =>
    node.type === 'call_expression'
      ? writtenCall(node.get('function'), node.get('arguments')?.children ?? [])
      : undefined,
  decoratorAt(node) {
    if (node.type !== 'attribute') return undefined;
    const list = node.get('arguments');
    return writtenCall(node.children[0], list ? splitArguments(list).map(groupTokens) : node.all('value'));
  },
  assignmentAt: (node) => (/^(const|static)_item$/.test(node.type) ? [node.get('name'), node.get('value')] : undefined),
  pairAt: ({ type, children: [key, value] }) =>
    /^(token_pair|field_initializer)$/.test(type) ? [key, value] : undefined,
  itemsAt(node) {
    if (node.type === 'struct_expression') return node.get('body')?.children;
    return /^(array|tuple)_expression$/.test(node.type) ? node.children : undefined;
  },
  functions: /^(closure_expression|async_block)$/,
  inner: (node) => (node.type === 'reference_expression' ? node.get('value') : undefined),
  textOf,
};
