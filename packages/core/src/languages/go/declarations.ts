import type { SymbolKind } from '../../api/types/impact.js';
import type { WrittenField } from '../tree-sitter/fields.js';
import { declare, type SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';

/** `T` for a method on `T`, `*T` or `T[K]`. */
export function receiverOf(method: Node): string | undefined {
  return /[\p{L}\p{N}_]+/u.exec(method.get('receiver')?.children[0]?.get('type')?.text ?? '')?.[0];
}

export const specsOf = (declaration: Node): readonly Node[] =>
  (declaration.ofType('var_spec_list') ?? declaration).children;

function declareType(file: SourceFile, spec: Node): void {
  const name = spec.get('name')?.text;
  const type = spec.get('type');
  if (!name || !type) return;
  const kinds: Record<string, SymbolKind> = { struct_type: 'class', interface_type: 'interface' };
  const { kind } = declare(file, spec, name, kinds[type.type] ?? 'type');
  for (const member of kind === 'interface' ? type.children : []) {
    if (member.type === 'method_elem') declare(file, member, member.get('name')?.text ?? '', 'method', name);
  }
}

function declareValues(file: SourceFile, declaration: Node): void {
  let model: Node | undefined;
  for (const [position, spec] of specsOf(declaration).entries()) {
    if (spec.get('value')) model = spec;
    // A constant without a value repeats the last one, in which `iota` is its place in the group.
    const isCounted = declaration.type === 'const_declaration' && (model !== spec || /\biota\b/.test(spec.text));
    for (const { text } of spec.all('name')) {
      if (text === '_') continue;
      const symbol = declare(file, spec, text, 'variable');
      if (isCounted) file.context.set(symbol, `${position} ${model?.get('value')?.text.replace(/\s/g, '')}`);
    }
  }
}

export function declareSymbols(file: SourceFile): void {
  for (const node of file.root.children.flatMap((child) => (child.type === 'ERROR' ? child.children : [child]))) {
    const name = node.get('name')?.text;
    if (node.type === 'function_declaration' && name) declare(file, node, name, 'function');
    else if (node.type === 'method_declaration' && name) declare(file, node, name, 'method', receiverOf(node));
    else if (node.type === 'type_declaration') for (const spec of node.children) declareType(file, spec);
    else if (node.type === 'var_declaration' || node.type === 'const_declaration') declareValues(file, node);
  }
}

/** An embedded type is a base, and stays part of the struct's own code. */
export function findFields({ owners }: SourceFile): WrittenField[] {
  return [...owners].flatMap(([spec, [owner]]) => {
    const fields = owner?.kind === 'class' ? spec.get('type')?.children[0]?.children : undefined;
    if (!owner || !fields) return [];
    return fields.flatMap((node) =>
      node.all('name').flatMap(({ text: name }) => (name === '_' ? [] : [{ owner, name, nodes: [node] }])),
    );
  });
}
