import { folderOf, isInside, joinPath } from '../../files/paths.js';
import { isTestFile, TEST_SETUP_KEY } from '../../languages/go/resolve.js';
import type { Setup, Suite, TestProject } from '../../model/runner.js';
import type { Framework } from '../framework.js';
import { invocationsOf } from './commands.js';
import { readBuiltPrograms } from './programs.js';
import { testFile } from './test-files.js';

/** The folders that `./...` passes over. */
const IGNORED = /(^|\/)(vendor|[_.][^/]*)\//;

function setupsIn(project: TestProject, folder: string): Setup[] {
  return project
    .providers(TEST_SETUP_KEY)
    .filter(({ path }) => isInside(path, folder))
    .map(({ path, value }) => ({
      path,
      governs: (test) => folderOf(test) === folderOf(path),
      isTopLevel: true,
      // Coverage is written before `TestMain` tears down.
      isGlobal: value === 'TestMain',
    }));
}

function suiteOf(project: TestProject, folder: string): Suite {
  return {
    folder,
    configs: ['go.mod', 'go.sum'].map((name) => joinPath(folder, name)),
    setups: setupsIn(project, folder),
    claims(path) {
      if (!isTestFile(path)) return undefined;
      const isIgnored = /(^|\/)testdata\//.test(path) || IGNORED.test(path.slice(folder.length));
      return !isIgnored && testFile(project, path) ? 'owns' : 'excludes';
    },
    invocations: (files, current) => invocationsOf(current, folder, files),
  };
}

/** A module's folders end where another's begin. */
function suitesOf(project: TestProject): Suite[] {
  const folders = project.filesNamed('go.mod').map(folderOf);
  return folders.map((folder) => {
    const suite = suiteOf(project, folder);
    const inner = folders.filter((other) => other !== folder && isInside(other, folder));
    return { ...suite, claims: (path) => (inner.some((one) => isInside(path, one)) ? undefined : suite.claims(path)) };
  });
}

export const goTest: Framework = {
  name: 'go test',
  languages: ['Go'],
  imports: /^os\/exec$|\/gexec$/,
  read: readBuiltPrograms,
  runner: {
    name: 'go',
    reads:
      'Modules and `go.work`; test, fuzz and example functions; build constraints; `TestMain`; the suites of testify, Ginkgo and gocheck.',
    records: true,
    suites: suitesOf,
    driver: async () => (await import('./driver.js')).driver,
  },
};
