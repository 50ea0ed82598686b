// The Python projects in a tree, and the runner that each one uses.

import { folderOf, foldersAbove, foldersFrom, joinPath, nameOf } from '../../files/paths.js';
import { isTestFile, MANIFESTS } from '../../languages/python/layout.js';
import { isPackage } from '../../languages/python/roots.js';
import type { Runner, TestProject } from '../../model/runner.js';
import { CONFIG_NAMES, configAbove, configIn } from '../pytest/config.js';
import { type Holding, holdings, isAmongTests } from './contents.js';

export interface PythonProject {
  folder: string;
  /** Where it is not pytest, files of plain functions still go to pytest. */
  runner: 'pytest' | 'django' | 'unittest';
  /** The files that say what is installed. */
  manifests: string[];
  /** Undefined for a file that is not Python, or that belongs to a project further down. */
  holdingOf(path: string): Holding | undefined;
}

/** A helper may give tests to the classes that extend its own. */
export const consults = (path: string): boolean =>
  path.endsWith('.py') && (isAmongTests(path) || nameOf(path) === 'manage.py');

export const loadDriver: Runner['driver'] = async () => (await import('./driver.js')).drive;

const isDependencyList = (path: string): boolean =>
  [...MANIFESTS, 'Pipfile', 'tox.ini'].includes(nameOf(path)) || /requirements[^/]*(\/[^/]+)?\.(txt|in)$/.test(path);

const dependencyLists = (project: TestProject, folder: string): string[] =>
  [...project.filesIn(folder), ...project.filesIn(joinPath(folder, 'requirements'))].filter(isDependencyList);

function listsPytest(project: TestProject, path: string): boolean {
  const words = (project.read(path) ?? '').replace(/#.*/g, '').split(/[^\w.-]+/);
  return words.some((word) => /^pytest([-_]|$)/i.test(word));
}

const hasDjango = (project: TestProject, folder: string): boolean =>
  project.importsOf(joinPath(folder, 'manage.py')).some((name) => /^(django|configurations)\b/.test(name));

function projectFolders(project: TestProject): Set<string> {
  const holding = (...names: string[]): string[] => names.flatMap((name) => project.filesNamed(name)).map(folderOf);
  const isTop = (folder: string): boolean => !isPackage(project, folder);
  // These mark a project only where no config of pytest's does, since `src/manage.py` is tested from above.
  const lesser = [
    ...holding('manage.py').filter((folder) => hasDjango(project, folder)),
    ...holding('requirements.txt').filter((folder) => isTop(folder) && !isAmongTests(folder)),
  ];
  return new Set([
    '',
    ...holding(...MANIFESTS, 'Pipfile').filter(isTop),
    ...holding(...CONFIG_NAMES).filter((folder) => configIn(project, folder)),
    ...lesser.filter((folder) => !configAbove(project, folder)),
  ]);
}

function findProjects(project: TestProject): PythonProject[] {
  const held = holdings(project);
  if (held.size === 0 && !CONFIG_NAMES.some((name) => project.filesNamed(name).length > 0)) return [];
  const folders = projectFolders(project);
  const ownerOf = (path: string): string => foldersAbove(path).find((folder) => folders.has(folder)) ?? '';
  // A test's name gets a file listed, unless it could not be read.
  const unlisted = (path: string): Holding => (isTestFile(path) ? 'unknown' : 'none');
  const withConftest = new Set(project.filesNamed('conftest.py').map(ownerOf));
  return [...folders].sort().map((folder): PythonProject => {
    const manifests = foldersFrom(folder).flatMap((above) => dependencyLists(project, above));
    const hasPytest =
      configAbove(project, folder) !== undefined ||
      withConftest.has(folder) ||
      [...manifests, ...['tests', 'test'].flatMap((name) => dependencyLists(project, joinPath(folder, name)))].some(
        (path) => listsPytest(project, path),
      );
    return {
      folder,
      manifests,
      runner: hasPytest ? 'pytest' : hasDjango(project, folder) ? 'django' : 'unittest',
      holdingOf: (path) =>
        path.endsWith('.py') && ownerOf(path) === folder ? (held.get(path) ?? unlisted(path)) : undefined,
    };
  });
}

export const pythonProjects = (project: TestProject): PythonProject[] =>
  project.memo('python test projects', () => findProjects(project));
