import type { Ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';

/** Sees every call, string and template outside type positions, with its enclosing symbol. */
export function noteTables(_file: FileContext, _node: Ts.Node, _from: string): void {}

/** The table that a top-level constant's initialiser defines. */
export function tableDefinedBy(_file: FileContext, _initializer: Ts.Expression): string | undefined {
  return undefined;
}
