// Small questions about C#'s syntax tree.
import { HOLE } from '../../model/traced.js';
import { type Node, typesMatching } from '../tree-sitter/node.js';
import { unescaped } from '../tree-sitter/strings.js';

export const declaresType = typesMatching(/^(class|struct|record|interface|enum|delegate)_declaration$/);
export const isFunctionLiteral = typesMatching(/^(lambda|anonymous_method)_expression$/);
const isWrapper = typesMatching(/^(preproc_(if|elif|else)|ERROR|global_statement)$/);

export const childrenOfType = (node: Node | undefined, type: string): Node[] =>
  node?.children.filter((child) => child.type === type) ?? [];

/** What a body holds, in every branch of an `#if`. */
export const membersOf = (body: Node | undefined): Node[] =>
  (body?.children ?? []).flatMap((node) =>
    isWrapper(node.type) ? membersOf(node) : node.field === 'condition' ? [] : node,
  );

export const hasModifier = (node: Node, word: string): boolean =>
  node.children.some(({ type, text }) => type === 'modifier' && text === word);

/** `Get` for `Get<T>` and for `A.Get`. */
export function simpleName(node: Node | undefined): string {
  if (node?.type === 'generic_name') return node.children[0]?.text ?? '';
  const last = node?.get('name');
  return last ? simpleName(last) : (node?.text ?? '');
}

export const typeArgumentsOf = (name: Node | undefined): readonly Node[] =>
  (name?.get('name') ?? name)?.ofType('type_argument_list')?.children ?? [];

export const typeParametersOf = (node: Node): readonly Node[] => node.ofType('type_parameter_list')?.children ?? [];

export const attributesOf = (node: Node): Node[] =>
  childrenOfType(node, 'attribute_list').flatMap((list) => childrenOfType(list, 'attribute'));

export const attributeName = (attribute: Node): string => simpleName(attribute).replace(/(?<=.)Attribute$/, '');

export const baseTypesOf = (type: Node): Node[] =>
  (type.ofType('base_list')?.children ?? []).flatMap((base) =>
    base.type === 'argument_list'
      ? []
      : base.type === 'primary_constructor_base_type'
        ? (base.get('type') ?? [])
        : base,
  );

export const declaratorsOf = (node: Node): Node[] =>
  childrenOfType(node.ofType('variable_declaration') ?? node, 'variable_declarator');

/** The expression after a declaration's `=`. */
export function initializerOf({ parts, children }: Node): Node | undefined {
  const sign = parts.find(({ type }) => type === '=');
  return sign && children.find(({ start }) => start >= sign.end);
}

export interface Parameter {
  node: Node;
  name: string;
  type?: Node;
  fallback?: Node;
  isRest: boolean;
  isReceiver: boolean;
}

export function parametersOf(owner: Node): Parameter[] {
  const list = owner.get('parameters') ?? owner.ofType('parameter_list');
  if (list?.type === 'implicit_parameter') return [{ node: list, name: list.text, isRest: false, isReceiver: false }];
  const plain = childrenOfType(list, 'parameter').map((node) => ({
    node,
    name: node.get('name')?.text ?? '',
    type: node.get('type'),
    fallback: initializerOf(node),
    isRest: hasModifier(node, 'params'),
    isReceiver: hasModifier(node, 'this'),
  }));
  // The grammar gives a `params` parameter no node of its own.
  const rest = list?.get('name');
  return rest
    ? [...plain, { node: rest, name: rest.text, type: list?.get('type'), isRest: true, isReceiver: false }]
    : plain;
}

export interface Argument {
  value: Node;
  keyword?: string;
}

export function argumentsOf(call: Node): Argument[] {
  const list = call.ofType('argument_list') ?? call.ofType('attribute_argument_list');
  return (list?.children ?? []).flatMap((argument): Argument[] => {
    const [value, first] = [
      argument.ofType('this') ?? argument.children.at(-1),
      argument.children[0] ?? argument.ofType('this'),
    ];
    const isSetting = argument.type === 'attribute_argument' && value?.type === 'assignment_expression';
    const given = isSetting ? value.get('right') : value;
    const keyword = isSetting ? value.get('left') : first === value ? undefined : first;
    return given ? [{ value: given, keyword: keyword?.text }] : [];
  });
}

/** The two halves of `a.b` and of `a?.b`. `this` and `base` are not among a node's children. */
export function accessOf(node: Node | undefined): { holder: Node; name: Node } | undefined {
  const isConditional = node?.type === 'conditional_access_expression';
  if (!node || (!isConditional && node.type !== 'member_access_expression')) return undefined;
  const holder = node.parts.find(({ isComment }) => !isComment);
  const name = (isConditional ? node.ofType('member_binding_expression') : node)?.get('name');
  return holder && name && { holder, name };
}

/** A string's text, with the expression of each hole in its place. Undefined for any other node. */
export function piecesOf({ type, text, children }: Node): (string | Node | undefined)[] | undefined {
  if (type === 'string_literal') return [unescaped(text.replace(/^"|"(u8)?$/gi, ''))];
  if (type === 'verbatim_string_literal') return [text.slice(2, -1).replaceAll('""', '"')];
  if (type === 'raw_string_literal') return [text.replace(/^"+|"+$/g, '')];
  if (type !== 'interpolated_string_expression') return undefined;
  const isVerbatim = /^(\$*@|\$+""")/.test(text);
  return children.flatMap((child): (string | Node | undefined)[] => {
    if (child.type === 'interpolation') return [child.children.find((part) => !part.type.startsWith('interpolation_'))];
    if (child.type !== 'string_content' && child.type !== 'escape_sequence') return [];
    const content = child.text.replace(/([{}"])\1/g, '$1');
    return [isVerbatim ? content : unescaped(content)];
  });
}

export const textOf = (node: Node): string | undefined =>
  piecesOf(node)
    ?.map((piece) => (typeof piece === 'string' ? piece : HOLE))
    .join('');
