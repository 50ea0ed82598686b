import type { NodeKey } from '../../model/edges.js';
import type { SymbolRef } from '../../model/traced.js';
import type { Statement } from '../../model/wiring.js';

/** A statement, with the file that made it. */
export type Placed<Kind extends Statement['kind'] = Statement['kind']> = Extract<Statement, { kind: Kind }> & {
  file: string;
};

export type AddEdge = (from: SymbolRef, to: NodeKey, bits: number, line: number) => void;

/** Line 0 stands for the line of the symbol that an edge starts at, which its own file knows. */
export const OWN_LINE = 0;

/** What joining knows of a path. */
export interface Setting {
  isTest(path: string): boolean;
  /** The outermost folder above it that has a manifest. Empty for the root, and where there is none. */
  projectOf(path: string): string;
}

/** Joins what one file asks for with all that is declared. The edges start in that file. */
export interface Answerer {
  answer(asked: readonly Placed[], add: AddEdge): void;
  /** Differs whenever what the file asks for may alter an answer for another file, or what is declared. */
  bearing(asked: readonly Placed[]): string;
}

/** Adds the edges of what is declared. `allAsked` costs as much as it gives, so it is called only where needed. */
export type Prepare = (
  declared: readonly Placed[],
  allAsked: () => readonly Placed[],
  add: AddEdge,
  setting: Setting,
) => Answerer;
