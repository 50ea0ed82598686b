// Files that affect tests without being imported by them.
import { folderOf, foldersAbove, isInside, joinPath } from '../../files/paths.js';
import { governedScope, isCode, LANGUAGES, languageOf } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Flag } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';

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

export const holdsTests = (snapshot: Snapshot, file: FileEntry): boolean =>
  snapshot.isTest(file) || snapshot.graph().filesWithTests.has(file.id);

const TESTS = keptUnless(altersGraph, (snapshot) => {
  const tests = [...snapshot.byId.values()].filter((file) => holdsTests(snapshot, file));
  return tests.sort((a, b) => compareText(a.path, b.path));
});

/** Test files, and source files that hold tests. */
export const allTests = (snapshot: Snapshot): FileEntry[] => snapshot.get(TESTS);

export function testsOfPackage(snapshot: Snapshot, path: string): FileEntry[] {
  // `test/fixtures/app/package.json` has no tests below it, so the search goes on upwards.
  for (const folder of foldersAbove(path)) {
    if (folder !== '' && !MANIFESTS.some((name) => snapshot.byPath.has(joinPath(folder, name)))) continue;
    const tests = allTests(snapshot).filter((test) => isInside(test.path, folder));
    if (tests.length > 0 || !(FIXTURE.test(`${folder}/`) || IN_TEST_FOLDER.test(`${folder}/`))) return tests;
  }
  return [];
}

/** The tests that a file may affect although the graph has no path from them to it. */
export function governedTests(snapshot: Snapshot, path: string): FileEntry[] {
  if (FIXTURE.test(path)) return testsOfPackage(snapshot, path);
  const scope = governedScope(path);
  if (scope === 'folder') return allTests(snapshot).filter((test) => isInside(test.path, folderOf(path)));
  const file = snapshot.byPath.get(path);
  const isImported = file && snapshot.graph().incoming.of(file.id).length > 0;
  const isInGraph =
    languageOf(path)?.depth === 'graph' ? !file || file.flags & FileFlag.hasFacts : isImported || isInert(path);
  return scope === 'package' || !isInGraph ? testsOfPackage(snapshot, path) : [];
}
