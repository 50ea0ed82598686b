import { checkRoot, findRoot } from '../files/root.js';
import { type Memory, openProjectMemory } from '../memory/public.js';
import type { CallOptions } from '../support/progress.js';

export interface ProjectOptions extends CallOptions {
  /** The project's folder. Without it, `findRoot` decides. */
  root?: string;
  /** Watch the tree, so that a query need not scan it. For long-lived processes. */
  watch?: boolean;
  /** Hears of trouble that does not fail a call. */
  onWarning?: (message: string) => void;
}

export interface Project {
  readonly root: string;
  readonly memory: Memory;
  close(): Promise<void>;
}

/** Opens a project. Nothing is read or written until the first call. */
export async function openProject(options: ProjectOptions = {}): Promise<Project> {
  const root = options.root === undefined ? findRoot() : checkRoot(options.root);
  const memory = openProjectMemory(root, options);
  return { root, memory, close: async () => memory.close() };
}
