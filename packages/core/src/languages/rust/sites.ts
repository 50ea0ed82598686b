// Rust's syntax, as `sites/` asks about it.

import type { Role, Shape, WrittenParameter } from '../sites/syntax.js';
import { Node } from '../tree-sitter/node.js';
import {
  asBlock,
  asReturn,
  calleeShape,
  callShape,
  exprOf,
  formatShape,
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
import { splitArguments } from './formats.js';

const stringShape = (node: Node): Shape<Node> => ({ kind: 'text', value: textOf(node) ?? '' });
const innerShape = ({ children }: Node): Shape<Node> | undefined => sameAs(children.at(-1));
const pathShape = (node: Node): Shape<Node> => ({
  kind: 'name',
  name: (node.get('name') ?? node).text,
  at: node,
  isOuter: true,
});

/** The expression that a block ends in, without a semicolon. */
function tailOf(body: Node | undefined): Node | undefined {
  const last = body?.type === 'block' ? body.children.at(-1) : body;
  return last && !/_(statement|declaration|item)$/.test(last.type) ? last : undefined;
}

function macroShape(node: Node): Shape<Node> | undefined {
  const args = node.ofType('token_tree')?.ofType('array_expression')?.children ?? [];
  const name = node.get('macro')?.text;
  if (name === 'vec') return { kind: 'list', parts: args };
  if (name === 'concat') return { kind: 'join', parts: args };
  const format = name === 'format' && args[0] ? textOf(args[0]) : undefined;
  // A captured name, as in `{id}`, takes no argument and stays unknown.
  return format === undefined ? undefined : formatShape(format, /\{[^{}]*\}/, /\{\w/.test(format) ? [] : args.slice(1));
}

const shapes: SiteSyntax['shapes'] = {
  string_literal: stringShape,
  raw_string_literal: stringShape,
  integer_literal: literalShape,
  boolean_literal: literalShape,
  binary_expression: sumShape,
  array_expression: listShape,
  tuple_expression: listShape,
  reference_expression: innerShape,
  parenthesized_expression: innerShape,
  await_expression: innerShape,
  try_expression: innerShape,
  generic_function: (node) => sameAs(node.get('function')),
  block: (node) => sameAs(tailOf(node)),
  if_expression: (node) => ({ kind: 'either', parts: [node.get('consequence'), node.get('alternative')?.children[0]] }),
  macro_invocation: macroShape,
  identifier: nameShape,
  self: () => ({ kind: 'this' }),
  scoped_identifier: pathShape,
  field_expression: (node) => memberShape(node.get('value'), node.get('field'), node),
  struct_expression: (node) => ({
    kind: 'object',
    entries: (node.get('body')?.children ?? []).flatMap(({ children: [key, value = key] }): [string, Node][] =>
      key && value ? [[key.text, value]] : [],
    ),
  }),
  call_expression: callShape,
  closure_expression: functionShape,
  function_item: functionShape,
};

function functionRole(node: Node): Role<Node> {
  const all = node.get('parameters')?.children ?? [];
  const written = all.filter(({ type }) => type !== 'self_parameter');
  const parameters = written.map((parameter, position): WrittenParameter<Node> => {
    const name = (parameter.get('pattern') ?? parameter).text.replace(/^mut /, '');
    return { name, position, type: () => exprOf(parameter.get('type')) };
  });
  const self = written.length < all.length ? 'self' : undefined;
  return {
    kind: 'function',
    parameters,
    self,
    result: tailOf(node.get('body')),
    isArgument: node.type === 'closure_expression',
  };
}

/** The grammar leaves an attribute's arguments as bare tokens. A run of them that is no single value is unknown. */
function valueOfTokens([first, second]: readonly Node[]): Node | undefined {
  return first && second ? new Node('tokens', '', true, first.source, first.start, first.end, first.parent) : first;
}

function attributeRole(node: Node): Role<Node> | undefined {
  const [path] = node.children;
  const list = node.get('arguments');
  const runs = list ? splitArguments(list) : node.all('value').map((value) => [value]);
  const isPair = (tokens: readonly Node[]): boolean => tokens[1]?.type === '=';
  const keywords = runs.filter(isPair).flatMap((tokens): [string, Node][] => {
    const value = valueOfTokens(tokens.slice(2));
    return value ? [[tokens[0]?.text ?? '', value]] : [];
  });
  const args = runs.filter((tokens) => !isPair(tokens)).flatMap((tokens) => valueOfTokens(tokens) ?? []);
  return path && { kind: 'decorator', callee: pathShape(path), args, keywords, at: path };
}

function bindingRole(name: Node | undefined, value: Node | undefined, isAssignment = false): Role<Node> | undefined {
  return name?.type === 'identifier'
    ? { kind: 'bind', bindings: [{ name: name.text, value, isAssignment }] }
    : undefined;
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: true,
  shapes,
  roles: {
    call_expression(node) {
      const written = node.get('function');
      const callee = written?.type === 'generic_function' ? written.get('function') : written;
      const args = node.get('arguments')?.children ?? [];
      return callee && { kind: 'call', callee: calleeShape({ shapes }, callee), args, at: callee.get('field') ?? node };
    },
    attribute: attributeRole,
    function_item: functionRole,
    closure_expression: functionRole,
    block: asBlock,
    return_expression: asReturn,
    let_declaration: (node) => bindingRole(node.get('pattern'), node.get('value')),
    const_item: (node) => bindingRole(node.get('name'), node.get('value')),
    static_item: (node) => bindingRole(node.get('name'), node.get('value')),
    assignment_expression: (node) => bindingRole(node.get('left'), node.get('right'), true),
  },
};
