// Files that affect tests without being imported by them.
import { folderOf, foldersAbove, joinPath, nameOf } from '../../files/paths.js';
import { governedScope, isCode, languageOf, MANIFESTS } from '../../frameworks/registry.js';
import { keptWithTies, RUNTIME_TIES } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { type RunnerSuite, TEST_SETTING } from '../../index/suites.js';
import { Edge, Flag } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { suiteOf, testCandidates, testsAmong, testsUnder } from './suites.js';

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
    const tests = testsUnder(snapshot, folder);
    if (tests.length > 0 || !isTestData(`${folder}/`)) return tests;
  }
  return [];
}

const usersOfPackages = keptWithTies(() => new Map<string, number[]>());

/** A package's code may read its resources and needs its dependencies, whichever package's test runs that code. */
function testsUsingPackage(snapshot: Snapshot, path: string): FileEntry[] {
  const [folder = ''] = packagesAbove(snapshot, path);
  if (folder === '' || isTestData(path)) return [];
  const users = getOrCreate(usersOfPackages(snapshot), folder, () => {
    const own = snapshot.paths.under(folder).flatMap((inner) => snapshot.byPath.get(inner)?.id ?? []);
    return [...snapshot.fileGraph().closure(own, RUNTIME_TIES)].slice(own.length);
  });
  return testsAmong(snapshot, users);
}

const suitesNaming = (snapshot: Snapshot, path: string): RunnerSuite[] =>
  snapshot
    .get(TEST_SETTING)
    .suites.filter(({ configs, setups }) => configs.includes(path) || setups.some((setup) => setup.path === path));

const OF_SUITES = new WeakMap<object, Map<string, FileEntry[] | undefined>>();

/** Undefined unless a runner has the file for a config or a set-up file. */
function testsOfSuites(snapshot: Snapshot, path: string): FileEntry[] | undefined {
  const known = OF_SUITES.get(testCandidates(snapshot)) ?? new Map<string, FileEntry[] | undefined>();
  OF_SUITES.set(testCandidates(snapshot), known);
  return getOrCreate(known, path, () => {
    const suites = suitesNaming(snapshot, path);
    if (suites.length === 0) return undefined;
    // A runner that is not known may share the file.
    const strays = testsOfPackage(snapshot, path).filter((test) => !suiteOf(snapshot, test));
    const near = new Set(suites.flatMap(({ folder }) => testsUnder(snapshot, folder)));
    const own = [...near].filter((test) => {
      const home = suiteOf(snapshot, test);
      return suites.some((suite) => {
        // One runner may run a file under several configs.
        const mayRun = suite.runner === home?.runner && suite.folder === home.folder;
        if (suite !== home && !(mayRun && /owns|runs/.test(suite.claims(test.path) ?? ''))) return false;
        const setups = suite.setups.filter((setup) => setup.path === path);
        return suite.configs.includes(path) || setups.some(({ governs }) => governs?.(test.path) ?? true);
      });
    });
    return [...own, ...strays];
  });
}

/** The configs that name a file as one to load before their tests. */
function configsLoading(snapshot: Snapshot, file: FileEntry): string[] {
  const graph = snapshot.graph();
  const { incoming } = graph;
  const configs: string[] = [];
  for (let at = incoming.first(file.id), end = incoming.end(file.id); at < end; at++)
    if (graph.kind(incoming.edge(at)) === Edge.sets_up) configs.push(graph.pathOf(graph.ownerOf(incoming.edge(at))));
  return configs;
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
    const own = [...new Set([...testsUnder(snapshot, folderOf(path)), ...(ofSuites ?? [])])];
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

/** Each of `governedTests` lies in one of these folders, which are far cheaper to tell. */
export function governedFolders(snapshot: Snapshot, file: FileEntry): string[] {
  const packageOf = (path: string): string =>
    packagesAbove(snapshot, path).find((folder) => !isTestData(`${folder}/`)) ?? '';
  const isCommon = languageOf(file.path)?.depth !== 'graph' || MANIFESTS.includes(nameOf(file.path));
  const folders = suitesNaming(snapshot, file.path).map(({ folder }) => folder);
  return isCommon ? [''] : [...folders, ...[file.path, ...configsLoading(snapshot, file)].map(packageOf)];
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
