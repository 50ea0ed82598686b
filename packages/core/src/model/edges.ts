// An edge points from the code that depends to what it depends on. Its kind and its flags share one integer.

/** A new kind is one more entry. There is room for 256. */
export const Edge = {
  /** A file to its symbols, a class to its members. */
  contains: 0,
  /** Loads a file. */
  imports: 1,
  calls: 2,
  references: 3,
  extends: 4,
  implements: 5,
  /** A member to the base member that it stands in for, or to the bare name that untyped code would call it by. */
  overrides: 6,
  /** An import binds it, and no code uses it. */
  names: 7,
  reexports: 8,
  /** A file to a barrel whose exports brought it a name. */
  through: 9,
  reads_table: 10,
  writes_table: 11,
  /** A manifest to an entry point. */
  publishes: 12,
  /** A test runner's config to a file that it loads before every test. */
  sets_up: 13,
  /** A symbol to the named node that it serves, as a listener serves an event. */
  provides: 14,
  /** A symbol to the named node that it asks for. It also `calls` each provider of that node. */
  consumes: 15,
  /** A symbol to the foreign code, or the project's function, that it gives code to. */
  hands_to: 16,
  /** A symbol to the code that it gives away. These follow their `hands_to`. */
  hands: 17,
  /** A file to a foreign package or module that it imports. */
  requires: 18,
  /** A client to the handler of the route that it requests. */
  requests: 19,
  /** As `requests`, from code that only names the route, as a link does. */
  links: 20,
  /** The code that sets a handler up, to the handler. Starting an application runs none of its routes. */
  registers: 21,
  /** A handler to the middleware that runs ahead of it. */
  behind: 22,
  /** A file to the node `explained`, at a line whose strings a framework has accounted for. */
  explains: 23,
  reads_column: 24,
  writes_column: 25,
  /** An index or a constraint to a column that it names. */
  constrains: 26,
} as const;

export type EdgeKind = keyof typeof Edge;
export const EDGE_KINDS = Object.keys(Edge) as EdgeKind[];

/** The kinds of step whose names are no verbs, in words. */
export const STEP_VERBS: Record<string, string> = {
  references: 'uses',
  names: 'imports',
  through: 'imports through',
  reexports: 're-exports',
  reads_table: 'reads',
  writes_table: 'writes',
  reads_column: 'reads',
  writes_column: 'writes',
  reads_field: 'reads',
  writes_field: 'writes',
  spells: 'has the name of',
  takes_row: 'takes whole rows of',
  sets_up: 'runs',
  links: 'links to',
  behind: 'runs behind',
  used: 'was bound to',
  contains: 'may run its member',
  shares_file: 'shares its file with',
};

const KIND_BITS = 8;
export const KIND_MASK = (1 << KIND_BITS) - 1;
const flag = (position: number): number => 1 << (KIND_BITS + position);

export const Flag = {
  possible: flag(0),
  typeOnly: flag(1),
  /** From a file, repeating a call in one of its symbols that runs as the file loads. */
  eager: flag(2),
  /** A call through `super`, which no override can intercept. */
  direct: flag(3),
  /**
   * To a bare name: it stands beside an exact edge to an interface, which any class with that member may satisfy.
   * To a table or a column: it changes the structure.
   * On `hands_to`: by a decorator.
   */
  structural: flag(4),
  /** On `imports`: no import statement says so. */
  implied: flag(5),
  /** On `imports`: the file passes the module's exports on. */
  reexport: flag(6),
  /**
   * On `contains`: the member runs whenever its container is used.
   * On `hands_to`: what is given is the symbol itself, or a function inside it.
   */
  implicit: flag(7),
  /** On `contains`: code outside the project may call the member, since a base is not ours. */
  open: flag(8),
  /** On `contains`: the symbol is a test. */
  test: flag(9),
  /** On `provides`: the framework runs the symbol for the node's consumers, and for nobody else. */
  served: flag(10),
  /** On `contains`: a framework has said all the ways in which it comes to the symbol. */
  explained: flag(11),
  /** To a table: it touches no column but those that it has edges to. */
  narrow: flag(12),
  /** To a table or a column: the database or the ORM does it, because of what the code does to another table. */
  cascade: flag(13),
  /** To a column: it takes the column away. */
  drops: flag(14),
  /** On `references`: it gives a field a value. */
  writes: flag(15),
  /** On `calls`: what runs is a listener or a job's handler that the function sets up as it runs. */
  inline: flag(16),
} as const;

/** Some kinds of edge. */
export interface KindSet {
  /** Takes a kind, or an edge's `bits` with their flags. */
  has(bits: number): boolean;
}

export function kindSet(...kinds: EdgeKind[]): KindSet {
  const members = new Uint8Array(KIND_MASK + 1);
  for (const kind of kinds) members[Edge[kind]] = 1;
  return { has: (bits) => members[bits & KIND_MASK] === 1 };
}

/**
 * The kind of a node that no file declares. Any word will do, so a framework brings its own, such as `event`.
 * `NodeKind` has those that the linker makes.
 */
export type NamedKind = string;

export const NodeKind = {
  table: 'table',
  /** See `columnName`. */
  column: 'column',
  /** Something in a package: `node:fs#readFile`. */
  external: 'external',
  /** A package or one of its modules, as it is imported. */
  package: 'package',
  /** Foreign code that is given some of the project's. See `receiverName`. */
  receiver: 'receiver',
  /** See `routeName`. */
  route: 'route',
  /** A request that no route serves, as `GET /url`. The empty name stands for all whose URL cannot be read. */
  request: 'request',
  explained: 'explained',
  /** The bare name of a method, which stands for all the methods of that name in one family of languages. */
  method: (family: string): NamedKind => `method in ${family}`,
} as const;

/** A file (with an empty symbol), a symbol, or a named node. */
export type NodeKey = { path: string; symbol: string } | { named: NamedKind; name: string };

export interface LinkedEdge {
  /** A symbol of the linked file; empty for the file itself. */
  from: string;
  to: NodeKey;
  bits: number;
  line: number;
}
