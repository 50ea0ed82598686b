import type { ReadIndex, Snapshot } from '../index/snapshot.js';
import type { ReadWithMemories } from '../memory/open.js';
import type { Across, Join } from './across.js';
import type { CallOptions } from './types/calls.js';
import type { Environment } from './types/embedding.js';
import type { Memory } from './types/memory.js';
import type { ProjectOptions } from './types/project.js';

/** What each group of a project's methods is built from. */
export interface ProjectParts {
  root: string;
  options: ProjectOptions;
  /** Only search's has the chunks ready. */
  read: ReadIndex;
  /** As `read`, once the text index is complete, which after a first build takes seconds. */
  readText: ReadIndex;
  /** Brings the linked repositories up to date, for work that reads the index and wants them beside it. */
  withLinks<T>(work: (join: Join) => Promise<T>, call?: CallOptions): Promise<T>;
  /** As `read`, with the linked repositories if there are any. The query may be run more than once. */
  readAcross<T>(query: (snapshot: Snapshot, across: Across | undefined) => T, call?: CallOptions): Promise<T>;
  memory: Memory;
  readWithMemories: ReadWithMemories;
  embeddingEnv: Environment;
  /** A call's options, with the project's `signal` and `onProgress` where it has none. */
  withDefaults<Options extends CallOptions>(call?: Options): Options & CallOptions;
  /** Registers work for `project.close()`. */
  onClose(release: () => Promise<void> | void): void;
}
