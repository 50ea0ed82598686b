// The tests to run for a change. When in doubt, a test is selected.
import { isCode } from '../../frameworks/registry.js';
import type { Derived } from '../../index/derived.js';
import { RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import type { Found } from '../openings/find.js';
import type { Opening } from '../openings/opening.js';
import { isTemplate, nodesOfFiles, walkFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { computedImporters, gapsReaching } from '../unknowns/gaps.js';
import { testsThroughUnread } from '../unknowns/unread.js';
import { codeAroundTests, governedTests, inlineTests, runsAroundTests } from './governed.js';
import { BATCH_SIZE, spreadForwards } from './runs.js';
import { allTests } from './suites.js';
import { testsOfOpenings, testsThatMayLoad } from './widen.js';

const TYPE_TEST = /[.-](test|spec)-d\.[cm]?tsx?$/;
/** Bounds what a server keeps: each batch takes four bytes a node. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;

/** By a test file's id, why it is selected, as a phrase. */
export type Selection = Map<number, string>;
type Select = (tests: Iterable<number>, why: string) => void;

interface Batches {
  tests: FileEntry[];
  /** The configs and set-up files that run around tests come first: one of them may select all the rest. */
  batches: FileEntry[][];
  around: Set<FileEntry[]>;
  /** By a test file's id, the code of each file that runs around it. */
  setups: Map<number, number[][]>;
  /** The tests that may have a whole program running beside them. */
  remote: Set<number>;
  /** What each batch reaches. */
  masks: Map<FileEntry[], Int32Array>;
}

const BATCHES: Derived<Batches> = {
  build(snapshot) {
    const around = [...snapshot.byId.values()].filter((file) => runsAroundTests(snapshot, file));
    const inBatches = (files: FileEntry[]): FileEntry[][] =>
      Array.from({ length: Math.ceil(files.length / BATCH_SIZE) }, (_, at) =>
        files.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
      );
    const tests = allTests(snapshot);
    const first = inBatches(around);
    const setups = new Map<number, number[][]>();
    for (const file of around) {
      const code = codeAroundTests(snapshot, file);
      for (const { id } of governedTests(snapshot, file.path)) pushTo(setups, id, code);
    }
    const remote = new Set(testsThatMayLoad(snapshot, []));
    return {
      tests,
      batches: [...first, ...inBatches(tests)],
      around: new Set(first),
      setups,
      remote,
      masks: new Map(),
    };
  },
  update: (kept, _delta, snapshot) => (kept.tests === allTests(snapshot) ? kept : undefined),
};

function masksOf(snapshot: Snapshot, batch: FileEntry[]): Int32Array {
  const graph = snapshot.graph();
  const { masks: kept, around, setups, remote } = snapshot.get(BATCHES);
  if (kept.size * graph.nodeCount * 4 > MAX_KEPT_BYTES) kept.clear();
  return getOrCreate(kept, batch, () => {
    if (around.has(batch))
      return spreadForwards(
        snapshot,
        batch.map((file) => codeAroundTests(snapshot, file)),
      );
    const isMixed = (file: FileEntry): boolean => graph.filesWithTests.has(file.id) && !snapshot.isTest(file);
    return spreadForwards(
      snapshot,
      // A test may call, through an interface, an object that only its set-up makes.
      batch.map((file) => [
        ...(isMixed(file) ? inlineTests(snapshot, file) : graph.withMembers(file.id)),
        ...(setups.get(file.id) ?? []).flat(),
      ]),
      batch.reduce((bits, { id }, at) => (remote.has(id) ? bits | (1 << at) : bits), 0),
    );
  });
}

const idsOf = (files: readonly FileEntry[]): number[] => files.map(({ id }) => id);

/** `isOpen` says whether a test is still in question. */
function selectRunners(
  snapshot: Snapshot,
  nodes: readonly number[],
  loaders: ReadonlySet<number>,
  select: Select,
  isOpen: (test: number) => boolean,
): void {
  const { batches, around } = snapshot.get(BATCHES);
  const isLoadedAround = [...around].flat().some(({ id }) => loaders.has(id));
  for (const batch of batches) {
    // A test cannot run code in a file that it never loads, so most batches need no look.
    if (!isLoadedAround && !batch.some((file) => loaders.has(file.id))) continue;
    if (!around.has(batch) && !batch.some(({ id }) => isOpen(id))) continue;
    const masks = masksOf(snapshot, batch);
    const reached = nodes.reduce((mask, node) => mask | (masks[node] as number), 0);
    for (const runner of batch.filter((_, position) => reached & (1 << position))) {
      if (!around.has(batch)) select([runner.id], 'may run the change');
      else select(idsOf(governedTests(snapshot, runner.path)), `runs under ${runner.path}, which reaches the change`);
    }
  }
}

/** An opening beyond a request matters only to a test that can run the code which makes the request. */
function testsOfRemote(snapshot: Snapshot, openings: readonly Opening[], candidates: ReadonlySet<number>): number[] {
  if (candidates.size === 0) return [];
  const found = new Set(testsOfOpenings(snapshot, openings));
  const through = openings.flatMap((opening) => opening.through ?? []);
  const homes = new Set(through.map((node) => snapshot.graph().fileOf(node)));
  const add: Select = (tests) => {
    for (const test of tests) found.add(test);
  };
  const isOpen = (test: number): boolean => candidates.has(test) && !found.has(test);
  selectRunners(snapshot, through, snapshot.fileGraph().closure(homes, RUNTIME_TIES), add, isOpen);
  return [...candidates].filter((test) => found.has(test));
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

/** `touched` are changed paths, deleted ones too, that may affect tests without the graph knowing. */
export function selectTests(
  snapshot: Snapshot,
  seeds: Seeds,
  touched: readonly string[],
  { openings: all, clients }: Pick<Found, 'openings' | 'clients'>,
  importsOnly = false,
): Selection {
  const graph = snapshot.graph();
  const { files, origins, known } = seeds;
  const openings = all.filter(({ isRemote }) => !isRemote);
  const nodes = [
    ...seeds.nodes,
    ...known.flatMap(({ node }) => node ?? []),
    ...openings.flatMap(({ through = [] }) => through),
  ];
  const reasons: Selection = new Map();
  const select: Select = (ids, why) => {
    for (const id of ids) if (!reasons.has(id)) reasons.set(id, why);
  };
  // A template runs only for the code that renders it, and not for all that uses that code's file.
  const modules = files.filter((id) => !isTemplate(snapshot, id));
  select([...files, ...walkFiles(snapshot, modules, 'runtime').keys()], 'uses a changed file');
  if (importsOnly) select(snapshot.fileGraph().closure(origins, Tie.loads), 'loads a changed file');
  for (const path of touched)
    select(idsOf(governedTests(snapshot, path)), `may depend on ${path} without importing it`);

  const changed = [...nodes, ...nodesOfFiles(snapshot, files)];
  const changedFiles = new Set([...files, ...nodes.map((node) => graph.fileOf(node))]);
  const loaders = snapshot.fileGraph().closure(changedFiles, RUNTIME_TIES);
  const isOpen = (test: number): boolean => !reasons.has(test);
  selectRunners(snapshot, changed, loaders, select, isOpen);
  const tests = allTests(snapshot);
  const typeTests = idsOf(tests.filter(({ path }) => TYPE_TEST.test(path)));
  if (typeTests.length > 0) {
    const users = snapshot.fileGraph().closure(changedFiles, Tie.uses);
    select(
      typeTests.filter((id) => users.has(id)),
      'checks types that depend on the change',
    );
  }
  const unseen = 'may come to the change by a way that the graph cannot see';
  select(testsOfOpenings(snapshot, openings), unseen);
  const remote = all.filter(({ isRemote }) => isRemote);
  if (remote.length > 0)
    select(testsOfRemote(snapshot, remote, new Set(testsThatMayLoad(snapshot, clients).filter(isOpen))), unseen);
  select(idsOf(testsThroughUnread(snapshot, touched)), 'may come to the change through code that could not be read');
  const changesSource = [...changedFiles]
    .map(snapshot.file)
    .some((file) => isCode(file.path) && !snapshot.isTest(file));
  if (changesSource) select(doubtfulFiles(snapshot, loaders), 'loads an import that may mean the change');
  return new Map(tests.flatMap(({ id }) => (reasons.has(id) ? [[id, reasons.get(id) as string]] : [])));
}
