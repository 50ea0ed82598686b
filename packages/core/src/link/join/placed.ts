import type { NodeKey } from '../../model/edges.js';
import type { SymbolRef } from '../../model/traced.js';
import type { Statement } from '../../model/wiring.js';

/** A statement, with the file that made it. */
export type Placed<Kind extends Statement['kind'] = Statement['kind']> = Extract<Statement, { kind: Kind }> & {
  file: string;
};

export type AddEdge = (from: SymbolRef, to: NodeKey, bits: number, line: number) => void;
