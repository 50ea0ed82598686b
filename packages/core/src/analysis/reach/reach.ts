import type { Step } from '../../api/types/impact.js';
import type { NodeNumbers } from '../../index/graph/node-numbers.js';

/** A direct dependent that was found some other way than by walking: it used what is gone, or touches a table. */
export interface KnownDependent {
  file: number;
  /** Where the walk goes on from, if anywhere. */
  node?: number;
  /** For one that is reached by way of a linked repository, and so is not direct. */
  depth?: number;
  typeOnly: boolean;
  possible?: boolean;
  /** It is so doubtful that its own dependents are not listed. Its tests are selected all the same. */
  endsThere?: boolean;
  /** It is there for a column's sake. See `Seeds.fields`. */
  ofColumn?: boolean;
  step: Step;
}

/** What changed, or is about to. */
export interface Seeds {
  /** Files that may change in any way. */
  files: number[];
  /** Symbols; a file's id here means the code that runs as it loads. */
  nodes: number[];
  /** The files in which the change is made. They are not their own dependents. */
  origins: Set<number>;
  known: KnownDependent[];
  /**
   * Fields that stand for a column, or are targets. A change to one reaches its own users, and does not go on through its
   * class to all of that class's, even if a constructor or a hook names it.
   */
  fields: Set<number>;
}

/** How a file was reached. */
export interface Arrival {
  /** How many steps between files it took. */
  depth: number;
  /** The edge that explains the last step. */
  edge: number;
  /** What that step leads to. It differs from the edge's target when the edge goes to a base member or a bare name. */
  cause: number;
  possible: boolean;
  /** Stands in for the edge and the cause of a known dependent. */
  step?: Step;
  /** The way on from `cause`, if a walk over symbols came here. */
  trail?: Trail;
  /** The other arrivals of the walk over files that came here. */
  walk?: Reach;
}

/** By node, the edge that a walk first came by and what that edge leads to. The cause of a seed is zero. */
export interface Trail {
  edges: NodeNumbers;
  causes: NodeNumbers;
}

export type Reach = Map<number, Arrival>;
