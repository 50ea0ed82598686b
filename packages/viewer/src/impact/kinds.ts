// The kinds of dependent. Each has a chip and a list of the same name, so the two always count the same files.
import { LOOKS, type Look } from '../icons.js';
import type { Dependent } from './model.js';

export interface Kind {
  name: string;
  look: Look;
  has(dependent: Dependent): boolean;
}

/** Its list is the answer's own, since a test may have to run without being a dependent. */
export const TESTS_TO_RUN = 'Tests to run';

export const KINDS: Kind[] = [
  { name: 'Indirect', look: LOOKS.file, has: ({ depth }) => depth > 1 },
  { name: 'Types only', look: LOOKS.types, has: ({ typeOnly }) => typeOnly },
  { name: 'Possible', look: LOOKS.possible, has: ({ confidence }) => confidence === 'possible' },
  { name: 'Tests not selected', look: LOOKS.otherTest, has: ({ isTest, isTestToRun }) => isTest && !isTestToRun },
];
