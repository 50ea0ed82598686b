// What unittest and Django's runner share: both load TestCase classes from modules.

import { folderOf, foldersAbove, nameOf, relativeOrDot } from '../../files/paths.js';
import { isPackage } from '../../languages/python/roots.js';
import type { Suite, TestProject } from '../../model/runner.js';
import { literalPattern } from './fnmatch.js';
import { consults, type PythonProject, pythonProjects } from './projects.js';

export function caseSuites(
  project: TestProject,
  runner: PythonProject['runner'],
  specifics: (folder: string) => Pick<Suite, 'setups' | 'invocations'>,
): Suite[] {
  return pythonProjects(project)
    .filter((python) => python.runner === runner)
    .map(({ folder, manifests, holdingOf }) => ({
      folder,
      configs: manifests,
      consults,
      claims(path) {
        const holding = holdingOf(path);
        if (holding === 'none') return 'excludes';
        return holding === 'cases' || holding === 'unknown' ? 'runs' : undefined;
      },
      ...specifics(folder),
    }));
}

/** Undefined where a dot in a name would be taken for a package's. */
export function moduleName(cwd: string, path: string): string | undefined {
  const stem = relativeOrDot(cwd, path).slice(0, -'.py'.length);
  return stem.includes('.') ? undefined : stem.replaceAll('/', '.');
}

/** The folder from which a file's top package is imported. */
export const importRoot = (project: TestProject, path: string): string =>
  foldersAbove(path).find((folder) => !isPackage(project, folder)) ?? '';

/** How discovery is pointed at one file. */
export const discoveryOf = (
  project: TestProject,
  cwd: string,
  path: string,
): Record<'start' | 'top' | 'pattern', string> => ({
  start: `./${relativeOrDot(cwd, folderOf(path))}`,
  top: `./${relativeOrDot(cwd, importRoot(project, path))}`,
  pattern: literalPattern(nameOf(path)),
});

export const positional = (names: readonly string[]): string[] =>
  names.some((name) => name.startsWith('-')) ? ['--', ...names] : [...names];
