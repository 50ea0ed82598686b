import type { SymbolKind } from '../../api/types/impact.js';
import type { SymbolFact } from '../../model/facts.js';
import { isHook } from '../jvm/hooks.js';
import { isCapitalised } from '../jvm/names.js';
import type { WrittenField } from '../tree-sitter/fields.js';
import { declare, type SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';

export const TYPE_KINDS: Readonly<Record<string, SymbolKind>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  enum_declaration: 'enum',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
};

export const isField = ({ type }: Node): boolean => type === 'field_declaration' || type === 'constant_declaration';

export function membersOf(body: Node | undefined): Node[] {
  return (body?.children ?? []).flatMap((node) =>
    node.type === 'enum_body_declarations' || node.type === 'ERROR' ? node.children : node,
  );
}

/** The names of a declaration's annotations. */
export const marksOf = (node: Node): string[] =>
  (node.ofType('modifiers')?.children ?? []).flatMap((mark) => mark.get('name')?.text ?? []);

function declareMember(file: SourceFile, node: Node, parent: string): void {
  const name = node.get('name')?.text ?? '';
  if (node.type.endsWith('constructor_declaration'))
    declare(file, node, 'constructor', 'method', parent).implicit = true;
  else if (node.type === 'method_declaration' || node.type === 'annotation_type_element_declaration') {
    const symbol = declare(file, node, name, 'method', parent);
    if (isHook(name, marksOf(node))) symbol.implicit = true;
  } else if (isField(node)) {
    for (const declarator of node.all('declarator')) {
      const field = declarator.get('name')?.text ?? '';
      if (isCapitalised(field)) declare(file, node, field, 'property', parent);
    }
  }
}

export function declareIn(file: SourceFile, body: Node | undefined, container?: SymbolFact): void {
  for (const node of membersOf(body)) {
    const kind = TYPE_KINDS[node.type];
    const name = node.get('name')?.text;
    if (kind && name) declareIn(file, node.get('body'), declare(file, node, name, kind, container?.name));
    else if (container) declareMember(file, node, container.name);
  }
}

/** Those that are not constants, which are symbols already. A record's components are fields too. */
export function findFields({ owners }: SourceFile): WrittenField[] {
  return [...owners].flatMap(([type, [owner]]) => {
    if (!owner || !TYPE_KINDS[type.type]) return [];
    return [...(type.get('parameters')?.children ?? []), ...membersOf(type.get('body')).filter(isField)].flatMap(
      (node) =>
        (isField(node) ? node.all('declarator') : [node.ofType('variable_declarator') ?? node])
          .flatMap((declarator) => declarator.get('name')?.text ?? [])
          .filter((name) => !isCapitalised(name))
          .map((name) => ({ owner, name, nodes: [node] })),
    );
  });
}
