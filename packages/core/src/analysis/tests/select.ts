// The tests to run for a change. When in doubt, a test is selected.
import { isCode } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { getOrCreate } from '../../support/collections.js';
import type { Opening } from '../openings/opening.js';
import { isTemplate, nodesOfFiles, walkFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { computedImporters, gapsReaching } from '../unknowns/gaps.js';
import { testsThroughUnread } from '../unknowns/unread.js';
import { allTests, governedTests, holdsTests, inlineTests } from './governed.js';
import { BATCH_SIZE, spreadForwards } from './runs.js';
import { testsOfOpenings } from './widen.js';

const TYPE_TEST = /[.-](test|spec)-d\.[cm]?tsx?$/;
/** Bounds what a server keeps: each batch takes four bytes a node. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;
/** What each batch of tests reaches. */
const MASKS = keptUnless(altersGraph, () => new Map<FileEntry[], Int32Array>());

const RUNNER_BATCHES = keptUnless(altersGraph, (snapshot) => {
  const around = [...snapshot.byId.values()].filter(
    (file) => file.flags & FileFlag.governs && file.flags & FileFlag.hasFacts && !snapshot.isTest(file),
  );
  const inBatches = (files: FileEntry[]): FileEntry[][] =>
    Array.from({ length: Math.ceil(files.length / BATCH_SIZE) }, (_, at) =>
      files.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
    );
  return [...inBatches(around), ...inBatches(allTests(snapshot))];
});

/** The configs and set-up files that run around tests come first: one of them may select all the rest. */
const runnerBatches = (snapshot: Snapshot): FileEntry[][] => snapshot.get(RUNNER_BATCHES);

function masksOf(snapshot: Snapshot, batch: FileEntry[]): Int32Array {
  const graph = snapshot.graph();
  const kept = snapshot.get(MASKS);
  if (kept.size * graph.nodeCount * 4 > MAX_KEPT_BYTES) kept.clear();
  return getOrCreate(kept, batch, () => {
    const isMixed = (file: FileEntry): boolean => graph.filesWithTests.has(file.id) && !snapshot.isTest(file);
    return spreadForwards(
      snapshot,
      batch.map((file) => (isMixed(file) ? inlineTests(snapshot, file) : graph.withMembers(file.id))),
    );
  });
}

function selectRunners(
  snapshot: Snapshot,
  nodes: readonly number[],
  loaders: ReadonlySet<number>,
  selected: Set<number>,
): void {
  for (const batch of runnerBatches(snapshot)) {
    // A test cannot run code in a file that it never loads, so most batches need no look.
    if (!batch.some((file) => loaders.has(file.id) && !selected.has(file.id))) continue;
    const masks = masksOf(snapshot, batch);
    const reached = nodes.reduce((mask, node) => mask | (masks[node] as number), 0);
    for (const runner of batch.filter((_, position) => reached & (1 << position))) {
      for (const test of holdsTests(snapshot, runner) ? [runner] : governedTests(snapshot, runner.path))
        selected.add(test.id);
    }
  }
}

/**
 * The files that may depend on the change through a gap in the graph: those with an import that may mean anything, such
 * as `import(name)`, and all that load an unresolved import with the name of a changed file.
 */
function doubtfulFiles(snapshot: Snapshot, loaders: ReadonlySet<number>): number[] {
  const open = gapsReaching(snapshot, loaders);
  const aimed = open.filter(({ hint }) => hint !== null).map(({ fileId }) => fileId);
  return [
    ...computedImporters(snapshot),
    ...open.map(({ fileId }) => fileId),
    ...snapshot.fileGraph().closure(aimed, RUNTIME_TIES),
  ];
}

const TYPE_TESTS = keptUnless(altersGraph, (snapshot) =>
  allTests(snapshot).filter((test) => TYPE_TEST.test(test.path)),
);

/** `touched` are changed paths, deleted ones too, that may affect tests without the graph knowing. */
export function selectTests(
  snapshot: Snapshot,
  seeds: Seeds,
  touched: readonly string[],
  openings: readonly Opening[],
  importsOnly = false,
): string[] {
  const graph = snapshot.graph();
  const { files, origins, known } = seeds;
  const nodes = [
    ...seeds.nodes,
    ...known.flatMap(({ node }) => node ?? []),
    ...openings.flatMap(({ through = [] }) => through),
  ];
  const selected = new Set(testsOfOpenings(snapshot, openings));
  const select = (id: number): void => {
    if (holdsTests(snapshot, snapshot.file(id))) selected.add(id);
  };
  for (const path of touched) for (const test of governedTests(snapshot, path)) selected.add(test.id);
  for (const test of testsThroughUnread(snapshot, touched)) selected.add(test.id);
  // A template runs only for the code that renders it, and not for all that uses that code's file.
  const modules = files.filter((id) => !isTemplate(snapshot, id));
  for (const id of [...files, ...walkFiles(snapshot, modules, 'runtime').keys()]) select(id);
  if (importsOnly) for (const id of snapshot.fileGraph().closure(origins, Tie.loads)) select(id);

  const changed = [...nodes, ...nodesOfFiles(snapshot, files)];
  const changedFiles = new Set([...files, ...nodes.map((node) => graph.fileOf(node))]);
  const loaders = snapshot.fileGraph().closure(changedFiles, RUNTIME_TIES);
  selectRunners(snapshot, changed, loaders, selected);
  const typeTests = snapshot.get(TYPE_TESTS);
  if (typeTests.length > 0) {
    const users = snapshot.fileGraph().closure(changedFiles, Tie.uses);
    for (const test of typeTests) if (users.has(test.id)) selected.add(test.id);
  }
  const changesSource = [...changedFiles]
    .map(snapshot.file)
    .some((file) => isCode(file.path) && !snapshot.isTest(file));
  if (changesSource) for (const id of doubtfulFiles(snapshot, loaders)) select(id);
  return allTests(snapshot)
    .filter((test) => selected.has(test.id))
    .map((test) => test.path);
}
