import type { SymbolKind } from '../../api/types/impact.js';
import type { SymbolFact } from '../../model/facts.js';
import { isHook } from '../jvm/hooks.js';
import type { WrittenField } from '../tree-sitter/fields.js';
import { declare, type SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { bodyOf, hasModifier, isClass, marksOf, membersOf, nameOf, propertiesOf } from './syntax.js';

function kindOf(type: Node): SymbolKind {
  if (type.ofType('interface') || hasModifier(type, 'annotation')) return 'interface';
  return hasModifier(type, 'enum') ? 'enum' : 'class';
}

/** The compiler calls these where no operator is written: in a destructuring, for a delegate, in a loop. */
const UNWRITTEN_OPERATOR = /^(invoke|component\d+|[gs]etValue|provideDelegate|iterator|hasNext|next)$/;

function declareMember(file: SourceFile, node: Node, parent: string | undefined): void {
  const name = nameOf(node);
  if (node.type === 'secondary_constructor') declare(file, node, 'constructor', 'method', parent).implicit = true;
  else if (!name) return;
  else if (node.type === 'type_alias') declare(file, node, name, 'type', parent);
  else if (node.type === 'function_declaration') {
    const symbol = declare(file, node, name, parent ? 'method' : 'function', parent);
    const isUnwritten = hasModifier(node, 'operator') && UNWRITTEN_OPERATOR.test(name);
    if (parent && (isUnwritten || isHook(name, marksOf(node)))) symbol.implicit = true;
  } else if (node.type === 'property_declaration' && (!parent || hasModifier(node, 'const')))
    declare(file, node, name, parent ? 'property' : 'variable', parent);
}

export function declareIn(file: SourceFile, body: Node | undefined, container?: SymbolFact): void {
  for (const node of membersOf(body)) {
    if (!isClass(node.type)) declareMember(file, node, container?.name);
    else if (nameOf(node)) {
      const symbol = declare(file, node, nameOf(node), kindOf(node), container?.name);
      // A factory function may have its class's name, and then shares its symbol.
      symbol.kind = kindOf(node);
      if (node.type === 'companion_object') symbol.implicit = true;
      declareIn(file, bodyOf(node), symbol);
    }
  }
}

/** The properties that are not constants, which are symbols already. */
export function findFields({ owners }: SourceFile): WrittenField[] {
  return [...owners].flatMap(([type, [owner]]) =>
    owner && isClass(type.type)
      ? propertiesOf(type).flatMap((node) =>
          owners.has(node) || !nameOf(node) ? [] : { owner, name: nameOf(node), nodes: [node] },
        )
      : [],
  );
}
