// A syntax tree as plain objects. The parser's own lives in WASM memory and is freed as soon as this copy is made.

import type { Expr } from '../../model/expr.js';

export interface Source {
  text: string;
  lineAt(position: number): number;
}

export class Node {
  /** Every child in order, with punctuation, keywords and comments. */
  parts: Node[] = [];
  /** The named children that are code. */
  children: Node[] = [];
  isComment = false;
  /** What it names, once the walk has recorded a use at this node. */
  refersTo: Expr | undefined = undefined;

  constructor(
    readonly type: string,
    /** Its role in its parent, or empty. */
    readonly field: string,
    readonly isNamed: boolean,
    readonly source: Source,
    readonly start: number,
    readonly end: number,
    public parent: Node | undefined,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  get(field: string): Node | undefined {
    return this.children.find((child) => child.field === field);
  }

  all(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(type: string): Node | undefined {
    return this.parts.find((part) => part.type === type);
  }

  /** Turns code that only documents, such as a docstring, into a comment. */
  silence(): void {
    this.isComment = true;
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}

/** Visits a node and all below it, in order. It does not enter a node for which `visit` returns false. */
export function descend(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) !== false) for (const child of node.children) descend(child, visit);
}

export function sourceOf(text: string, firstLine: number): Source {
  const starts = [0];
  for (const { index } of text.matchAll(/\n/g)) starts.push(index + 1);
  const lineAt = (position: number): number => {
    let line = 0;
    for (let step = 1 << (31 - Math.clz32(starts.length)); step > 0; step >>= 1) {
      if ((starts[line + step] ?? Infinity) <= position) line += step;
    }
    return firstLine + line;
  };
  return { text, lineAt };
}
