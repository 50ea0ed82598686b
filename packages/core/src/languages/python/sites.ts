// Python's syntax, as `sites/` asks about it.

import type { Role, Shape, WrittenBinding, WrittenCall, WrittenParameter } from '../sites/syntax.js';
import type { Node } from '../tree-sitter/node.js';
import {
  asBlock,
  asClass,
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
import { unescaped } from '../tree-sitter/strings.js';
import { plainString } from './syntax.js';

function stringShape(node: Node): Shape<Node> {
  const isRaw = /^\w*r/i.test(node.children[0]?.text ?? '');
  const parts = node.children.flatMap((part): (Node | string | undefined)[] => {
    if (part.type === 'string_content') return [isRaw ? part.text : unescaped(part.text)];
    return part.type === 'interpolation' ? [part.children[0]] : [];
  });
  const isFormat = /^\w*f/i.test(node.children[0]?.text ?? '');
  const plain = parts.map((part) => (typeof part === 'string' && isFormat ? part.replace(/([{}])\1/g, '$1') : part));
  return plain.every((part) => typeof part === 'string')
    ? { kind: 'text', value: plain.join('') }
    : { kind: 'join', parts: plain };
}

function pairsOf(nodes: readonly Node[]): [string, Node][] {
  return nodes.flatMap((node): [string, Node][] => {
    const value = node.get('value') ?? node.children[0];
    const key =
      node.type === 'dictionary_splat'
        ? '...'
        : node.type === 'keyword_argument'
          ? node.get('name')?.text
          : plainString(node.get('key'));
    return key !== undefined && value ? [[key, value]] : [];
  });
}

function operatorShape(node: Node): Shape<Node> | undefined {
  const [left, right] = node.children;
  // Dividing by a string can only add to a path.
  if (node.parts[1]?.type === '/' && left && right?.type === 'string')
    return formatShape('{}/{}', /\{\}/, [left, right]);
  const format = node.parts[1]?.type === '%' ? plainString(left) : undefined;
  if (format === undefined || !right) return sumShape(node);
  return formatShape(format, /%(?:\(\w+\))?[sdr]/, right.type === 'tuple' ? right.children : [right]);
}

const shapes: SiteSyntax['shapes'] = {
  string: stringShape,
  concatenated_string: ({ children }) => ({ kind: 'join', parts: children }),
  integer: literalShape,
  true: literalShape,
  false: literalShape,
  none: () => ({ kind: 'absent' }),
  list: listShape,
  tuple: listShape,
  set: listShape,
  expression_list: listShape,
  list_splat: ({ children: [of] }) => of && { kind: 'spread', of },
  dictionary: ({ children }) => ({ kind: 'object', entries: pairsOf(children) }),
  binary_operator: operatorShape,
  boolean_operator: ({ children, parts }) =>
    parts[1]?.type === 'or' ? { kind: 'first', parts: children } : sameAs(children[1]),
  conditional_expression: ({ children }) => ({ kind: 'either', parts: [children[0], children[2]] }),
  parenthesized_expression: ({ children }) => sameAs(children[0]),
  await: ({ children }) => sameAs(children[0]),
  assignment: (node) => sameAs(node.get('right')),
  identifier: nameShape,
  attribute: (node) => memberShape(node.get('object'), node.get('attribute'), node),
  subscript(node) {
    const [of, name] = [node.get('value'), plainString(node.get('subscript'))];
    return of && (name === undefined ? { kind: 'element', of } : { kind: 'member', holder: of, name, at: node });
  },
  call: callShape,
  lambda: functionShape,
  function_definition: functionShape,
};

/** `node` is a call, or the bare name of a decorator. */
function writtenCall(node: Node): WrittenCall<Node> {
  const callee = node.get('function') ?? node;
  const list = node.get('arguments');
  const all = list?.type === 'argument_list' ? list.children : list ? [list] : [];
  const isKeyword = ({ type }: Node): boolean => type === 'keyword_argument' || type === 'dictionary_splat';
  const args = all.filter((one) => !isKeyword(one));
  return {
    callee: calleeShape({ shapes }, callee),
    args,
    keywords: pairsOf(all.filter(isKeyword)),
    at: callee.get('attribute') ?? callee,
  };
}

function functionRole(node: Node): Role<Node> {
  const written = (node.get('parameters')?.children ?? []).filter(({ type }) => !type.endsWith('_separator'));
  const nameOf = (parameter: Node): string => (parameter.get('name') ?? parameter.children[0] ?? parameter).text;
  const self = written[0] && /^(self|cls)$/.test(nameOf(written[0])) ? nameOf(written[0]) : undefined;
  const parameters = written.slice(self ? 1 : 0).map((parameter, position): WrittenParameter<Node> => {
    // `**options` takes the keywords, and goes by a position that no argument has.
    const takesKeywords = parameter.text.startsWith('**');
    const type = (): ReturnType<typeof exprOf> => exprOf(parameter.get('type'));
    return {
      name: nameOf(parameter).replace(/^\*+/, ''),
      position: takesKeywords ? -1 : position,
      fallback: parameter.get('value'),
      type,
    };
  });
  const isLambda = node.type === 'lambda';
  return {
    kind: 'function',
    parameters,
    self,
    name: node.get('name')?.text,
    result: isLambda ? node.get('body') : undefined,
    isArgument: isLambda,
  };
}

function targetsOf(
  target: Node | undefined,
  value: Node | undefined,
  path: (string | undefined)[] = [],
): WrittenBinding<Node>[] {
  if (target?.type === 'identifier') return [{ name: target.text, value, path }];
  if (target?.type === 'attribute')
    return [{ name: target.get('attribute')?.text ?? '', holder: target.get('object'), value, path }];
  const isPattern = /^(pattern_list|(tuple|list)_pattern|as_pattern_target)$/.test(target?.type ?? '');
  const further = target?.type === 'as_pattern_target' ? path : [...path, undefined];
  return isPattern ? (target?.children ?? []).flatMap((part) => targetsOf(part, value, further)) : [];
}

const binds = (bindings: WrittenBinding<Node>[]): Role<Node> => ({ kind: 'bind', bindings });
const loopRole = (node: Node): Role<Node> => binds(targetsOf(node.get('left'), node.get('right'), [undefined]));

function assignmentRole(node: Node): Role<Node> | undefined {
  const value = node.get('right');
  // In a model, `slug: str = ""` only holds the place of what each object is given.
  const isPlaceholder =
    node.parent?.parent?.parent?.type === 'class_definition' && node.get('type') && plainString(value) === '';
  return value && binds(targetsOf(node.get('left'), isPlaceholder ? undefined : value));
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: false,
  shapes,
  roles: {
    call: (node) => (node.parent?.type === 'decorator' ? undefined : { kind: 'call', ...writtenCall(node) }),
    decorator: ({ children: [expression] }) => expression && { kind: 'decorator', ...writtenCall(expression) },
    function_definition: functionRole,
    lambda: functionRole,
    class_definition: asClass,
    block: asBlock,
    return_statement: asReturn,
    yield: asReturn,
    assignment: assignmentRole,
    augmented_assignment: (node) =>
      binds(targetsOf(node.get('left'), node.get('right')).map((one) => ({ ...one, adds: true }))),
    for_statement: loopRole,
    for_in_clause: loopRole,
    as_pattern: (node) => binds(targetsOf(node.get('alias'), node.children[0])),
  },
};
