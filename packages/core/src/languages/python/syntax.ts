// Small questions about Python's syntax tree.
import type { Node } from '../tree-sitter/node.js';

const GROUPS = /^(pattern_list|(tuple|list|list_splat|dictionary_splat)_pattern|tuple|list|as_pattern_target)$/;

/** The names that an assignment's target binds. */
export function namesIn(target: Node | undefined): Node[] {
  if (target?.type === 'identifier') return [target];
  return target && GROUPS.test(target.type) ? target.children.flatMap(namesIn) : [];
}

/** `c` for `a.b.c`, `c(…)` or `c[…]`. */
export function lastName(node: Node | undefined): string {
  if (node?.type === 'identifier') return node.text;
  if (node?.type === 'attribute') return node.get('attribute')?.text ?? '';
  return node && /^(call|subscript|generic_type|type|decorator)$/.test(node.type) ? lastName(node.children[0]) : '';
}

export function decoratorsOf({ parent }: Node): Node[] {
  return parent?.type === 'decorated_definition' ? parent.children.filter(({ type }) => type === 'decorator') : [];
}

export const decoratorNames = (definition: Node): string[] => decoratorsOf(definition).map(lastName);

export function isMainGuard(node: Node): boolean {
  return node.type === 'if_statement' && /^__name__\s*==\s*["']__main__["']$/.test(node.get('condition')?.text ?? '');
}

/** The text of a string without computed parts. */
export function plainString(node: Node | undefined): string | undefined {
  if (node?.type !== 'string' || node.ofType('interpolation')) return undefined;
  return node.ofType('string_content')?.text ?? '';
}

export function argumentsOf(call: Node): Node[] {
  const list = call.get('arguments') ?? call.get('superclasses');
  return list?.type === 'argument_list' ? list.children.filter(({ type }) => type !== 'keyword_argument') : [];
}

export function keywordOf(call: Node, name: string): Node | undefined {
  const list = call.get('arguments') ?? call.get('superclasses');
  return list?.children
    .find((child) => child.type === 'keyword_argument' && child.get('name')?.text === name)
    ?.get('value');
}

/** Whether a statement runs only for a type checker. */
export function isTypeCheckingBlock(statement: Node): boolean {
  for (let node: Node | undefined = statement; node; node = node.parent) {
    if (node.field === 'consequence' && lastName(node.parent?.get('condition')) === 'TYPE_CHECKING') return true;
  }
  return false;
}

/** What stands in the brackets of `X[A, B]`, which the grammar parses in two ways. */
export function typeArguments(node: Node): readonly Node[] {
  return node.type === 'subscript' ? node.all('subscript') : (node.ofType('type_parameter')?.children ?? []);
}

export const assignmentsIn = (holder: Node | undefined): Node[] =>
  (holder?.get('body')?.children ?? []).flatMap((statement) => statement.ofType('assignment') ?? []);

/** The value that a class's body assigns to a name. */
export const classSetting = (holder: Node | undefined, name: string): Node | undefined =>
  assignmentsIn(holder)
    .find((assignment) => assignment.get('left')?.text === name)
    ?.get('right');
