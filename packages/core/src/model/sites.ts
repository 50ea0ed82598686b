// Calls, decorators and assignments with their arguments, in one form for every language. Frameworks read these.

import type { Expr } from './expr.js';

/** What stands at a place in the code, as far as its own text tells. */
export type Argument =
  | { kind: 'string'; value: string }
  /** A string with computed parts. `/users/${id}/posts` has the parts `/users/` and `/posts`. */
  | { kind: 'template'; parts: string[] }
  | { kind: 'number'; value: number }
  | { kind: 'boolean'; value: boolean }
  | { kind: 'list'; items: Argument[] }
  /** An object, a dictionary or a struct. Entries whose key is computed are left out. */
  | { kind: 'object'; entries: Map<string, Argument> }
  /** Anything else: a name, a call, a function. The value of a function that is written here starts with `function`. */
  | { kind: 'code'; text: string; value: Expr; call?: CallFact };

/** A line, and the symbol that it belongs to. `from` is empty for code at the top of the file. */
export interface CodePlace {
  from: string;
  line: number;
}

export interface CallFact extends CodePlace {
  /** The last name of what is called: `get` for `app.get('/')`. */
  name: string;
  /** The text before that name, `app`. Empty if there is none. */
  receiver: string;
  /** What is called, traced through imports and local variables. */
  callee: Expr;
  args: Argument[];
  /** The arguments that are given by name, as in `route('/', methods=['GET'])` or `@Column(name = "id")`. */
  keywords: Map<string, Argument>;
}

/** A constant at the top of the file, or a field of a class, that is given a value. */
export interface AssignmentFact extends CodePlace {
  /** `LIMIT`, or `User.table` for a field. */
  name: string;
  value: Argument;
}

/** Each list is in the order of the source. They are worked out when first asked for, and never stored. */
export interface CodeSites {
  calls(): CallFact[];
  /** Decorators, annotations and attributes. `from` is the symbol that one stands on, or else the one around it. */
  decorators(): CallFact[];
  assignments(): AssignmentFact[];
}
