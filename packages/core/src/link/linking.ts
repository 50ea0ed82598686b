import type { LinkedEdge, NodeKey } from '../model/edges.js';
import { NodeKind } from '../model/edges.js';
import type { FileFacts, SymbolFact } from '../model/facts.js';
import type { CodeSites } from '../model/sites.js';
import type { UnknownFact } from '../model/unknowns.js';
import type { Evaluation } from './evaluate/values.js';
import type { Module } from './world.js';

/** The facts that only the file's own linking reads. */
export type Body = Pick<FileFacts, 'imports' | 'references' | 'tables' | 'models' | 'notes' | 'unknowns' | 'isTest'> & {
  sites: Pick<CodeSites, 'calls' | 'decorators'>;
  symbols: Pick<SymbolFact, 'name' | 'parent' | 'kind' | 'startLine' | 'endLine' | 'implicit' | 'test'>[];
};

/** One file on its way from facts to edges. */
export interface Linking extends Evaluation {
  module: Module;
  edges: LinkedEdge[];
  unknowns: UnknownFact[];
}

/** The node that stands for all the methods of one name in the file's family of languages. */
export function methodNameNode({ semantics }: Linking, name: string): NodeKey {
  return { named: NodeKind.method(semantics.family), name };
}

const FUEL_PER_QUESTION = 20_000;

/**
 * Each expression gets a fresh allowance of steps, so that one with very deep types does not leave none for the rest of
 * the file.
 */
export function refuel(evaluation: Evaluation): void {
  evaluation.fuel = FUEL_PER_QUESTION;
}
