// Copies a tree through the binding's own interface, which is slow but asks nothing of the parser's memory.
import type { Tree } from 'web-tree-sitter';
import { getOrCreate } from '../../support/collections.js';
import { type NodeType, nodeType } from './grammar.js';
import { Node, type Source } from './node.js';

export function walkTree(tree: Tree, source: Source): Node {
  const cursor = tree.walk();
  const types = new Map<number, NodeType>();
  const open: { holder: Node; parts: Node[] }[] = [];
  try {
    for (;;) {
      const id = cursor.nodeTypeId;
      const type = getOrCreate(types, id, () => nodeType(tree.language.types[id] ?? 'ERROR', cursor.nodeIsNamed));
      const field = (type.isNamed && cursor.currentFieldName) || '';
      const outer = open.at(-1);
      let node = new Node(type.name, field, type.isNamed, source, cursor.startIndex, cursor.endIndex, outer?.holder);
      node.isComment = type.isComment;
      outer?.parts.push(node);
      if (!type.isAtomic && cursor.gotoFirstChild()) {
        open.push({ holder: node, parts: [] });
        continue;
      }
      for (let last = open.at(-1); last && !cursor.gotoNextSibling(); last = open.at(-1)) {
        cursor.gotoParent();
        open.pop();
        node = last.holder;
        node.parts = last.parts;
        node.children = last.parts.filter(({ isNamed, isComment }) => isNamed && !isComment);
      }
      if (open.length === 0) return node;
    }
  } finally {
    cursor.delete();
  }
}
