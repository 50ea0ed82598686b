import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser, type Tree, type TreeCursor } from 'web-tree-sitter';
import { requireModule } from '../../support/lazy.js';
import { Node, type Source, sourceOf } from './node.js';

export interface Parsed {
  root: Node;
  /** Where the first syntax error is. */
  errorLine?: number;
}

/** `firstLine` places a fragment within its file. */
export type Parse = (text: string, firstLine?: number) => Parsed;

const COMMENT = /^(comment|line_comment|block_comment|line_continuation)$/;

interface NodeType {
  name: string;
  isNamed: boolean;
  isComment: boolean;
  /** Its text counts as a whole, white space included. */
  isAtomic: boolean;
}

function nodeTypes(grammar: Grammar): (cursor: TreeCursor) => NodeType {
  const known = new Map<number, NodeType>();
  return (cursor) => {
    const id = cursor.nodeTypeId;
    let type = known.get(id);
    if (!type) {
      const name = grammar.types[id] ?? 'ERROR';
      const isComment = COMMENT.test(name);
      type = { name, isNamed: cursor.nodeIsNamed, isComment, isAtomic: isComment || name === 'string_content' };
      known.set(id, type);
    }
    return type;
  };
}

function copyTree(cursor: TreeCursor, source: Source, grammar: Grammar, typeAt: ReturnType<typeof nodeTypes>): Node {
  let parent: Node | undefined;
  for (;;) {
    const { name, isNamed, isComment, isAtomic } = typeAt(cursor);
    const field = (isNamed && grammar.fields[cursor.currentFieldId]) || '';
    let node: Node = new Node(name, field, isNamed, source, cursor.startIndex, cursor.endIndex, parent);
    node.isComment = isComment;
    parent?.parts.push(node);
    if (isNamed && !isComment) parent?.children.push(node);
    if (!isAtomic && cursor.gotoFirstChild()) {
      parent = node;
      continue;
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      node = parent;
      parent = node.parent;
    }
    if (!parent) return node;
  }
}

function firstErrorLine({ rootNode }: Tree, source: Source): number | undefined {
  if (!rootNode.hasError) return undefined;
  for (let node = rootNode; ; ) {
    const inner = node.children.find((child) => child.hasError);
    if (inner) node = inner;
    // What is missing may be a token that the grammar hides, such as a line's end, and then nothing is lost.
    else return node.isError || node.isMissing ? source.lineAt(node.startIndex) : undefined;
  }
}

let runtime: Promise<void> | undefined;

export async function loadParser(name: string): Promise<Parse> {
  runtime ??= Parser.init().catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
  await runtime;
  const path = requireModule.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
  const grammar = await Grammar.load(await readFile(path));
  const parser = new Parser().setLanguage(grammar);
  const typeAt = nodeTypes(grammar);
  return (text, firstLine = 1) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`the ${name} grammar gave no tree`);
    const cursor = tree.walk();
    try {
      const source = sourceOf(text, firstLine);
      return { root: copyTree(cursor, source, grammar, typeAt), errorLine: firstErrorLine(tree, source) };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
