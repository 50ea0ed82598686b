// Where a framework can take part in reading Python. Most need none of this: see `Framework.read`.

import type { Expr } from '../../model/expr.js';
import type { Node } from '../tree-sitter/node.js';
import type { PythonFile } from './scopes.js';

export interface PythonHooks {
  /** Sees each call, with `file.from` as the symbol that it stands in. */
  call?(file: PythonFile, call: Node): void;
  /** Sees each `a.b`. */
  attribute?(file: PythonFile, attribute: Node): void;
  /** Sees each function, lambda and class. */
  definition?(file: PythonFile, definition: Node): void;
  /** What a call gives, where only the framework knows: a row for `User.objects.get(…)`. */
  valueOfCall?(file: PythonFile, call: Node): Expr | undefined;
  /** Whether the users of a generator get what it yields, because a decorator runs it for them. */
  givesYielded?(definition: Node): boolean;
  /** The table that a class, or the value of a constant, defines. */
  definedTable?(file: PythonFile, node: Node): string | undefined;
  /** The last names of its decorators that have it call a method whenever the class is used. */
  hookDecorators?: RegExp;
  /** The names of the methods with which it registers a handler, as in `@app.get(…)`. A nested one is then a symbol. */
  handlerDecorators?: RegExp;
  /** Its modules whose objects decorate without registering anything, as `mark` in `@mark.slow` does. */
  markerModules?: RegExp;
  /** Runs once the file has been read. */
  finish?(file: PythonFile): void;
}
