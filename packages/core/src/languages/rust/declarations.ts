import type { SymbolKind } from '../../api/types/impact.js';
import type { SymbolFact } from '../../model/facts.js';
import type { WrittenField } from '../tree-sitter/fields.js';
import { addOwner, declare, qualify, type SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { itemsOf } from './macros.js';

export const ITEM_KINDS: Readonly<Record<string, SymbolKind>> = {
  function_item: 'function',
  function_signature_item: 'function',
  macro_definition: 'function',
  struct_item: 'class',
  union_item: 'class',
  enum_item: 'enum',
  trait_item: 'interface',
  type_item: 'type',
  const_item: 'variable',
  static_item: 'variable',
  mod_item: 'namespace',
};

const TEST_ATTRIBUTE = /^#\[\s*((\w+::)*(test|rstest|test_case|quickcheck|bench|\w+_test)\b|cfg\((all\()?test\b)/;

/** `T` for `impl T`, `impl<K> a::T<K>` or `impl Trait for &T`. */
export function implementedName(type: Node | undefined): string {
  const inner = type?.get('type') ?? type?.get('trait') ?? type?.get('name');
  if (inner) return implementedName(inner);
  return type && /identifier$|^primitive_type$/.test(type.type) ? type.text : (type?.type.replace('_type', '') ?? '');
}

/** Each item with the attributes above it. */
export function* attributedItems(block: Node | undefined): Generator<[item: Node, attributes: Node[]]> {
  let attributes: Node[] = [];
  for (const node of itemsOf(block)) {
    if (node.type === 'attribute_item') attributes.push(node);
    else {
      yield [node, attributes];
      attributes = [];
    }
  }
}

interface CodePlace {
  parent?: string;
  /** In an `impl` or a trait. */
  isMember?: boolean;
  isTest?: boolean;
  /** The `impl` line and the attributes of the block, which bear on each of its members. */
  header?: string;
}

function declareItem(file: SourceFile, node: Node, attributes: Node[], place: CodePlace): SymbolFact | undefined {
  const kind = ITEM_KINDS[node.type];
  const name = node.get('name')?.text;
  // `mod name;` is an import, and an associated type is part of its `impl`.
  if (!kind || !name || name === '_' || (kind === 'namespace' && !node.get('body'))) return undefined;
  if (place.isMember && kind === 'type') return undefined;
  const memberKind = kind === 'function' ? 'method' : 'property';
  const symbol = declare(file, node, name, place.isMember ? memberKind : kind, place.parent);
  symbol.startLine = Math.min(symbol.startLine, attributes[0]?.line ?? node.line);
  for (const attribute of attributes) addOwner(file, attribute, symbol);
  if (place.isTest) symbol.test = true;
  if (place.header) file.context.set(symbol, (file.context.get(symbol) ?? '') + place.header);
  return symbol;
}

function headerOf(impl: Node, attributes: Node[], name: string): string {
  const types = itemsOf(impl.get('body')).filter(({ type }) => type === 'type_item');
  const parts = [...attributes, ...impl.children.filter(({ field }) => field !== 'body'), ...types];
  const words = parts.flatMap(({ text }) => text.replace(/\/\/.*/g, '').match(/\w+|[^\s,]/g) ?? []);
  return words.filter((word) => word !== name).join(' ');
}

export function declareIn(file: SourceFile, block: Node | undefined, place: CodePlace = {}): void {
  for (const [node, attributes] of attributedItems(block)) {
    const isTest = place.isTest || attributes.some(({ text }) => TEST_ATTRIBUTE.test(text));
    const symbol = declareItem(file, node, attributes, { ...place, isTest });
    if (node.type === 'impl_item') {
      const name = implementedName(node.get('type'));
      const header = headerOf(node, attributes, name);
      declareIn(file, node.get('body'), { parent: qualify(place.parent, name), isMember: true, isTest, header });
    } else if (symbol && (node.type === 'mod_item' || node.type === 'trait_item')) {
      declareIn(file, node.get('body'), { parent: symbol.name, isMember: node.type === 'trait_item', isTest });
    }
  }
}

/** The named fields of structs and unions. */
export function findFields({ owners }: SourceFile): WrittenField[] {
  return [...owners].flatMap(([item, [owner]]) => {
    const list = owner?.kind === 'class' ? item.ofType('field_declaration_list') : undefined;
    if (!owner || !list) return [];
    return [...attributedItems(list)].flatMap(([node, attributes]) => {
      const name = node.get('name')?.text;
      return name ? [{ owner, name, nodes: [...attributes, node] }] : [];
    });
  });
}
