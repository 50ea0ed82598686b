import { folderOf, isInside, joinPath } from '../../files/paths.js';
import { packageFolder } from '../../languages/rust/cargo.js';
import { parentOf } from '../../languages/rust/resolve.js';
import type { Suite, TestProject } from '../../model/runner.js';
import type { Framework } from '../framework.js';
import { invocationsOf } from './commands.js';
import { homesOf, placementsOf } from './homes.js';
import { outlineOf } from './outline.js';
import { readCompiledCases, readStartedBinaries } from './programs.js';
import { targetsOf } from './targets.js';

function suiteOf(project: TestProject, folder: string): Suite {
  const isOwn = (path: string): boolean => path.endsWith('.rs') && packageFolder(project, path) === folder;
  return {
    folder,
    configs: [joinPath(folder, 'Cargo.toml')],
    setups: [],
    consults: (path) => path.endsWith('.rs'),
    // A file of an integration test shows no test if macros declare them, or if it has no harness.
    declares(path) {
      if (!isOwn(path)) return false;
      const isRoot = targetsOf(project, folder).some(({ kind, root }) => kind === 'test' && root === path);
      return (isRoot || isInside(path, joinPath(folder, 'tests'))) && homesOf(project, folder, path).length > 0;
    },
    claims(path) {
      if (!isOwn(path)) return undefined;
      if (homesOf(project, folder, path).length > 0) return 'owns';
      // Tests that no crate has, as when a `mod` is forgotten, must not pass in silence.
      const isLost = outlineOf(project, path).tests.length > 0 && placementsOf(project, folder, path).length === 0;
      const isTestData =
        isInside(path, joinPath(folder, 'tests')) && !/\/(main|mod)\.rs$/.test(parentOf(project, path) ?? '');
      return isLost && !isTestData ? undefined : 'excludes';
    },
    invocations: (files, current) => invocationsOf(current, folder, files),
  };
}

export const cargo: Framework = {
  name: 'Cargo',
  languages: ['Rust'],
  read(file) {
    readStartedBinaries(file);
    readCompiledCases(file);
  },
  runner: {
    name: 'cargo',
    reads:
      'Each package’s targets, with `test`, `harness` and `required-features`; the tree of modules and their `cfg`. Doc tests run with any other test of their package.',
    suites: (project) => project.filesNamed('Cargo.toml').map((path) => suiteOf(project, folderOf(path))),
    driver: async () => (await import('./driver.js')).driver,
  },
};
