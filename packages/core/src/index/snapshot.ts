// The index as queries see it.
import type { Config } from '../files/config.js';
import { patternMatcher } from '../files/ignore-rules.js';
import { isCode } from '../frameworks/registry.js';
import { compareText, getOrCreate } from '../support/collections.js';
import { checksum } from '../support/hash.js';
import type { CallOptions } from '../support/progress.js';
import type { Database } from '../support/sqlite.js';
import { Graph } from './graph/graph.js';
import { DamagedIndexError, numbersOf } from './store/codec.js';
import type { Catalog, FileEntry } from './store/files.js';
import { FileFlag } from './store/schema.js';

/** One snapshot of the index. Valid only inside the callback that receives it. */
export interface IndexView extends Catalog {
  root: string;
  db: Database;
  config: Config;
  /** Loaded on first use. */
  graph(): Graph;
  /** The file with this id, which must exist. */
  file(id: number): FileEntry;
  isTest(file: FileEntry): boolean;
  /** Computes once for as long as the index stays as it is. */
  cached<T>(key: string, compute: () => T): T;
}

/** Brings the index up to date, then runs `query` on one snapshot of it. */
export type ReadIndex = <T>(query: (view: IndexView) => T, call?: CallOptions) => Promise<T>;

/** What outlives a snapshot, so that a small edit costs a server little. */
export interface ViewCache {
  epoch: string;
  linksGeneration: number;
  edgesByFile: Map<number, Int32Array>;
  graph?: Graph;
  view?: IndexView;
}

export function emptyViewCache(epoch = ''): ViewCache {
  return { epoch, linksGeneration: -1, edgesByFile: new Map() };
}

function loadGraph(db: Database, { state, byId }: Catalog, cache: ViewCache): Graph {
  const { edgesByFile, linksGeneration: since } = cache;
  const rows = db
    .sql<{ id: number; checksum: number; edges: Uint8Array }>(
      'SELECT file_id AS id, checksum, edges FROM links WHERE generation > ?',
    )
    .all(since);
  const known = edgesByFile.size;
  let reshaped = false;
  for (const row of rows) {
    const edges = numbersOf(row.edges);
    if (checksum(edges) !== row.checksum) throw new DamagedIndexError('Stored edges do not match their checksum.');
    const earlier = reshaped ? undefined : edgesByFile.get(row.id);
    if (earlier && cache.graph?.moveLines(earlier, edges)) continue;
    edgesByFile.set(row.id, edges);
    reshaped = true;
  }
  if (edgesByFile.size > known) {
    // In the order of paths, so that the order in which files were indexed cannot break a tie.
    const sorted = [...edgesByFile]
      .map(([id, edges]) => ({ id, edges, path: byId.get(id)?.path ?? '' }))
      .sort((a, b) => compareText(a.path, b.path));
    edgesByFile.clear();
    for (const { id, edges } of sorted) edgesByFile.set(id, edges);
  }
  const lostFiles = state.lastRemoval > since;
  if (lostFiles)
    for (const id of edgesByFile.keys()) if (!((byId.get(id)?.flags ?? 0) & FileFlag.hasFacts)) edgesByFile.delete(id);
  cache.linksGeneration = state.generation;
  if (reshaped || lostFiles || cache.graph?.nodeCount !== state.nextId) {
    cache.graph = new Graph(edgesByFile, byId.keys(), state.nextId);
  }
  return cache.graph;
}

/** Call inside a read transaction, with the catalog of that transaction. */
export function viewOf(root: string, db: Database, config: Config, catalog: Catalog, cache: ViewCache): IndexView {
  if (cache.epoch !== catalog.state.epoch)
    Object.assign(cache, emptyViewCache(catalog.state.epoch), { graph: undefined, view: undefined });
  const last = cache.view;
  if (last?.state === catalog.state && last.db === db && JSON.stringify(last.config) === JSON.stringify(config))
    return last;
  const results = new Map<string, unknown>();
  const cached = <T>(key: string, compute: () => T): T => getOrCreate(results, key, compute) as T;
  const declaredTests = (): Set<number> =>
    cached('declared tests', () => {
      const matches = patternMatcher(config.tests);
      return new Set(
        [...catalog.byId.values()].filter(({ path }) => isCode(path) && matches(path)).map(({ id }) => id),
      );
    });
  cache.view = {
    ...catalog,
    root,
    db,
    config,
    cached,
    graph: () => cached('graph', () => loadGraph(db, catalog, cache)),
    file(id) {
      const file = catalog.byId.get(id);
      if (!file) throw new DamagedIndexError(`The index names a file (${id}) that it does not hold.`);
      return file;
    },
    isTest: (file) => (file.flags & FileFlag.test) !== 0 || (config.tests.length > 0 && declaredTests().has(file.id)),
  };
  return cache.view;
}
