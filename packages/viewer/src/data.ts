// What `cograph view` puts in the page. The only file that the command and the browser's code share.
import type { Blast, Diff, ImportCycle, MemoryItem, OverviewFile, RelationInput } from '@cograph/core';

export interface PageMemory extends MemoryItem {
  /** The entity's type, as it was written. */
  type: string;
}

export interface PageData {
  project: string;
  writtenAt: string;
  impact?: Blast | Diff;
  /** The text at each `path:line` that the page points to. */
  lines: Record<string, string>;
  files: OverviewFile[];
  /** The ends are positions in `files`. */
  links: [from: number, to: number, line: number, typeOnly: 0 | 1][];
  cycles: ImportCycle[];
  memories: PageMemory[];
  relations: Pick<RelationInput, 'from' | 'to' | 'relationType'>[];
  /** Why the page has no memory, if the project may have some. */
  memoryNote?: string;
}
