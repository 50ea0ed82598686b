import { checkRoot, findRoot } from '../files/root.js';
import { createIndexer, type Indexer } from '../index/indexer.js';
import { openProjectMemory } from '../memory/open.js';
import { embeddingEnvironment } from '../search/embedding/settings.js';
import { prepareChunks } from '../search/indexing.js';
import { impactMethods } from './impact.js';
import { linkMethods, linksAround } from './links.js';
import { overviewMethods } from './overview.js';
import type { ProjectParts } from './parts.js';
import { routesMethods } from './routes.js';
import { searchMethods } from './search.js';
import { summarize } from './status.js';
import { tablesMethods } from './tables.js';
import { followTeamStore } from './team-store.js';
import { testMethods } from './tests.js';
import type { CallOptions } from './types/calls.js';
import type { Project, ProjectOptions } from './types/project.js';
import { unusedMethods } from './unused.js';

/** Opens a project. Nothing is read or written until the first call, unless a team store is synced in the background. */
export async function openProject(options: ProjectOptions = {}): Promise<Project> {
  const root = options.root === undefined ? findRoot() : checkRoot(options.root);
  const embeddingEnv = embeddingEnvironment(options.embedding);
  const openIndexer = (folder: string): Indexer =>
    createIndexer(folder, { prepareChunks, worker: new URL('./parse-worker.js', import.meta.url) }, options);
  const indexer = openIndexer(root);
  const linked = linksAround(root, openIndexer, options.onWarning);
  const { memory, readWithMemories, afterRead } = openProjectMemory(root, {
    ...options,
    code: indexer.read,
    embeddingEnv,
  });
  const releases: (() => Promise<void> | void)[] = [];
  const parts: ProjectParts = {
    root,
    options,
    read: indexer.readGraph,
    readText: indexer.read,
    withLinks: (work, call) => linked.during(work, parts.withDefaults(call)),
    readAcross: (query, call) =>
      parts.withLinks(
        (join) => parts.read((snapshot) => join(snapshot, (across) => query(snapshot, across)), call),
        call,
      ),
    memory,
    readWithMemories,
    embeddingEnv,
    withDefaults: <Options extends CallOptions>(call?: Options) => ({
      ...(call as Options),
      signal: call?.signal ?? options.signal,
      onProgress: call?.onProgress ?? options.onProgress,
    }),
    onClose: (release) => releases.push(release),
  };
  await followTeamStore(parts);
  return {
    root,
    memory,
    index: (call) => indexer.scan(summarize, call),
    ...impactMethods(parts),
    ...testMethods(parts),
    ...searchMethods({ ...parts, read: afterRead.read ?? indexer.read, memory: afterRead.memory }),
    ...tablesMethods(parts),
    ...routesMethods(parts),
    ...unusedMethods(parts),
    ...overviewMethods(parts),
    ...linkMethods(parts),
    async close() {
      await Promise.all([indexer.close(), linked.close(), ...releases.splice(0).map((release) => release())]);
      memory.close();
    },
  };
}
