// C#'s syntax, as `sites/` asks about it.

import type { Expr } from '../../model/expr.js';
import { OVERLOAD_KEY, RECEIVER_POSITION, typeArgumentKey } from '../../model/sites.js';
import type { Role, Shape, WrittenCall, WrittenParameter } from '../sites/syntax.js';
import { Node, sourceOf } from '../tree-sitter/node.js';
import {
  asBlock,
  asClass,
  asReturn,
  callShape,
  exprOf,
  functionShape,
  listShape,
  literalShape,
  nameShape,
  type SiteSyntax,
  sameAs,
  sumShape,
} from '../tree-sitter/sites.js';
import {
  accessOf,
  argumentsOf,
  attributeName,
  declaratorsOf,
  initializerOf,
  isFunctionLiteral,
  parametersOf,
  piecesOf,
  simpleName,
  typeArgumentsOf,
} from './syntax.js';

/** Stands for the `this` that a member's bare name leaves out. */
const THIS = new Node('this', '', false, sourceOf('this', 1), 0, 4, undefined);

const outerName = (node: Node, name = simpleName(node)): Shape<Node> => ({
  kind: 'name',
  name,
  at: node,
  isOuter: true,
});

/** Whether a bare name is surely a member of the class around it. A variable that only holds one has another name. */
function isOwnMember({ refersTo, text }: Node): boolean {
  return refersTo?.[0] === 'symbol' && refersTo[1].endsWith(`.${text}`);
}

function textShape(node: Node): Shape<Node> {
  const parts = piecesOf(node) ?? [];
  const [only] = parts;
  return parts.length === 1 && typeof only === 'string' ? { kind: 'text', value: only } : { kind: 'join', parts };
}

function accessShape(node: Node, at = node): Shape<Node> | undefined {
  const access = accessOf(node);
  return access && { kind: 'member', holder: access.holder, name: simpleName(access.name), at };
}

const firstPart = ({ children }: Node): Shape<Node> | undefined => sameAs(children[0]);
const lastPart = ({ children }: Node): Shape<Node> | undefined => sameAs(children.at(-1));

function anonymousShape({ children, parts }: Node): Shape<Node> {
  const entries = children.flatMap((node, at): [string, Node][] => {
    if (parts[parts.indexOf(node) + 1]?.type === '=') return [];
    return [[simpleName(parts[parts.indexOf(node) - 1]?.type === '=' ? children[at - 1] : node), node]];
  });
  return { kind: 'object', entries };
}

/** A lambda's condition gives its operands, since a query names its columns there. */
function conditionShape(node: Node): Shape<Node> | undefined {
  let outer = node;
  while (outer.parent && /^(binary|parenthesized|prefix_unary|conditional)_expression$/.test(outer.parent.type))
    outer = outer.parent;
  return outer.parent?.type === 'lambda_expression' ? listShape(node) : undefined;
}

const shapes: SiteSyntax['shapes'] = {
  string_literal: textShape,
  verbatim_string_literal: textShape,
  raw_string_literal: textShape,
  interpolated_string_expression: textShape,
  integer_literal: literalShape,
  boolean_literal: literalShape,
  null_literal: () => ({ kind: 'absent' }),
  binary_expression: (node) =>
    node.ofType('??') ? { kind: 'first', parts: node.children } : (sumShape(node) ?? conditionShape(node)),
  prefix_unary_expression: conditionShape,
  is_pattern_expression: conditionShape,
  conditional_expression: ({ children }) => ({ kind: 'either', parts: children.slice(1) }),
  initializer_expression: listShape,
  element_binding_expression: listShape,
  parameter_list: ({ parent }) => parent && { kind: 'text', value: String(parametersOf(parent).length) },
  array_creation_expression: lastPart,
  implicit_array_creation_expression: lastPart,
  anonymous_object_creation_expression: anonymousShape,
  argument: lastPart,
  cast_expression: lastPart,
  parenthesized_expression: firstPart,
  await_expression: firstPart,
  postfix_unary_expression: firstPart,
  arrow_expression_clause: firstPart,
  nullable_type: firstPart,
  typeof_expression: firstPart,
  identifier: (node) =>
    isOwnMember(node) && node.field !== 'type' && node.parent?.type !== 'type_argument_list'
      ? { kind: 'member', holder: THIS, name: node.text, at: node }
      : nameShape(node),
  generic_name: (node) => outerName(node),
  qualified_name: (node) => outerName(node),
  predefined_type: (node) => outerName(node),
  this: () => ({ kind: 'this' }),
  member_access_expression: (node) => accessShape(node),
  conditional_access_expression: (node) => accessShape(node),
  invocation_expression: (node) =>
    node.get('function')?.text === 'nameof'
      ? { kind: 'text', value: simpleName(argumentsOf(node)[0]?.value) }
      : callShape(),
  object_creation_expression: callShape,
  implicit_object_creation_expression: callShape,
  constructor_initializer: callShape,
  lambda_expression: functionShape,
  anonymous_method_expression: functionShape,
  method_declaration: functionShape,
  constructor_declaration: functionShape,
  local_function_statement: functionShape,
};

/** Type arguments, and the members that an initializer sets, are among its keywords. */
function writtenCall(node: Node, callee: Shape<Node>, at: Node): WrittenCall<Node> {
  const all = argumentsOf(node);
  const settings = (node.ofType('initializer_expression')?.children ?? []).filter(
    ({ type }) => type === 'assignment_expression',
  );
  const keywords = [
    ...all.map(({ keyword, value }) => [keyword, value]),
    ...settings.map((setting) => [setting.get('left')?.text, setting.get('right')]),
    ...typeArgumentsOf(at).map((type, position) => [typeArgumentKey(position), type]),
  ].filter((entry): entry is [string, Node] => entry.every(Boolean));
  return { callee, args: all.flatMap(({ keyword, value }) => (keyword ? [] : value)), keywords, at };
}

/** A constructor gives its call of another, so that what it passes on can be followed. */
function functionRole(node: Node): Role<Node> {
  const written = parametersOf(node);
  const parameters = written.map(
    ({ name, type, fallback, isReceiver }, at): WrittenParameter<Node> => ({
      name,
      position: isReceiver ? RECEIVER_POSITION : written[0]?.isReceiver ? at - 1 : at,
      fallback,
      type: (): Expr => exprOf(type),
    }),
  );
  const body = node.get('body');
  return {
    kind: 'function',
    parameters,
    name: node.type === 'local_function_statement' ? simpleName(node) : undefined,
    result: node.ofType('constructor_initializer') ?? (body?.type === 'block' ? undefined : body),
    isArgument: isFunctionLiteral(node.type),
  };
}

function attributeRole(node: Node): Role<Node> | undefined {
  const [name, owner] = [node.get('name'), node.parent?.parent];
  if (!name || !owner) return undefined;
  const variable =
    owner.type === 'parameter' ? owner : owner.type.endsWith('field_declaration') ? declaratorsOf(owner)[0] : undefined;
  const { keywords = [], ...call } = writtenCall(node, outerName(name, attributeName(node)), name);
  const parameters = owner.type === 'method_declaration' ? owner.get('parameters') : undefined;
  const all = parameters ? [...keywords, [OVERLOAD_KEY, parameters] as [string, Node]] : keywords;
  return { kind: 'decorator', ...call, keywords: all, on: variable?.get('name')?.text };
}

function memberRole(node: Node, value: Node | undefined): Role<Node> | undefined {
  return value && { kind: 'bind', bindings: [{ name: simpleName(node), holder: THIS, value }] };
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: true,
  shapes,
  roles: {
    invocation_expression(node) {
      const written = node.get('function');
      const at = accessOf(written)?.name ?? written;
      if (!written || !at || written.text === 'nameof') return undefined;
      const callee =
        accessShape(written, at) ??
        (at.type === 'identifier' ? nameShape(at) : outerName(at, at.type === 'generic_name' ? simpleName(at) : ''));
      return { kind: 'call', ...writtenCall(node, callee, at) };
    },
    object_creation_expression(node) {
      const type = node.get('type');
      return type && { kind: 'call', ...writtenCall(node, outerName(type), type) };
    },
    implicit_object_creation_expression(node) {
      const type = node.parent?.type === 'variable_declarator' ? node.parent.parent?.get('type') : undefined;
      return { kind: 'call', ...writtenCall(node, outerName(node, simpleName(type) || 'new'), node) };
    },
    constructor_initializer: (node) => ({
      kind: 'call',
      ...writtenCall(node, outerName(node, node.ofType('base') ? 'base' : 'this'), node),
    }),
    // A loop and a query call their source without saying so.
    member_access_expression(node) {
      const { parent, field } = node;
      const isSource =
        parent?.type === 'foreach_statement'
          ? field === 'right'
          : parent?.children[1] === node && /^(from|join)_clause$/.test(parent.type);
      return isSource
        ? {
            kind: 'call',
            callee: { kind: 'member', holder: node, name: 'GetEnumerator', at: THIS },
            args: [],
            at: node,
          }
        : undefined;
    },
    attribute: attributeRole,
    method_declaration: functionRole,
    constructor_declaration: functionRole,
    local_function_statement: functionRole,
    lambda_expression: functionRole,
    anonymous_method_expression: functionRole,
    // What these return is not what the code around them does.
    accessor_declaration: (node) => (node.get('body') ? functionRole(node) : undefined),
    class_declaration: asClass,
    struct_declaration: asClass,
    record_declaration: asClass,
    interface_declaration: asClass,
    block: asBlock,
    if_statement: asBlock,
    return_statement: asReturn,
    property_declaration: (node) => memberRole(node, node.get('value')),
    variable_declarator(node) {
      const value = initializerOf(node);
      if (node.parent?.parent?.type.endsWith('field_declaration')) return memberRole(node, value);
      return { kind: 'bind', bindings: [{ name: node.get('name')?.text ?? '_', value }] };
    },
    foreach_statement: (node) => ({
      kind: 'bind',
      bindings: [{ name: node.get('left')?.text ?? '_', value: node.get('right'), path: [undefined] }],
    }),
    assignment_expression(node) {
      const [left, value, adds] = [node.get('left'), node.get('right'), node.ofType('+=') !== undefined];
      if (!left || /^(initializer_expression|attribute_argument)$/.test(node.parent?.type ?? '')) return undefined;
      const access = accessOf(left) ?? (isOwnMember(left) ? { holder: THIS, name: left } : undefined);
      if (access) return { kind: 'bind', bindings: [{ name: access.name.text, holder: access.holder, value, adds }] };
      return left.type === 'identifier'
        ? { kind: 'bind', bindings: [{ name: left.text, value, adds, isAssignment: true }] }
        : undefined;
    },
  },
};
