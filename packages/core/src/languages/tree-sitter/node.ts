// A syntax tree as plain objects. The parser's own lives in WASM memory and is freed as soon as this copy is made.

import type { Expr } from '../../model/expr.js';

export interface Source {
  text: string;
  lineAt(position: number): number;
}

/** Most nodes are leaves, and share this. It is cut from an array of objects so that V8 sees one kind of array. */
export const NO_NODES: readonly Node[] = [{} as Node].slice(1);

// The fields are only declared: a class's own fields would each be set twice, in a slower way.
export class Node {
  declare readonly type: string;
  /** Its role in its parent, or empty. */
  declare readonly field: string;
  declare readonly isNamed: boolean;
  declare readonly source: Source;
  declare readonly start: number;
  declare readonly end: number;
  declare parent: Node | undefined;
  /** Every child in order, with punctuation, keywords and comments. */
  declare parts: readonly Node[];
  /** The named children that are code. */
  declare children: readonly Node[];
  declare isComment: boolean;
  /** What it names, once the walk has recorded a use at this node. */
  declare refersTo: Expr | undefined;

  constructor(
    type: string,
    field: string,
    isNamed: boolean,
    source: Source,
    start: number,
    end: number,
    parent: Node | undefined,
  ) {
    this.type = type;
    this.field = field;
    this.isNamed = isNamed;
    this.source = source;
    this.start = start;
    this.end = end;
    this.parent = parent;
    this.parts = NO_NODES;
    this.children = NO_NODES;
    this.isComment = false;
    this.refersTo = undefined;
  }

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
    const { children } = this;
    for (let at = 0; at < children.length; at++) if ((children[at] as Node).field === field) return children[at];
    return undefined;
  }

  all(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(type: string): Node | undefined {
    const { parts } = this;
    for (let at = 0; at < parts.length; at++) if ((parts[at] as Node).type === type) return parts[at];
    return undefined;
  }

  /** Turns code that only documents, such as a docstring, into a comment. */
  silence(): void {
    this.isComment = true;
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}

/** Remembers an answer for each type of node. A grammar has a few hundred, and a walk asks at every node. */
export function byType<Answer extends NonNullable<unknown>>(
  compute: (type: string) => Answer,
): (type: string) => Answer {
  const answers = new Map<string, Answer>();
  return (type) => {
    let answer = answers.get(type);
    if (answer === undefined) {
      answer = compute(type);
      answers.set(type, answer);
    }
    return answer;
  };
}

export const typesMatching = (pattern: RegExp): ((type: string) => boolean) => byType((type) => pattern.test(type));

/** Visits a node and all below it, in order. It does not enter a node for which `visit` returns false. */
export function descend(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) === false) return;
  const { children } = node;
  for (let at = 0; at < children.length; at++) descend(children[at] as Node, visit);
}

export function sourceOf(text: string, firstLine: number): Source {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const lineAt = (position: number): number => {
    let line = 0;
    for (let step = 1 << (31 - Math.clz32(starts.length)); step > 0; step >>= 1) {
      if (line + step < starts.length && (starts[line + step] as number) <= position) line += step;
    }
    return firstLine + line;
  };
  return { text, lineAt };
}
