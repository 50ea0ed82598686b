// Files that affect tests without being imported by them.
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from '../../files/paths.js';
import { governedScope, isCode, LANGUAGES, languageOf } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { RUNTIME_TIES } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { TEST_SETTING } from '../../index/suites.js';
import { Edge, Flag } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { allTests, suiteOf } from './suites.js';

export const MANIFESTS = LANGUAGES.flatMap((language) => language.manifests ?? []);
const FIXTURE = /(^|\/)_*(fixtures?|snapshots?|testdata|test-data|golden)_*\/|\.snap$/i;
const IN_TEST_FOLDER = /(^|\/)_*(tests?|specs?|e2e)_*\//i;
const INERT =
  /\.(md|markdown|rst|adoc)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|CODEOWNERS|CHANGELOG)[^/]*$|(^|\/)\.(gitignore|gitattributes|editorconfig|prettier\w*|eslint\w*)[^/]*$|^\.(github|vscode|idea|cursor|claude|changeset|husky|cograph[\w-]*)\/|^(cograph|\.mcp)\.json$/;

/** Documentation and editor settings, unless they serve as test data. */
export function isInert(path: string): boolean {
  return INERT.test(path) && !isCode(path) && !FIXTURE.test(path) && !IN_TEST_FOLDER.test(path);
}

/** The symbols that are tests inside an ordinary source file. */
export function inlineTests(snapshot: Snapshot, file: FileEntry): number[] {
  const graph = snapshot.graph();
  return graph
    .withMembers(file.id)
    .filter((node) => node !== file.id && graph.bits(graph.containerEdge(node)) & Flag.test);
}

const isTestData = (path: string): boolean => FIXTURE.test(path) || IN_TEST_FOLDER.test(path);

/** The folders of the packages that hold a path, nearest first. */
const packagesAbove = (snapshot: Snapshot, path: string): string[] =>
  foldersAbove(path).filter(
    (folder) => folder === '' || MANIFESTS.some((name) => snapshot.byPath.has(joinPath(folder, name))),
  );

export function testsOfPackage(snapshot: Snapshot, path: string): FileEntry[] {
  // `test/fixtures/app/package.json` has no tests below it, so the search goes on upwards.
  for (const folder of packagesAbove(snapshot, path)) {
    const tests = allTests(snapshot).filter((test) => isInside(test.path, folder));
    if (tests.length > 0 || !isTestData(`${folder}/`)) return tests;
  }
  return [];
}

const USERS_OF_PACKAGES = keptUnless(altersGraph, () => new Map<string, Set<number>>());

/** A package's code may read its resources and needs its dependencies, whichever package's test runs that code. */
function testsUsingPackage(snapshot: Snapshot, path: string): FileEntry[] {
  const [folder = ''] = packagesAbove(snapshot, path);
  if (folder === '' || isTestData(path)) return [];
  const users = getOrCreate(snapshot.get(USERS_OF_PACKAGES), folder, () => {
    const own = [...snapshot.byId.values()].filter((file) => isInside(file.path, folder));
    return snapshot.fileGraph().closure(
      own.map(({ id }) => id),
      RUNTIME_TIES,
    );
  });
  return allTests(snapshot).filter((test) => users.has(test.id) && !isInside(test.path, folder));
}

/** Undefined unless a runner has the file for a config or a set-up file. */
function testsOfSuites(snapshot: Snapshot, path: string): FileEntry[] | undefined {
  const suites = snapshot
    .get(TEST_SETTING)
    .suites.filter(({ configs, setups }) => configs.includes(path) || setups.some((setup) => setup.path === path));
  if (suites.length === 0) return undefined;
  // A runner that is not known may share the file.
  const strays = new Set(testsOfPackage(snapshot, path));
  return allTests(snapshot).filter((test) => {
    const own = suiteOf(snapshot, test);
    if (!own) return strays.has(test);
    return suites.some((suite) => {
      // One runner may run a file under several configs.
      const mayRun = suite.runner === own.runner && suite.folder === own.folder;
      if (suite !== own && !(mayRun && /owns|runs/.test(suite.claims(test.path) ?? ''))) return false;
      const setups = suite.setups.filter((setup) => setup.path === path);
      return suite.configs.includes(path) || setups.some(({ governs }) => governs?.(test.path) ?? true);
    });
  });
}

/** The configs that name a file as one to load before their tests. */
function configsLoading(snapshot: Snapshot, file: FileEntry): string[] {
  const graph = snapshot.graph();
  const edges = [...graph.incoming.of(file.id)].filter((edge) => graph.kind(edge) === Edge.sets_up);
  return edges.map((edge) => snapshot.file(graph.fileOf(graph.from(edge))).path);
}

/** Whether a file's code runs around tests that do not import it. */
export function runsAroundTests(snapshot: Snapshot, file: FileEntry): boolean {
  if (!(file.flags & FileFlag.hasFacts)) return false;
  if (snapshot.get(TEST_SETTING).setups.has(file.path)) return true;
  return !snapshot.isTest(file) && ((file.flags & FileFlag.governs) !== 0 || configsLoading(snapshot, file).length > 0);
}

/** What a set-up file runs around other files' tests. */
export function codeAroundTests(snapshot: Snapshot, { id, path }: FileEntry): number[] {
  const setups = snapshot.get(TEST_SETTING).suites.flatMap((suite) => suite.setups.filter((one) => one.path === path));
  return setups.length > 0 && setups.every(({ isTopLevel }) => isTopLevel) ? [id] : snapshot.graph().withMembers(id);
}

/** The tests that a file may affect although the graph has no path from them to it. */
export function governedTests(snapshot: Snapshot, path: string): FileEntry[] {
  if (FIXTURE.test(path)) return testsOfPackage(snapshot, path);
  const scope = governedScope(path);
  const ofSuites = testsOfSuites(snapshot, path);
  if (scope === 'folder') {
    const own = allTests(snapshot).filter((test) => isInside(test.path, folderOf(path)) || ofSuites?.includes(test));
    return MANIFESTS.includes(nameOf(path)) ? [...own, ...testsUsingPackage(snapshot, path)] : own;
  }
  if (ofSuites) return ofSuites;
  const file = snapshot.byPath.get(path);
  const configs = file ? configsLoading(snapshot, file) : [];
  if (configs.length > 0) return configs.flatMap((config) => testsOfPackage(snapshot, config));
  const isImported = file && snapshot.graph().incoming.of(file.id).length > 0;
  const isInGraph =
    languageOf(path)?.depth === 'graph' ? !file || file.flags & FileFlag.hasFacts : isImported || isInert(path);
  if (scope === 'package') return testsOfPackage(snapshot, path);
  return isInGraph ? [] : [...testsOfPackage(snapshot, path), ...testsUsingPackage(snapshot, path)];
}

/** Of the files that load something, those whose own code runs around tests. A config that only names a set-up file runs none of it. */
export function aroundTestsAmong(
  snapshot: Snapshot,
  loaders: ReadonlySet<number>,
  loaded: readonly number[],
): FileEntry[] {
  const [graph, links] = [snapshot.graph(), snapshot.fileGraph()];
  const loadsItself = (id: number): boolean =>
    loaded.includes(id) ||
    links.outgoing.of(id).some((link) => loaders.has(links.to(link)) && graph.kind(links.edge(link)) !== Edge.sets_up);
  return [...loaders].map(snapshot.file).filter((file) => runsAroundTests(snapshot, file) && loadsItself(file.id));
}
