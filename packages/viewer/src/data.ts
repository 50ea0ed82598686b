// What `cograph view` puts in the page. The only file that the command and the browser's code share.
import type { Blast, Dependent, Diff, ImportCycle, MemoryItem, OverviewFile, RelationInput } from '@cograph/core';

export interface PageMemory extends MemoryItem {
  /** The entity's type, as it was written. */
  type: string;
}

/** Its chain says how it is reached. Of its own step, only what the picture and the search need is kept. */
export type PageDependent = Omit<Dependent, 'via' | 'step'> & Pick<Dependent['step'], 'symbol' | 'toPath'>;

export type PageStep = [path: string, line: number, phrase: string, toPath: string, toSymbol: string];

/** The first two are packed. The others tell of the machine, and a page is passed around. */
type LeftOut = 'dependents' | 'chains' | 'commands' | 'record';

export type PageImpact = (Omit<Blast, LeftOut> | Omit<Diff, LeftOut>) & {
  dependents: PageDependent[];
  /** Each once, however many chains pass through it. */
  steps: PageStep[];
  /** The library's chains, as positions in `steps`. */
  chains: number[][];
};

export interface PageData {
  project: string;
  writtenAt: string;
  impact?: PageImpact;
  /** The code at each `path:line` that the page points to. */
  lines: Record<string, string>;
  files: OverviewFile[];
  /** The ends are positions in `files`. */
  links: [from: number, to: number, line: number, typeOnly: 0 | 1][];
  uses: [from: number, to: number, line: number][];
  cycles: ImportCycle[];
  memories: PageMemory[];
  relations: Pick<RelationInput, 'from' | 'to' | 'relationType'>[];
  /** Why the page has no memory, if the project may have some. */
  memoryNote?: string;
}
