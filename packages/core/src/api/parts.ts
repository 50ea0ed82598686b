import type { ReadIndex } from '../index/snapshot.js';
import type { Memory } from '../memory/public.js';
import type { CallOptions } from '../support/progress.js';

export interface ProjectOptions extends CallOptions {
  /** The project's folder. Without it, `findRoot` decides. */
  root?: string;
  /** Relative paths in arguments are tried against this folder first, then against the root. */
  cwd?: string;
  /** Watch the tree, so that a query need not scan it. For long-lived processes. */
  watch?: boolean;
  /** Another memory server's file or folder. Memory then lives beside or inside it, and takes its contents in. */
  memoryFilePath?: string;
  /** Hears of trouble that does not fail a call. */
  onWarning?: (message: string) => void;
}

/** What each group of a project's methods is built from. */
export interface ProjectParts {
  root: string;
  options: ProjectOptions;
  read: ReadIndex;
  memory: Memory;
  /** Registers work for `project.close()`. */
  onClose(release: () => Promise<void> | void): void;
}
