// Which tests can run some code. Only those that load it are walked from, and what they reach is kept until the graph changes.
import { folderOf, isInside } from '../../files/paths.js';
import { altersFileList, altersGraph } from '../../index/delta.js';
import { type Derived, keptUnless } from '../../index/derived.js';
import { RUNTIME_TIES } from '../../index/graph/file-graph.js';
import type { NodeNumbers } from '../../index/graph/node-numbers.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { TEST_SETTING } from '../../index/suites.js';
import { Edge } from '../../model/edges.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { redirectsOf } from '../reach/redirects.js';
import { codeAroundTests, governedFolders, governedTests, inlineTests, runsAroundTests } from './governed.js';
import { BATCH_SIZE, RUNS, spreadForwards } from './runs.js';
import { testCandidates, testsAmong } from './suites.js';
import { testsThatMayLoad } from './widen.js';

export type Select = (tests: Iterable<number>, why: string) => void;

/** Bounds what a server keeps. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;

/** By a file's id: the walk that it was part of, and its bit in that. */
type Walks = Map<number, { masks: NodeNumbers; bit: number }>;

interface Reaches {
  tests: readonly FileEntry[];
  ofTests: Walks;
  /** Of the configs and set-up files that run around tests. */
  ofSetups: Walks;
  bytes: number;
  /** By a set-up file's id, the tests that it runs around. */
  governed: Map<number, Set<number>>;
  /** The tests that may have a whole program running beside them. */
  remote?: Set<number>;
}

const REACHES: Derived<Reaches> = {
  build: (snapshot) => ({
    tests: testCandidates(snapshot),
    ofTests: new Map(),
    ofSetups: new Map(),
    bytes: 0,
    governed: new Map(),
  }),
  update: (kept, delta, snapshot) =>
    !altersGraph(delta) && kept.tests === testCandidates(snapshot) ? kept : undefined,
};

const CONFIGS = keptUnless(altersFileList, ({ byId }) =>
  [...byId.values()].filter(({ flags }) => flags & FileFlag.governs),
);

/** All the files that run around tests, and have code to run. */
function setupsIn(snapshot: Snapshot): FileEntry[] {
  const graph = snapshot.graph();
  const configs = snapshot.get(CONFIGS);
  const named = [...snapshot.get(TEST_SETTING).setups].flatMap((path) => snapshot.byPath.get(path)?.id ?? []);
  const loaded = configs.flatMap(({ id }) => graph.outgoingOfKind(id, Edge.sets_up).map((edge) => graph.to(edge)));
  const hasCode = ({ id }: FileEntry): boolean =>
    graph.outgoing.of(id).some((edge) => graph.kind(edge) === Edge.contains || RUNS.has(graph.bits(edge)));
  return [...new Set([...configs.map(({ id }) => id), ...named, ...loaded])]
    .map(snapshot.file)
    .filter((file) => runsAroundTests(snapshot, file) && hasCode(file));
}

function governedBy(snapshot: Snapshot, { id, path }: FileEntry): Set<number> {
  const ids = (): Set<number> => new Set(governedTests(snapshot, path).map((test) => test.id));
  return getOrCreate(snapshot.get(REACHES).governed, id, ids);
}

function walkTests(snapshot: Snapshot): (batch: FileEntry[]) => NodeNumbers {
  const graph = snapshot.graph();
  const setups = once(() =>
    setupsIn(snapshot).map((file) => ({
      file,
      folders: [...new Set(governedFolders(snapshot, file))],
      code: once(() => codeAroundTests(snapshot, file)),
    })),
  );
  const byFolder = new Map<string, ReturnType<typeof setups>>();
  const rootsOf = (test: FileEntry): number[] => {
    const isMixed = graph.filesWithTests.has(test.id) && !snapshot.isTest(test);
    const near = getOrCreate(byFolder, folderOf(test.path), () =>
      setups().filter(({ folders }) => folders.some((folder) => isInside(test.path, folder))),
    );
    // A test may call, through an interface, an object that only its set-up makes.
    const around = near.filter(({ file }) => governedBy(snapshot, file).has(test.id));
    return (isMixed ? inlineTests(snapshot, test) : graph.withMembers(test.id)).concat(
      ...around.map(({ code }) => code()),
    );
  };
  return (batch) => {
    const kept = snapshot.get(REACHES);
    kept.remote ??= new Set(testsThatMayLoad(snapshot, []));
    const remote = batch.reduce((bits, { id }, at) => (kept.remote?.has(id) ? bits | (1 << at) : bits), 0);
    return spreadForwards(snapshot, batch.map(rootsOf), remote);
  };
}

/** Those of the files that reach one of the nodes. */
function reaching(
  snapshot: Snapshot,
  files: readonly FileEntry[],
  nodes: readonly number[],
  which: 'ofTests' | 'ofSetups',
  walk: (batch: FileEntry[]) => NodeNumbers,
): FileEntry[] {
  const kept = snapshot.get(REACHES);
  const found = new Set<number>();
  const reached = (masks: NodeNumbers): number => nodes.reduce((bits, node) => bits | masks.get(node), 0);
  const known = new Map<NodeNumbers, number>();
  const unwalked = files.filter(({ id }) => {
    const own = kept[which].get(id);
    if (own && getOrCreate(known, own.masks, () => reached(own.masks)) & own.bit) found.add(id);
    return !own;
  });
  for (let first = 0; first < unwalked.length; first += BATCH_SIZE) {
    const batch = unwalked.slice(first, first + BATCH_SIZE);
    const masks = walk(batch);
    const bits = reached(masks);
    if (kept.bytes > MAX_KEPT_BYTES) Object.assign(kept, { ofTests: new Map(), ofSetups: new Map(), bytes: 0 });
    kept.bytes += masks.bytes;
    for (const [at, { id }] of batch.entries()) {
      kept[which].set(id, { masks, bit: 1 << at });
      if (bits & (1 << at)) found.add(id);
    }
  }
  return files.filter(({ id }) => found.has(id));
}

/** `loaders` are the files that load the nodes. `isOpen` says whether a test is still in question. */
export function selectRunners(
  snapshot: Snapshot,
  nodes: readonly number[],
  loaders: ReadonlySet<number>,
  select: Select,
  isOpen: (test: number) => boolean,
): void {
  if (nodes.length === 0) return;
  const graph = snapshot.graph();
  // A test cannot run code in a file that neither it nor its set-up loads, unless a redirect takes it there.
  const followers = redirectsOf(snapshot).followers.map((node) => graph.fileOf(node));
  const candidates = new Set([...loaders, ...snapshot.fileGraph().closure(followers, RUNTIME_TIES)]);
  const around = [...candidates]
    .map(snapshot.file)
    .filter((file) => runsAroundTests(snapshot, file))
    .sort((a, b) => compareText(a.path, b.path));
  const walkSetups = (batch: FileEntry[]): NodeNumbers =>
    spreadForwards(
      snapshot,
      batch.map((file) => codeAroundTests(snapshot, file)),
    );
  // These come first, since one of them may select all the rest.
  for (const file of reaching(snapshot, around, nodes, 'ofSetups', walkSetups))
    select(governedBy(snapshot, file), `runs under ${file.path}, which reaches the change`);
  for (const file of around) for (const id of governedBy(snapshot, file)) candidates.add(id);
  const tests = testsAmong(snapshot, [...candidates].filter(isOpen));
  const runners = reaching(snapshot, tests, nodes, 'ofTests', walkTests(snapshot));
  select(
    runners.map(({ id }) => id),
    'may run the change',
  );
}
