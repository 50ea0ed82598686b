// Copies a tree straight from the parser's memory. A cursor would cross into WASM about seven times for each node.
// The layout is that of `Subtree` in tree-sitter's `subtree.h`. It is private, so web-tree-sitter's version is pinned,
// and a test compares this copy with the cursor's.
import type { Tree } from 'web-tree-sitter';
import { addressOf, type Grammar, type NodeType, nodeType, type Production } from './grammar.js';
import { NO_NODES, Node, type Source } from './node.js';

// A subtree is two words: a small token packed into them, or else the address of a record, after its children.
const SUBTREE_WORDS = 2;
const IS_PACKED = 1;
// Words of the record.
const PADDING = 1;
const SIZE = 4;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const FLAGS = 11;
const PRODUCTION = 16;
// A packed token has the same flags, one bit higher.
const IS_VISIBLE = 1;
const IS_EXTRA = 4;

const ERROR = nodeType('ERROR', true);

/** A subtree whose children are being read. The grammar hides many, and their children then count as `holder`'s. */
interface Frame {
  outer: Frame | undefined;
  holder: Node;
  /** Where `holder`'s parts and children start among those that wait for it. -1 for a hidden subtree. */
  firstPart: number;
  firstChild: number;
  /** The field of a hidden subtree, which passes to its children. */
  field: string;
  production: Production;
  /** The next child's address, its position in the production, and the byte at which its padding starts. */
  next: number;
  position: number;
  byte: number;
  record: number;
}

export function readTree(tree: Tree, buffer: ArrayBuffer, { types, productions }: Grammar, source: Source): Node {
  const words = new Int32Array(buffer);
  const parts: Node[] = [];
  const children: Node[] = [];
  let partCount = 0;
  let childCount = 0;
  let frame: Frame | undefined;
  let address = addressOf(tree) >> 2;
  for (;;) {
    const first = words[address] as number;
    const record = first & IS_PACKED ? 0 : first >> 2;
    const flags = record ? (words[record + FLAGS] as number) : first >> 1;
    const symbol = record ? (words[record + SYMBOL] as number) & 0xffff : (first >> 8) & 0xff;
    const padding = record ? (words[record + PADDING] as number) : ((words[address + 1] as number) >> 16) & 0xff;
    const size = record ? (words[record + SIZE] as number) : (words[address + 1] as number) >>> 24;
    const count = record ? (words[record + CHILD_COUNT] as number) : 0;
    const byte = frame ? frame.byte : 0;
    let type: NodeType | undefined;
    let field = '';
    if (frame && !(flags & IS_EXTRA)) {
      // An error's children are as many as the parser skipped.
      if (frame.position < frame.production.aliases.length) {
        type = frame.production.aliases[frame.position];
        field = frame.production.fields[frame.position] ?? frame.field;
      } else field = frame.field;
      frame.position++;
    }
    if (!type && (flags & IS_VISIBLE || !frame)) type = symbol < types.length ? types[symbol] : ERROR;
    let holder = frame?.holder as Node;
    if (frame) frame.byte += padding + size;
    if (type) {
      // The parser counts bytes of UTF-16.
      const start = (byte + padding) >> 1;
      holder = new Node(type.name, type.isNamed ? field : '', type.isNamed, source, start, start + (size >> 1), holder);
      holder.isComment = type.isComment;
      parts[partCount++] = holder;
      if (type.isNamed && !type.isComment) children[childCount++] = holder;
    }
    if (count > 0 && !type?.isAtomic) {
      frame = {
        outer: frame,
        holder,
        firstPart: type ? partCount : -1,
        firstChild: childCount,
        field: type ? '' : field,
        production: productions[(words[record + PRODUCTION] as number) >>> 16] as Production,
        next: record - count * SUBTREE_WORDS,
        position: 0,
        byte,
        record,
      };
    }
    for (; frame && frame.next === frame.record; frame = frame.outer) {
      const { holder: done, firstPart, firstChild } = frame;
      if (firstPart < 0) continue;
      done.parts = partCount > firstPart ? parts.slice(firstPart, partCount) : NO_NODES;
      if (childCount - firstChild === partCount - firstPart) done.children = done.parts;
      else done.children = childCount > firstChild ? children.slice(firstChild, childCount) : NO_NODES;
      partCount = firstPart;
      childCount = firstChild;
    }
    if (!frame) return parts[0] as Node;
    address = frame.next;
    frame.next += SUBTREE_WORDS;
  }
}
