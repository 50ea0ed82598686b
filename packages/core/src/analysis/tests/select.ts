// The tests to run for a change. When in doubt, a test is selected.
import { isCode } from '../../frameworks/registry.js';
import { altersFileList } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import type { Found } from '../openings/find.js';
import type { Opening } from '../openings/opening.js';
import { isTemplate, nodesOfFiles, walkFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { computedImporters, gapsReaching } from '../unknowns/gaps.js';
import { testsThroughUnread } from '../unknowns/unread.js';
import { governedTests } from './governed.js';
import { type Select, selectRunners } from './runners.js';
import { testsAmong } from './suites.js';
import { testsOfOpenings, testsThatMayLoad } from './widen.js';

const TYPE_TEST = /[.-](test|spec)-d\.[cm]?tsx?$/;

/** By a test file's id, why it is selected, as a phrase. */
export type Selection = Map<number, string>;

const TYPE_TESTS = keptUnless(altersFileList, ({ byId }) =>
  [...byId.values()].flatMap(({ id, path }) => (TYPE_TEST.test(path) ? id : [])),
);

const idsOf = (files: readonly FileEntry[]): number[] => files.map(({ id }) => id);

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
  const typeTests = snapshot.get(TYPE_TESTS);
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
  return new Map(testsAmong(snapshot, reasons.keys()).map(({ id }) => [id, reasons.get(id) as string]));
}
