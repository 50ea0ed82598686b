// Questions about Kotlin's tree. The grammar names few fields, so most parts are found by their type.
import { HOLE } from '../../model/traced.js';
import { type Node, typesMatching } from '../tree-sitter/node.js';
import { unescaped } from '../tree-sitter/strings.js';

export const isType = typesMatching(/^(user|nullable|non_nullable|function|parenthesized)_type$/);
export const isClass = typesMatching(/^(class_declaration|object_declaration|companion_object)$/);
export const isAnnotation = typesMatching(/^(annotation|remark)$/);

/** A name in backticks may hold the two marks at which ids and targets are split. */
export const plainName = (name: Node | undefined): string =>
  name?.text.startsWith('`') ? name.text.slice(1, -1).replace(/[~#]/g, '-') : (name?.text ?? '');

export function nameOf(declaration: Node): string {
  const name = (declaration.ofType('variable_declaration') ?? declaration).ofType('identifier');
  return name || declaration.type !== 'companion_object' ? plainName(name) : 'Companion';
}

export const hasModifier = (node: Node, word: string): boolean =>
  node.ofType('modifiers')?.children.some(({ text }) => text === word) ?? false;

export const childrenOf = (node: Node | undefined, type: string): Node[] =>
  (node?.children ?? []).filter((child) => child.type === type);

export const bodyOf = (node: Node): Node | undefined => node.ofType('class_body') ?? node.ofType('enum_class_body');

export const membersOf = (body: Node | undefined): Node[] =>
  (body?.children ?? []).flatMap((node) => (node.type === 'ERROR' ? node.children : node));

/** The last type among a node's children: a parameter's, or a variable's. */
export const typeIn = (node: Node | undefined): Node | undefined => node?.children.findLast(({ type }) => isType(type));

/** The type before the name of an extension, and the one after a function's parameters. */
export function typesAround(declaration: Node): { receiver?: Node; result?: Node } {
  const { children } = declaration;
  const middle = children.findIndex(({ type }) =>
    /^(function_(value|type)_parameters|variable_declaration)$/.test(type),
  );
  const [receiver, result] = [children.slice(0, Math.max(0, middle)), children.slice(middle + 1)].map((part) =>
    part.find(({ type }) => isType(type)),
  );
  return { receiver, result };
}

/** What follows `=` in a property, in a function's body, or in a parameter of a class. */
export function valueIn(node: Node | undefined): Node | undefined {
  const at = node?.parts.findIndex(({ type }) => type === '=') ?? -1;
  return at < 0 ? undefined : node?.parts[at + 1];
}

export interface WrittenParameter {
  node: Node;
  name: string;
  fallback?: Node;
  isVararg: boolean;
}

/** Those of a function, or of a class's primary constructor. */
export function parametersOf(declaration: Node): WrittenParameter[] {
  const ofClass = declaration.ofType('primary_constructor')?.ofType('class_parameters');
  const { children = [] } = ofClass ?? declaration.ofType('function_value_parameters') ?? {};
  return children.flatMap((node, at): WrittenParameter[] => {
    const name = nameOf(node);
    if (node.type === 'class_parameter')
      return [{ node, name, fallback: valueIn(node), isVararg: hasModifier(node, 'vararg') }];
    if (node.type !== 'parameter') return [];
    const [before, next] = [children[at - 1], children[at + 1]];
    const isVararg = before?.type === 'parameter_modifiers' && before.text.includes('vararg');
    return [{ node, name, fallback: next?.type.startsWith('parameter') ? undefined : next, isVararg }];
  });
}

export const declaresProperty = (node: Node): boolean =>
  node.type === 'property_declaration' ||
  (node.type === 'class_parameter' && !!(node.ofType('val') ?? node.ofType('var')));

/** Those of its primary constructor, then those of its body. */
export const propertiesOf = (type: Node): Node[] =>
  [...parametersOf(type).map(({ node }) => node), ...membersOf(bodyOf(type))].filter(declaresProperty);

export interface WrittenBase {
  type: Node;
  /** For the class that is extended: the call of its constructor. */
  call?: Node;
  /** What follows `by`. */
  delegate?: Node;
}

export const basesOf = (type: Node): WrittenBase[] =>
  (type.ofType('delegation_specifiers')?.children ?? []).flatMap(({ children: [part, delegate] }): WrittenBase[] => {
    const [inner, rest] = part?.children ?? [];
    if (inner && part?.type === 'constructor_invocation') return [{ type: inner, call: part }];
    if (inner && part?.type === 'explicit_delegation') return [{ type: inner, delegate: rest }];
    return part ? [{ type: part, delegate }] : [];
  });

export interface WrittenArgument {
  value: Node;
  keyword?: Node;
  isTrailing?: boolean;
}

export function argumentsOf(call: Node | undefined): WrittenArgument[] {
  const listed = childrenOf(call?.ofType('value_arguments'), 'value_argument').flatMap(({ children }) => {
    const value = children.at(-1);
    return value ? [{ value, keyword: children.length > 1 ? children[0] : undefined }] : [];
  });
  const lambda = call?.ofType('annotated_lambda')?.ofType('lambda_literal');
  return lambda ? [...listed, { value: lambda, isTrailing: true }] : listed;
}

export const isPrefixed = (node: Node): boolean => node.type === 'unary_expression' && node.parts[0]?.isNamed === false;

/** What a call calls, or an annotation names. The grammar reads `!done()` as a call of `!done`. */
export function calleeOf(call: Node): Node | undefined {
  let callee = call.type === 'call_expression' ? call.children[0] : call;
  while (callee && isPrefixed(callee)) callee = callee.children[0];
  return callee;
}

/** `save` in `save()` and in `repo.save()`. */
export function calledName(call: Node): Node | undefined {
  const callee = calleeOf(call);
  const name = callee?.type === 'navigation_expression' ? callee.children.at(-1) : callee;
  return name?.type === 'identifier' ? name : undefined;
}

/** The calls or names that a declaration's annotations are. */
export const annotationsOf = (node: Node): Node[] => childrenOf(node, 'annotation').flatMap(({ children }) => children);

export const marksOf = (node: Node): string[] => annotationsOf(node).map((one) => calleeOf(one)?.text ?? '');

/** A string's text and templates, in turn. */
export function piecesOf(string: Node): (string | Node)[] {
  const { text, start, children } = string;
  const [opening = '', dollars = '', quote = '"'] = /^(\$*)("""|")/.exec(text) ?? [];
  const cut = (from: number, to: number): string =>
    quote === '"' ? unescaped(text.slice(from, to)) : text.slice(from, to);
  const pieces: (string | Node)[] = [];
  let from = opening.length;
  for (const template of children) {
    pieces.push(cut(from, template.start - start - Math.max(0, dollars.length - 1)), template.children[0] ?? HOLE);
    from = template.end - start;
  }
  return [...pieces, cut(from, text.length - quote.length)];
}

export function textOf(node: Node): string | undefined {
  if (node.type !== 'string_literal') return undefined;
  return piecesOf(node)
    .map((piece) => (typeof piece === 'string' ? piece : HOLE))
    .join('');
}

/** What `@JvmName` says, on a declaration, on the file, or with a use-site target. */
export function jvmNameOf(node: Node, target = ''): string | undefined {
  const call = annotationsOf(node).find((one) => one.parent?.field === target && calledName(one)?.text === 'JvmName');
  const [name] = argumentsOf(call);
  return name && textOf(name.value);
}
