// Files that affect tests without being imported by them.
import { folderOf, foldersAbove, isInside, joinPath } from '../../files/paths.js';
import { governedScope, isCode, LANGUAGES, languageOf } from '../../frameworks/registry.js';
import type { IndexView } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Flag } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';

const MANIFESTS = LANGUAGES.flatMap((language) => language.manifests ?? []);
const FIXTURE = /(^|\/)_*(fixtures?|snapshots?|testdata|test-data|golden)_*\/|\.snap$/i;
const IN_TEST_FOLDER = /(^|\/)_*(tests?|specs?|e2e)_*\//i;
const INERT =
  /\.(md|markdown|rst|adoc)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|CODEOWNERS|CHANGELOG)[^/]*$|(^|\/)\.(gitignore|gitattributes|editorconfig|prettier\w*|eslint\w*)[^/]*$|^\.(github|vscode|idea|cursor|claude|changeset|husky|cograph[\w-]*)\/|^(cograph|\.mcp)\.json$/;

/** Documentation and editor settings, unless they serve as test data. */
export function isInert(path: string): boolean {
  return INERT.test(path) && !isCode(path) && !FIXTURE.test(path) && !IN_TEST_FOLDER.test(path);
}

/** The symbols that are tests inside an ordinary source file. */
export function inlineTests(view: IndexView, file: FileEntry): number[] {
  const graph = view.graph();
  return graph
    .withMembers(file.id)
    .filter((node) => node !== file.id && graph.bits(graph.containerEdge(node)) & Flag.test);
}

/** Test files, and source files that hold tests. */
export function allTests(view: IndexView): FileEntry[] {
  return view.cached('tests', () => {
    const holders = view.graph().filesWithTests;
    const tests = [...view.byId.values()].filter((file) => holders.has(file.id) || view.isTest(file));
    return tests.sort((a, b) => compareText(a.path, b.path));
  });
}

function testsOfPackage(view: IndexView, path: string): FileEntry[] {
  // A fixture may have a manifest of its own, and no tests below it.
  for (const folder of foldersAbove(path)) {
    if (folder !== '' && !MANIFESTS.some((name) => view.byPath.has(joinPath(folder, name)))) continue;
    const tests = allTests(view).filter((test) => isInside(test.path, folder));
    if (tests.length > 0 || !(FIXTURE.test(`${folder}/`) || IN_TEST_FOLDER.test(`${folder}/`))) return tests;
  }
  return [];
}

/** The tests that a file may affect although the graph has no path from them to it. */
export function governedTests(view: IndexView, path: string): FileEntry[] {
  if (FIXTURE.test(path)) return testsOfPackage(view, path);
  const scope = governedScope(path);
  if (scope === 'folder') return allTests(view).filter((test) => isInside(test.path, folderOf(path)));
  const file = view.byPath.get(path);
  const isImported = file && view.graph().incoming.of(file.id).length > 0;
  const isInGraph =
    languageOf(path)?.depth === 'graph' ? !file || file.flags & FileFlag.hasFacts : isImported || isInert(path);
  return scope === 'package' || !isInGraph ? testsOfPackage(view, path) : [];
}
