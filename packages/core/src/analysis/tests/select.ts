// The tests to run for a change. When in doubt, a test is selected.
import { isCode } from '../../frameworks/registry.js';
import { fileGraphOf, RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import type { Graph } from '../../index/graph/graph.js';
import type { IndexView } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { getOrCreate } from '../../support/collections.js';
import { walkFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { gapsReaching } from '../unknowns/unknowns.js';
import { testsThroughUnread } from '../unknowns/unread.js';
import { allTests, governedTests, inlineTests } from './governed.js';
import { BATCH_SIZE, spreadForwards } from './runs.js';

const TYPE_TEST = /[.-](test|spec)-d\.[cm]?tsx?$/;
/** Bounds what a server keeps: each batch takes four bytes a node. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const spreads = new WeakMap<Graph, Map<string, Int32Array>>();

/** The configs and set-up files that run around tests come first: one of them may select all the rest. */
function runnerBatches(view: IndexView): FileEntry[][] {
  return view.cached('runner batches', () => {
    const around = [...view.byId.values()].filter(
      (file) => file.flags & FileFlag.governs && file.flags & FileFlag.hasFacts && !view.isTest(file),
    );
    const inBatches = (files: FileEntry[]): FileEntry[][] =>
      Array.from({ length: Math.ceil(files.length / BATCH_SIZE) }, (_, at) =>
        files.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
      );
    return [...inBatches(around), ...inBatches(allTests(view))];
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
      view,
      batch.map((file) => (isMixed(file) ? inlineTests(view, file) : graph.withMembers(file.id))),
    );
  });
}

function selectRunners(
  view: IndexView,
  nodes: readonly number[],
  loaders: ReadonlySet<number>,
  selected: Set<FileEntry>,
): void {
  for (const batch of runnerBatches(view)) {
    // A test cannot run code in a file that it never loads, so most batches need no look.
    if (!batch.some((file) => loaders.has(file.id) && !selected.has(file))) continue;
    const masks = masksOf(view, batch);
    const reached = nodes.reduce((mask, node) => mask | (masks[node] as number), 0);
    for (const runner of batch.filter((_, position) => reached & (1 << position))) {
      const isTest = view.isTest(runner) || view.graph().filesWithTests.has(runner.id);
      for (const test of isTest ? [runner] : governedTests(view, runner.path)) selected.add(test);
    }
  }
}

/** Tests with an import that may mean anything, and those that load an unresolved one that may mean a changed file. */
function doubtfulFiles(view: IndexView, loaders: ReadonlySet<number>): number[] {
  const open = gapsReaching(view, loaders);
  const aimed = open.filter(({ hint }) => hint !== null).map(({ fileId }) => fileId);
  return [...open.map(({ fileId }) => fileId), ...fileGraphOf(view.graph()).closure(aimed, RUNTIME_TIES)];
}

/** `touched` are changed paths, deleted ones too, that may affect tests without the graph knowing. */
export function selectTests(view: IndexView, seeds: Seeds, touched: readonly string[], importsOnly = false): string[] {
  const graph = view.graph();
  const { files, origins, known } = seeds;
  const nodes = [...seeds.nodes, ...known.flatMap(({ node }) => node ?? [])];
  const isTest = view.cached('test set', () => new Set(allTests(view)));
  const selected = new Set<FileEntry>();
  const select = (id: number): void => {
    if (isTest.has(view.file(id))) selected.add(view.file(id));
  };
  for (const path of touched) for (const test of governedTests(view, path)) selected.add(test);
  for (const test of testsThroughUnread(view, touched)) selected.add(test);
  for (const id of [...files, ...walkFiles(view, files, 'runtime').keys()]) select(id);
  if (importsOnly) for (const id of fileGraphOf(graph).closure(origins, Tie.loads)) select(id);

  const wholeFiles = files.flatMap((id) =>
    graph.withMembers(id).slice(view.file(id).flags & FileFlag.runsOnImport ? 0 : 1),
  );
  const changed = [...nodes, ...wholeFiles];
  const changedFiles = new Set([...files, ...nodes.map((node) => graph.fileOf(node))]);
  const loaders = fileGraphOf(graph).closure(changedFiles, RUNTIME_TIES);
  selectRunners(view, changed, loaders, selected);
  const typeTests = view.cached('type tests', () => allTests(view).filter((test) => TYPE_TEST.test(test.path)));
  if (typeTests.length > 0) {
    const users = fileGraphOf(graph).closure(changedFiles, Tie.uses);
    for (const test of typeTests) if (users.has(test.id)) selected.add(test);
  }
  const changesSource = [...changedFiles].map(view.file).some((file) => isCode(file.path) && !view.isTest(file));
  if (changesSource) for (const id of doubtfulFiles(view, loaders)) select(id);
  return allTests(view)
    .filter((test) => selected.has(test))
    .map((test) => test.path);
}
