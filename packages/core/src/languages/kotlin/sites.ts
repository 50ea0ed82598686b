// Kotlin's syntax, as `sites/` asks about it.
import { TYPE_ARGUMENT } from '../../model/sites.js';
import { accessorsOf, isCapitalised } from '../jvm/names.js';
import type { Role, Shape, WrittenCall, WrittenParameter } from '../sites/syntax.js';
import type { Node } from '../tree-sitter/node.js';
import {
  asBlock,
  asClass,
  callShape,
  exprOf,
  functionShape,
  listShape,
  literalShape,
  memberShape,
  type SiteSyntax,
  sameAs,
  sumShape,
} from '../tree-sitter/sites.js';
import { isAssignedTo } from '../tree-sitter/walk.js';
import {
  argumentsOf,
  calledName,
  calleeOf,
  childrenOf,
  declaresProperty,
  isAnnotation,
  nameOf,
  parametersOf,
  piecesOf,
  plainName,
  typeIn,
  valueIn,
} from './syntax.js';

const MAKES_LIST = /^(arrayOf|listOf|setOf|mutableListOf)$/;
const KEEPS_TEXT = /^(trim(Indent|Margin)?|toString)$/;

const outerName = (name: Node): Shape<Node> => ({ kind: 'name', name: plainName(name), at: name, isOuter: true });
const lastNameIn = (node: Node | undefined): Node | undefined =>
  node?.type === 'identifier' ? node : node?.children.at(-1);

function navigationShape(node: Node): Shape<Node> | undefined {
  const [holder, name] = [node.children[0], node.children.at(-1)];
  if (!holder || !name) return undefined;
  // `User::class` and `User::class.java` stand for the class.
  if (name.text === 'class' || (name.text === 'java' && holder.text.endsWith('::class'))) return sameAs(holder);
  // A constant may be declared in a companion, which only the linker finds.
  const isConstant = isCapitalised(name.text) && isCapitalised(lastNameIn(holder)?.text ?? '');
  return node.ofType('::') || isConstant ? outerName(name) : memberShape(holder, name, name);
}

function shapeOfCall(call: Node): Shape<Node> | undefined {
  const [callee, name] = [calleeOf(call), calledName(call)];
  if (name && name === callee && MAKES_LIST.test(name.text))
    return { kind: 'list', parts: argumentsOf(call).map(({ value }) => value) };
  return name && name !== callee && KEEPS_TEXT.test(name.text) ? sameAs(callee?.children[0]) : callShape();
}

const shapes: SiteSyntax['shapes'] = {
  string_literal(node) {
    const parts = piecesOf(node);
    return parts.length === 1 ? { kind: 'text', value: parts[0] as string } : { kind: 'join', parts };
  },
  number_literal: literalShape,
  identifier(node) {
    if (node.text === 'null') return { kind: 'absent' };
    return /^(true|false)$/.test(node.text) ? literalShape(node) : { kind: 'name', name: plainName(node), at: node };
  },
  binary_expression: (node) => (node.ofType('?:') ? { kind: 'first', parts: node.children } : sumShape(node)),
  if_expression: ({ children }) => ({ kind: 'either', parts: children.slice(1) }),
  block: ({ children }) => sameAs(children.at(-1)),
  collection_literal: listShape,
  value_arguments: (node) => ({
    kind: 'list',
    parts: argumentsOf(node.parent).flatMap(({ keyword, value }) => (keyword ? [] : value)),
  }),
  spread_expression: ({ children: [of] }) => of && { kind: 'spread', of },
  parenthesized_expression: ({ children }) => sameAs(children[0]),
  unary_expression: ({ children }) => sameAs(children[0]),
  as_expression: ({ children }) => sameAs(children[0]),
  user_type: outerName,
  this_expression: () => ({ kind: 'this' }),
  navigation_expression: navigationShape,
  callable_reference: ({ children: [first, ...rest] }) => first && outerName(rest.at(-1) ?? first),
  call_expression: shapeOfCall,
  lambda_literal: functionShape,
  anonymous_function: functionShape,
  function_declaration: functionShape,
  secondary_constructor: functionShape,
};

function writtenCall(call: Node): WrittenCall<Node> | undefined {
  const [callee, name, all] = [calleeOf(call), calledName(call), argumentsOf(call)];
  if (!callee) return undefined;
  const holder = name === callee || (name && isCapitalised(name.text)) ? undefined : callee.children[0];
  return {
    callee: name ? (memberShape(holder, name, name) ?? outerName(name)) : { kind: 'same', as: callee },
    args: all.flatMap(({ keyword, value }) => (keyword ? [] : value)),
    keywords: all.flatMap(({ keyword, value }): [string, Node][] => (keyword ? [[plainName(keyword), value]] : [])),
    at: name ?? call,
  };
}

function callRole(call: Node): Role<Node> | undefined {
  const written = isAnnotation(call.parent?.type ?? '') ? undefined : writtenCall(call);
  if (!written) return undefined;
  const type = call.ofType('annotated_lambda') && typeIn(childrenOf(call, 'type_arguments')[0]?.children[0]);
  return {
    kind: 'call',
    ...written,
    keywords: type ? [[TYPE_ARGUMENT, type], ...(written.keywords ?? [])] : written.keywords,
  };
}

function annotationRole({ children: [content], parent }: Node): Role<Node> | undefined {
  const written = content && writtenCall(content);
  if (!written) return undefined;
  const isOnVariable =
    parent && (parent.type.endsWith('parameter') || (declaresProperty(parent) && parent.parent?.parent));
  // Several values without a name are the items of `value`.
  const list = written.args.length > 1 ? content.ofType('value_arguments') : undefined;
  return {
    kind: 'decorator',
    ...written,
    args: list ? [list] : written.args,
    on: isOnVariable ? nameOf(parent) : undefined,
  };
}

/** To a framework, `user.name = value` is the call of a setter, as it is on the JVM. */
function setterRole(node: Node): Role<Node> | undefined {
  const [holder, name] = node.children;
  if (!holder || !name || !isAssignedTo(node)) return undefined;
  const callee: Shape<Node> = { kind: 'member', holder, name: accessorsOf(plainName(name))[1], at: name };
  return { kind: 'call', callee, args: node.parent?.all('right') ?? [], at: name };
}

const namedType = (node: Node): Node | undefined =>
  typeIn(node)?.type === 'nullable_type' ? namedType(typeIn(node) as Node) : typeIn(node);

function functionRole(node: Node): Role<Node> {
  const parameters = parametersOf(node).map(
    ({ node: parameter, name, fallback }, position): WrittenParameter<Node> => ({
      name,
      position,
      fallback,
      type: () => exprOf(namedType(parameter)),
    }),
  );
  const isLocal = node.type === 'function_declaration' && node.parent?.type !== 'class_body';
  return {
    kind: 'function',
    parameters,
    name: isLocal ? nameOf(node) : undefined,
    result: valueIn(node.ofType('function_body')),
  };
}

function lambdaRole(node: Node): Role<Node> {
  const list = node.ofType('lambda_parameters');
  const parameters = (list?.children.map(nameOf) ?? ['it']).map((name, position) => ({ name, position }));
  const last = node.children.at(-1);
  return { kind: 'function', parameters, result: last === list ? undefined : last, isArgument: true };
}

export const SITE_SYNTAX: SiteSyntax = {
  hasBlockScope: true,
  hasFieldsInScope: true,
  hasImplicitReceivers: true,
  shapes,
  roles: {
    call_expression: callRole,
    navigation_expression: setterRole,
    annotation: annotationRole,
    function_declaration: functionRole,
    secondary_constructor: functionRole,
    anonymous_function: functionRole,
    lambda_literal: lambdaRole,
    class_declaration: asClass,
    object_declaration: asClass,
    companion_object: asClass,
    block: asBlock,
    if_expression: asBlock,
    when_entry: asBlock,
    return_expression({ children }) {
      const value = children.find(({ field }) => field !== 'label');
      return value && { kind: 'return', value };
    },
    class_parameter: (node) => ({ kind: 'bind', bindings: [{ name: nameOf(node) }] }),
    property_declaration(node) {
      const lazy = argumentsOf(node.ofType('property_delegate')?.children[0]).at(-1)?.value.children.at(-1);
      const value =
        valueIn(node) ??
        valueIn(node.ofType('getter')?.ofType('function_body')) ??
        (/\bby lazy\b/.test(node.text) ? lazy : undefined);
      return { kind: 'bind', bindings: [{ name: nameOf(node) || '_', value }] };
    },
    for_statement: (node) => ({
      kind: 'bind',
      bindings: [
        {
          name: nameOf(node) || '_',
          value: node.children.filter(({ type }) => type !== 'label')[1],
          path: [undefined],
        },
      ],
    }),
    assignment(node) {
      const [left, value, adds] = [node.children[0], node.children[1], node.ofType('+=') !== undefined];
      if (left?.type === 'identifier')
        return { kind: 'bind', bindings: [{ name: plainName(left), value, adds, isAssignment: true }] };
      const [holder, name] = left?.type === 'navigation_expression' ? left.children : [];
      return name && { kind: 'bind', bindings: [{ name: plainName(name), holder, value, adds }] };
    },
  },
};
