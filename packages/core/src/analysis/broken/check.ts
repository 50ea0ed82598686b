// What every check is given.

import type { Snapshot } from '../../index/snapshot.js';
import type { Body } from '../../link/linking.js';
import type { Module } from '../../link/world.js';
import type { ContractReader } from '../../model/contracts.js';
import type { FileChange } from '../diff/compare.js';
import type { Outside, State } from './state.js';

export interface Sides {
  snapshot: Snapshot;
  outside?: Outside;
  before: State;
  after: State;
  changes: readonly FileChange[];
  /** The fields that stood for columns and are gone, by `symbolKey`. */
  lostFields: ReadonlySet<string>;
}

/** A file whose code is checked, as it is after the change. */
export interface User {
  path: string;
  module: Module;
  /** The module in which its expressions are evaluated, to learn what they meant before. */
  earlier: Module;
  body: Body;
  reader: ContractReader | undefined;
  change: FileChange | undefined;
}

export interface Fault {
  line: number;
  reason: string;
}

export const quoted = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');
