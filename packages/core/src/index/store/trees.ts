// Expressions and terms as plain numbers. They share their parts and repeat their words, so each is written once.

export type Tree = readonly (string | Tree)[];

/** `trees` has each tree's length, then its parts: twice a word's position, or one more than twice an earlier tree's. */
export interface PackedTrees {
  words: string[];
  trees: number[];
}

export interface TreePacker extends PackedTrees {
  /** Both give a position. */
  word(word: string): number;
  tree(tree: Tree): number;
}

export function treePacker(): TreePacker {
  const words: string[] = [];
  const trees: number[] = [];
  const wordPositions = new Map<string, number>();
  const treePositions = new Map<Tree, number>();
  /** The parts of the trees that are being packed, since theirs must be written first. */
  const open: number[] = [];
  function word(text: string): number {
    let position = wordPositions.get(text);
    if (position === undefined) {
      position = words.push(text) - 1;
      wordPositions.set(text, position);
    }
    return position;
  }
  function tree(parts: Tree): number {
    let position = treePositions.get(parts);
    if (position !== undefined) return position;
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at] as string | Tree;
      open.push(typeof part === 'string' ? word(part) * 2 : tree(part) * 2 + 1);
    }
    trees.push(parts.length);
    for (let at = open.length - parts.length; at < open.length; at++) trees.push(open[at] as number);
    for (let at = 0; at < parts.length; at++) open.pop();
    position = treePositions.size;
    treePositions.set(parts, position);
    return position;
  }
  return { words, trees, word, tree };
}

/** By position. */
export function unpackTrees({ words, trees }: PackedTrees): Tree[] {
  const all: Tree[] = [];
  const part = (at: number): string | Tree => {
    const code = trees[at] as number;
    return (code & 1 ? all[code >> 1] : words[code >> 1]) as string | Tree;
  };
  for (let at = 0; at < trees.length; ) {
    const length = trees[at++] as number;
    // An array that grows by `push` takes room for seventeen.
    if (length === 2) all.push([part(at), part(at + 1)]);
    else if (length === 3) all.push([part(at), part(at + 1), part(at + 2)]);
    else if (length === 4) all.push([part(at), part(at + 1), part(at + 2), part(at + 3)]);
    else {
      const parts: (string | Tree)[] = [];
      for (let next = at; next < at + length && next < trees.length; next++) parts.push(part(next));
      all.push(parts);
    }
    at += Math.max(length, 0);
  }
  return all;
}
