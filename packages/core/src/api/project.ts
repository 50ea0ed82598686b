import { checkRoot, findRoot } from '../files/root.js';
import { createIndexer } from '../index/indexer.js';
import { type Memory, openProjectMemory } from '../memory/public.js';
import { prepareChunks } from '../search/indexing.js';
import type { CallOptions } from '../support/progress.js';
import { type ImpactMethods, impactMethods } from './impact.js';
import type { ProjectOptions, ProjectParts } from './parts.js';
import { type SearchMethods, searchMethods } from './search.js';
import { type IndexSummary, summarize } from './status.js';
import { type TablesMethods, tablesMethods } from './tables.js';
import { type ViewMethods, viewMethods } from './view.js';

/** Every method first brings the index up to date, so its answer describes the working tree as it is. */
export interface Project extends ImpactMethods, SearchMethods, TablesMethods, ViewMethods {
  readonly root: string;
  readonly memory: Memory;
  /** Scans the whole tree, even when it is being watched. */
  index(call?: CallOptions): Promise<IndexSummary>;
  close(): Promise<void>;
}

/** Opens a project. Nothing is read or written until the first call. */
export async function openProject(options: ProjectOptions = {}): Promise<Project> {
  const root = options.root === undefined ? findRoot() : checkRoot(options.root);
  const indexer = createIndexer(
    root,
    { prepareChunks, worker: new URL('./parse-worker.js', import.meta.url) },
    options,
  );
  const memoryOptions = { ...options, code: indexer.read };
  const memory = openProjectMemory(root, memoryOptions);
  const releases: (() => Promise<void> | void)[] = [];
  const parts: ProjectParts = {
    root,
    options,
    read: indexer.read,
    memory,
    onClose: (release) => releases.push(release),
  };
  return {
    root,
    memory,
    index: (call) => indexer.scan(summarize, call),
    ...impactMethods(parts),
    ...searchMethods(parts),
    ...tablesMethods(parts),
    ...viewMethods(parts),
    async close() {
      await Promise.all([indexer.close(), ...releases.splice(0).map((release) => release())]);
      memory.close();
    },
  };
}
