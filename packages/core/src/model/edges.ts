// An edge points from the code that depends to what it depends on. Its kind and flags share one integer.

export const Edge = {
  /** A file to its symbols, a class to its members. */
  contains: 0,
  /** Loads a file. */
  imports: 1,
  calls: 2,
  references: 3,
  extends: 4,
  implements: 5,
  /** A member to the base member that it stands in for, or to the name that untyped code would call it by. */
  overrides: 6,
  /** An import binds it, and no code uses it. */
  names: 7,
  reexports: 8,
  /** A name reached its user by way of this file's exports. */
  through: 9,
  reads_table: 10,
  writes_table: 11,
  /** A manifest to an entry point. */
  publishes: 12,
  /** A test runner's config to a file that it loads before every test. */
  sets_up: 13,
} as const;

export type EdgeKind = keyof typeof Edge;
export const EDGE_KINDS = Object.keys(Edge) as EdgeKind[];
export const KIND_MASK = 15;

export const Flag = {
  possible: 1 << 4,
  typeOnly: 1 << 5,
  /** From a file, repeating a call in one of its symbols that runs as the file loads. */
  eager: 1 << 6,
  /** A call through `super`, which no override can intercept. */
  direct: 1 << 7,
  /** To a member's name, beside an exact edge to an interface that any class with that member may satisfy. */
  structural: 1 << 8,
  /** On `imports`: no import statement says so. */
  implied: 1 << 9,
  /** On `imports`: the file passes the module's exports on. */
  reexport: 1 << 10,
  /** On `contains`: the member runs whenever its container is used. */
  implicit: 1 << 11,
  /** On `contains`: code outside the project may call the member, since a base is not ours. */
  open: 1 << 12,
  /** On `contains`: the symbol is a test. */
  test: 1 << 13,
} as const;

/** A mask with one bit for each of these kinds, to test with `1 << kind`. */
export function kindSet(...kinds: EdgeKind[]): number {
  return kinds.reduce((mask, kind) => mask | (1 << Edge[kind]), 0);
}

/** Nodes that no file declares: a table, a member's bare name, something in a package (`node:fs#readFile`). */
export type NamedKind = 'table' | 'member' | 'external';

/** A file (with an empty symbol), a symbol, or a named node. */
export type NodeKey = { path: string; symbol: string } | { named: NamedKind; name: string };

export interface LinkedEdge {
  /** A symbol of the linked file; empty for the file itself. */
  from: string;
  to: NodeKey;
  bits: number;
  line: number;
}
