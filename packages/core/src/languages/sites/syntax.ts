// What a language says of its syntax tree, so that one piece of code can turn any of them into terms.

import type { Expr } from '../../model/expr.js';

/** What an expression is made of. A string among the parts stands for itself. */
export type Shape<Node> =
  | { kind: 'text'; value: string }
  | { kind: 'join' | 'list' | 'either' | 'first'; parts: readonly (Node | string | undefined)[] }
  | { kind: 'object'; entries: readonly [key: string, value: Node][] }
  /** `...items` in a list. */
  | { kind: 'spread' | 'element'; of: Node }
  /** Parentheses, `await`, a cast, `&x`. */
  | { kind: 'same'; as: Node }
  /** `isOuter` is for a name that no local variable can hide, such as a Java method's. */
  | { kind: 'name'; name: string; at: Node; isOuter?: boolean }
  | { kind: 'member'; holder: Node; name: string; at: Node }
  | { kind: 'this' | 'absent' | 'unknown' }
  /** The node has the `Role` of that kind. */
  | { kind: 'call' | 'function' };

export interface WrittenCall<Node> {
  callee: Shape<Node>;
  args: readonly Node[];
  keywords?: readonly [name: string, value: Node][];
  /** Where its line is read from. */
  at: Node;
}

export interface WrittenBinding<Node> {
  name: string;
  /** Absent where the value cannot be told. */
  value?: Node;
  /** The members that destructuring takes from the value, in turn. `undefined` takes any element. */
  path?: readonly (string | undefined)[];
  /** It adds to what the name had, as `+=` does. */
  adds?: boolean;
  /** It sets a field of this object. */
  holder?: Node;
  /** It sets a name that is declared elsewhere, in this function or around it. */
  isAssignment?: boolean;
}

export interface WrittenParameter<Node> extends Pick<WrittenBinding<Node>, 'name' | 'path'> {
  position: number;
  fallback?: Node;
  type?(): Expr;
  /** It also declares a field. */
  isField?: boolean;
}

/** What a node does, beyond holding other nodes. */
export type Role<Node> =
  | ({ kind: 'call' } & WrittenCall<Node>)
  | ({ kind: 'decorator'; on?: string } & WrittenCall<Node>)
  | {
      kind: 'function';
      parameters: readonly WrittenParameter<Node>[];
      /** The name that it has for its object, such as `self`. */
      self?: string;
      /** The name that it is declared by. */
      name?: string;
      /** An expression that it gives without saying `return`. */
      result?: Node;
      isArgument?: boolean;
    }
  | { kind: 'class' | 'block' }
  | { kind: 'bind'; bindings: readonly WrittenBinding<Node>[] }
  | { kind: 'return'; value: Node };

export interface Syntax<Node> {
  /** It may leave out those that hold no code, such as types. */
  forEachChild(node: Node, visit: (child: Node) => void): void;
  roleOf(node: Node): Role<Node> | undefined;
  shapeOf(node: Node): Shape<Node>;
  /** The symbol whose code begins at this node. */
  ownerOf(node: Node): { name: string; kind: string; parent?: string } | undefined;
  /** What the linker makes of a name or a member. */
  exprOf(node: Node): Expr;
  lineOf(node: Node): number;
  /** Positions in the text. A start may take in the space before it. */
  startOf(node: Node): number;
  endOf(node: Node): number;
  /** A method may name a field without `this`. */
  hasFieldsInScope?: boolean;
  /** The lambda that a call stands in may give it a receiver. */
  hasImplicitReceivers?: boolean;
  /** A name that is bound in a block is gone after it. */
  hasBlockScope: boolean;
}
