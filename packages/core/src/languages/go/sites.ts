// Go's syntax, as `sites/` asks about it.

import type { Role, Shape, WrittenBinding, WrittenParameter } from '../sites/syntax.js';
import type { Node } from '../tree-sitter/node.js';
import {
  asBlock,
  calleeShape,
  callShape,
  exprOf,
  functionShape,
  literalShape,
  memberShape,
  nameShape,
  type SiteSyntax,
  sameAs,
  sumShape,
} from '../tree-sitter/sites.js';
import { textOf } from './code.js';
import { DECLARED_TYPE } from './declared-type.js';

const stringShape = (node: Node): Shape<Node> => ({ kind: 'text', value: textOf(node) ?? '' });

/** `GET` for `http.MethodGet`. */
export const methodOf = ({ text }: Node): string | undefined =>
  /^http\.Method([A-Z][a-z]+)$/.exec(text)?.[1]?.toUpperCase();

function selectorShape(node: Node): Shape<Node> | undefined {
  const value = methodOf(node);
  return value ? { kind: 'text', value } : memberShape(node.get('operand'), node.get('field'), node);
}

function pairsOf(elements: readonly Node[]): [string, Node][] {
  return elements.flatMap(({ type, children: [key, value] }): [string, Node][] =>
    type === 'keyed_element' && key && value ? [[textOf(key.children[0] ?? key) ?? key.text, value]] : [],
  );
}

/** The name in `T`, `*p.T` or `[]*T`, unless it is a predeclared one. */
function namedType(type: Node | undefined): Node | undefined {
  if (type && /^(pointer_type|slice_type|array_type|type_elem)$/.test(type.type))
    return namedType(type.children.at(-1));
  const isNamed = type && /^(qualified_type|type_identifier)$/.test(type.type);
  return isNamed && !/^(string|bool|byte|rune|any|error|(u?int|float)\d*)$/.test(type.text) ? type : undefined;
}

/** A value of which only the type is known is some element of that type. */
function typedShape(type: Node | undefined): Shape<Node> | undefined {
  const of = namedType(type);
  return of && { kind: 'element', of };
}

const typeEntry = (type: Node | undefined): [string, Node][] => {
  const name = namedType(type);
  return name ? [[DECLARED_TYPE, name]] : [];
};

function literalBody({ children, parent }: Node): Shape<Node> {
  if (!children.some(({ type }) => type === 'keyed_element')) return { kind: 'list', parts: children };
  // The items of `[]T{{…}}` leave their type to the slice.
  const outer = parent?.type === 'literal_element' ? parent.parent?.parent?.get('type') : undefined;
  return { kind: 'object', entries: [...pairsOf(children), ...typeEntry(outer)] };
}

/** The literal of a named type counts as a call of that type, since `cobra.Command{Run: run}` is how Go constructs. */
const isConstruction = (node: Node): boolean => /^(qualified_type|type_identifier)$/.test(node.get('type')?.type ?? '');

function compositeShape(node: Node): Shape<Node> | undefined {
  if (isConstruction(node)) return callShape();
  const body = node.get('body');
  return (body?.children.length === 0 ? typedShape(node.get('type')) : undefined) ?? sameAs(body);
}

const shapes: SiteSyntax['shapes'] = {
  interpreted_string_literal: stringShape,
  raw_string_literal: stringShape,
  int_literal: literalShape,
  true: literalShape,
  false: literalShape,
  nil: () => ({ kind: 'absent' }),
  binary_expression: sumShape,
  composite_literal: compositeShape,
  slice_type: typedShape,
  var_spec: (node) => typedShape(node.get('type')),
  parameter_declaration: (node) => typedShape(node.get('type')),
  type_assertion_expression: (node) => typedShape(node.get('type')),
  literal_value: literalBody,
  literal_element: ({ children }) => sameAs(children[0]),
  unary_expression: (node) => sameAs(node.get('operand')),
  parenthesized_expression: ({ children }) => sameAs(children[0]),
  variadic_argument: ({ children }) => sameAs(children[0]),
  index_expression: ({ children: [of] }) => of && { kind: 'element', of },
  identifier: nameShape,
  type_identifier: nameShape,
  qualified_type: (node) => ({ kind: 'name', name: node.get('name')?.text ?? '', at: node, isOuter: true }),
  selector_expression: selectorShape,
  call_expression: callShape,
  type_conversion_expression: callShape,
  func_literal: functionShape,
  function_declaration: functionShape,
  method_declaration: functionShape,
};

function functionRole(node: Node): Role<Node> {
  const named = (node.get('parameters')?.children ?? []).flatMap((group) => {
    const type = group.get('type');
    const names = group.all('name').map(({ text }) => text);
    return (names.length > 0 ? names : ['_']).map((name) => ({ name, type: () => exprOf(namedType(type) ?? type) }));
  });
  const parameters = named.map((parameter, position): WrittenParameter<Node> => ({ ...parameter, position }));
  const self =
    node.type === 'method_declaration' ? (node.get('receiver')?.children[0]?.get('name')?.text ?? '_') : undefined;
  return { kind: 'function', parameters, self, isArgument: node.parent?.type === 'argument_list' };
}

/** Of a call's several results the first is taken to be the value, and the rest to be errors. */
function binds(
  targets: readonly Node[],
  values: Node | undefined,
  more: Partial<WrittenBinding<Node>> = {},
): Role<Node> {
  const bindings = targets.flatMap((target, at): WrittenBinding<Node>[] => {
    const value = values?.children[at];
    if (target.type === 'identifier') return [{ name: target.text, value, ...more }];
    const name = target.type === 'selector_expression' ? target.get('field')?.text : undefined;
    return name ? [{ name, holder: target.get('operand'), value }] : [];
  });
  return { kind: 'bind', bindings };
}

/** Names that are declared without a value: local variables, and named results. */
const typedRole = (node: Node): Role<Node> => ({
  kind: 'bind',
  bindings: node.all('name').map(({ text }) => ({ name: text, value: node })),
});

function specRole(node: Node): Role<Node> {
  const declaration = node.parent?.type === 'var_spec_list' ? node.parent.parent : node.parent;
  const isLocal = declaration?.parent?.type !== 'source_file';
  return isLocal && !node.get('value') ? typedRole(node) : binds(node.all('name'), node.get('value'));
}

/** `F[T](x)` looks like a conversion to the grammar. */
function genericCallRole(node: Node): Role<Node> | undefined {
  const [name, types] = node.get('type')?.type === 'generic_type' ? (node.get('type')?.children ?? []) : [];
  const keywords = typeEntry(types?.children[0]);
  return name && { kind: 'call', callee: calleeShape({ shapes }, name), args: node.all('operand'), keywords, at: node };
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: true,
  shapes,
  roles: {
    call_expression(node) {
      const callee = node.get('function');
      const args = node.get('arguments')?.children ?? [];
      return callee && { kind: 'call', callee: calleeShape({ shapes }, callee), args, at: callee.get('field') ?? node };
    },
    composite_literal(node) {
      const [type, elements] = [node.get('type'), node.get('body')?.children ?? []];
      if (!type || !isConstruction(node)) return undefined;
      const args = elements.filter((element) => element.type !== 'keyed_element');
      return { kind: 'call', callee: calleeShape({ shapes }, type), args, keywords: pairsOf(elements), at: node };
    },
    function_declaration: functionRole,
    method_declaration: functionRole,
    func_literal: functionRole,
    block: asBlock,
    if_statement: asBlock,
    for_statement: asBlock,
    return_statement: ({ children: [list] }) => list?.children[0] && { kind: 'return', value: list.children[0] },
    type_conversion_expression: genericCallRole,
    parameter_declaration: (node) =>
      node.parent?.field === 'result' && node.parent.parent?.get('body') ? typedRole(node) : undefined,
    var_spec: specRole,
    const_spec: specRole,
    short_var_declaration: (node) => binds(node.get('left')?.children ?? [], node.get('right')),
    assignment_statement: (node) =>
      binds(node.get('left')?.children ?? [], node.get('right'), {
        isAssignment: true,
        adds: node.ofType('+=') !== undefined,
      }),
    range_clause(node) {
      const name = node.get('left')?.children[1]?.text;
      return name ? { kind: 'bind', bindings: [{ name, value: node.get('right'), path: [undefined] }] } : undefined;
    },
  },
};
