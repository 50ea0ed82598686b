// The tests to run for a change. When in doubt, a test is selected.
import { fileGraphOf, RUNTIME_TIES, Tie } from '../../graph/file-graph.js';
import type { Graph } from '../../graph/graph.js';
import type { FileEntry } from '../../graph/store/catalog.js';
import { FileFlag } from '../../graph/store/schema.js';
import type { IndexView } from '../../graph/view.js';
import { isCode } from '../../languages/registry.js';
import { getOrCreate } from '../../support/collections.js';
import { walkFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { allTests, governedScope, governedTests, inlineTests } from './governed.js';
import { BATCH_SIZE, spreadForwards } from './runs.js';

const TYPE_TEST = /[.-](test|spec)-d\.[cm]?tsx?$/;
/** Bounds what a server keeps: each batch takes four bytes a node. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const spreads = new WeakMap<Graph, Map<string, Int32Array>>();

/** Tests, and the configs and set-up files that run around tests, in batches. */
function runnerBatches(view: IndexView): FileEntry[][] {
  return view.cached('runner batches', () => {
    const isAround = (file: FileEntry): boolean =>
      (file.flags & FileFlag.hasFacts) !== 0 && !view.isTest(file) && governedScope(file.path) !== undefined;
    const runners = [...allTests(view), ...[...view.byId.values()].filter(isAround)];
    return Array.from({ length: Math.ceil(runners.length / BATCH_SIZE) }, (_, at) =>
      runners.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
    );
  });
}

function masksOf(view: IndexView, batch: FileEntry[]): Int32Array {
  const graph = view.graph();
  const kept = spreads.get(graph) ?? new Map<string, Int32Array>();
  spreads.set(graph, kept);
  if (kept.size * graph.nodeCount * 4 > MAX_KEPT_BYTES) kept.clear();
  return getOrCreate(kept, batch.map((file) => file.id).join(), () => {
    const isMixed = (file: FileEntry): boolean => graph.filesWithTests.has(file.id) && !view.isTest(file);
    return spreadForwards(
      graph,
      batch.map((file) => (isMixed(file) ? inlineTests(view, file) : graph.withMembers(file.id))),
    );
  });
}

function runnersReaching(view: IndexView, nodes: readonly number[], already: ReadonlySet<FileEntry>): FileEntry[] {
  const graph = view.graph();
  // A test cannot run code in a file that it never loads, so most batches need no look.
  const candidates = fileGraphOf(graph).closure(
    nodes.map((node) => graph.fileOf(node)),
    RUNTIME_TIES,
  );
  return runnerBatches(view).flatMap((batch) => {
    if (!batch.some((file) => candidates.has(file.id) && !already.has(file))) return [];
    const masks = masksOf(view, batch);
    const reached = nodes.reduce((mask, node) => mask | (masks[node] as number), 0);
    return batch.filter((_, position) => reached & (1 << position));
  });
}

/** A test that imports a computed path may be importing anything. */
function testsWithComputedImports(view: IndexView): FileEntry[] {
  return view.cached('tests with computed imports', () => {
    const rows = view.db
      .sql<{ id: number }>("SELECT file_id AS id FROM unknowns WHERE scope = 'project' AND hint IS NULL")
      .all();
    return rows.map(({ id }) => view.file(id)).filter(view.isTest);
  });
}

/** `touched` are changed paths, deleted ones too, that may affect tests without the graph knowing. */
export function selectTests(view: IndexView, seeds: Seeds, touched: Iterable<string>, importsOnly = false): string[] {
  const graph = view.graph();
  const { files, origins, known } = seeds;
  const nodes = [...seeds.nodes, ...known.flatMap(({ node }) => node ?? [])];
  const isTest = view.cached('test set', () => new Set(allTests(view)));
  const selected = new Set<FileEntry>();
  const select = (id: number): void => {
    if (isTest.has(view.file(id))) selected.add(view.file(id));
  };
  for (const path of touched) for (const test of governedTests(view, path)) selected.add(test);
  for (const id of [...files, ...walkFiles(view, files, 'runtime').keys()]) select(id);
  if (importsOnly) for (const id of fileGraphOf(graph).closure(origins, Tie.loads)) select(id);

  const wholeFiles = files.flatMap((id) =>
    graph.withMembers(id).slice(view.file(id).flags & FileFlag.runsOnImport ? 0 : 1),
  );
  const changed = [...nodes, ...wholeFiles];
  for (const runner of runnersReaching(view, changed, selected)) {
    for (const test of isTest.has(runner) ? [runner] : governedTests(view, runner.path)) selected.add(test);
  }
  const typeTests = view.cached('type tests', () => allTests(view).filter((test) => TYPE_TEST.test(test.path)));
  if (typeTests.length > 0) {
    const users = fileGraphOf(graph).closure([...files, ...nodes.map((node) => graph.fileOf(node))], Tie.uses);
    for (const test of typeTests) if (users.has(test.id)) selected.add(test);
  }
  const isSource = (node: number): boolean =>
    isCode(view.file(graph.fileOf(node)).path) && !isTest.has(view.file(graph.fileOf(node)));
  if (changed.some(isSource)) for (const test of testsWithComputedImports(view)) selected.add(test);
  return allTests(view)
    .filter((test) => selected.has(test))
    .map((test) => test.path);
}
