// What a class's body assigns or annotates, and what its methods set on `self`.
import type { SymbolFact } from '../../model/facts.js';
import type { WrittenField } from '../tree-sitter/fields.js';
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { assignedNames, HOLDS_STATEMENTS } from './declarations.js';
import { type PythonFile, symbolOf } from './scopes.js';

/** These say how the class itself behaves, as `__tablename__` and `class Meta` do. */
const SETTING = /^__\w+__$/;
const HOLDS_SETTINGS = /\.(Meta|Config)$/;

function declaredIn(owner: SymbolFact, block: Node | undefined): WrittenField[] {
  return (block?.children ?? []).flatMap((node) => {
    if (HOLDS_STATEMENTS.test(node.type)) return declaredIn(owner, node);
    const names = node.type === 'expression_statement' ? assignedNames(node) : [];
    return names.map((name) => ({ owner, name, nodes: [node] }));
  });
}

function assignedIn(file: PythonFile, owner: SymbolFact, definition: Node): WrittenField[] {
  return [...(file.attributes.get(definition) ?? [])].flatMap(([name, { origins }]) => {
    const [first] = origins;
    const statement = first && first.kind !== 'import' ? first.node.parent : undefined;
    return statement ? [{ owner, name, nodes: [statement], isAssigned: true }] : [];
  });
}

/** Call once the bindings are gathered. A name that a method or a property has is no field. */
export function findFields(file: PythonFile): WrittenField[] {
  return [...file.scopes.keys()].flatMap((definition) => {
    const owner = definition.type === 'class_definition' ? symbolOf(file, definition) : undefined;
    if (!owner || HOLDS_SETTINGS.test(owner.name)) return [];
    return [...declaredIn(owner, definition.get('body')), ...assignedIn(file, owner, definition)].filter(
      ({ name }) => !SETTING.test(name) && !file.symbols.has(qualify(owner.name, name)),
    );
  });
}
