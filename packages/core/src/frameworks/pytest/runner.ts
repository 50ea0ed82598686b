// Which files pytest collects, and the commands that run them.

import { globMatcher } from '../../files/globs.js';
import { folderOf, foldersAbove, isInside, joinPath, relativeOrDot } from '../../files/paths.js';
import type { Invocation, Runner, Setup, Suite, TestProject } from '../../model/runner.js';
import { isAmongTests } from '../python-runners/contents.js';
import { pythonFor } from '../python-runners/environment.js';
import { fnmatcher, literalPattern } from '../python-runners/fnmatch.js';
import { consults, loadDriver, type PythonProject, pythonProjects } from '../python-runners/projects.js';
import { configAbove, type PytestConfig, pathMatcher, pluginsOf } from './config.js';
import { shellQuoted } from './ini.js';
import { IGNORES } from './names.js';

type Matcher = (path: string) => boolean;

const NOT_ENTERED = ['*.egg', '.*', '_darcs', 'build', 'CVS', 'dist', 'node_modules', 'venv', '{arch}'];
/** pytest takes these for the start of a test's name, and has no way to escape them. */
const UNSAYABLE = /\[|::/;

const withFolders = (path: string): string[] => [path, ...foldersAbove(path)];

function ignoring(folder: string, paths: readonly string[], globs: readonly string[]): Matcher {
  const named = new Set(paths.map((path) => joinPath(folder, path)));
  const matches = fnmatcher(globs.map((glob) => joinPath(literalPattern(folder), glob)));
  return (path) => named.has(path) || matches(path);
}

/** Of the conftests that set one of the lists, only the nearest counts. */
function ignoredByConftests(project: TestProject): Matcher {
  const lists = Object.values(IGNORES).map((key) => {
    const entries = project.providers(key).map(({ path, value }): [string, Matcher] => {
      const [folder, items] = [folderOf(path), JSON.parse(value) as string[]];
      return [folder, key === IGNORES.collect_ignore ? ignoring(folder, items, []) : ignoring(folder, [], items)];
    });
    return new Map(entries);
  });
  return (path) => lists.some((list) => list.get(foldersAbove(path).find((one) => list.has(one)) ?? '')?.(path));
}

/** Whether a plain `pytest` in the folder never comes to a file. */
function passedOver(project: TestProject, folder: string, config: PytestConfig | undefined): Matcher {
  const top = config?.folder ?? folder;
  // `testpaths` holds only for a run in the config's own folder, and only if one of them is there.
  const listed = (top === folder && config?.setting('testpaths')?.map((path) => joinPath(top, path))) || [];
  const matchesListed = globMatcher(listed);
  const isListed: Matcher = (path) => listed.includes(path) || (path !== '' && matchesListed(path));
  const isLimited = listed.length > 0 && project.filesUnder(top).some((path) => withFolders(path).some(isListed));
  const isNotEntered = pathMatcher(config?.setting('norecursedirs') ?? NOT_ENTERED);
  const isIgnored = ignoring(top, config?.option('--ignore') ?? [], config?.option('--ignore-glob') ?? []);
  const isIgnoredByConftest = ignoredByConftests(project);
  return (path) => {
    const steps = withFolders(path);
    const start = isLimited ? steps.findIndex(isListed) : steps.indexOf(top);
    const stops = (step: string): boolean =>
      isIgnored(step) || isIgnoredByConftest(step) || (step !== path && isNotEntered(step));
    return start < 0 || steps.slice(0, start).some(stops);
  };
}

function invocations(cwd: string, files: readonly string[], project: TestProject): Invocation[] {
  const command = [...pythonFor(project, cwd), '-m', 'pytest'];
  const argument = (path: string): string => relativeOrDot(cwd, path).replace(/^[-@]/, './$&');
  const isSayable = (path: string): boolean => !UNSAYABLE.test(relativeOrDot(cwd, path));
  const [plain, awkward] = [files.filter(isSayable), files.filter((path) => !isSayable(path))];
  // The others are collected from the nearest folder that can be named, by patterns that match them alone.
  const folders = new Set(awkward.map((path) => argument(foldersAbove(path).find(isSayable) ?? cwd)));
  const patterns = awkward.map((path) => shellQuoted(`*/${literalPattern(relativeOrDot(cwd, path))}`));
  return [
    { cwd, argv: [...command, ...plain.map(argument)], files: plain },
    { cwd, argv: [...command, '-o', `python_files=${patterns.join(' ')}`, ...folders], files: awkward },
  ].filter((invocation) => invocation.files.length > 0);
}

function setupsOf(project: TestProject, folder: string, config: PytestConfig | undefined): Setup[] {
  const conftests = project
    .filesNamed('conftest.py')
    .filter((path) => isInside(path, folder) || isInside(folder, folderOf(path)))
    .map((path) => ({ path, governs: (test: string) => isInside(test, folderOf(path)) }));
  return [...conftests, ...pluginsOf(project, config).map((path) => ({ path }))];
}

function suiteOf(project: TestProject, python: PythonProject): Suite {
  const { folder, runner, manifests, holdingOf } = python;
  const config = configAbove(project, folder);
  const patterns = config?.setting('python_files');
  const isNamed = pathMatcher(patterns ?? []);
  const isPassedOver = passedOver(project, folder, config);
  // Then what looks like a helper may hold tests.
  const hasOwnNames =
    ['python_functions', 'python_classes'].some((name) =>
      config?.setting(name)?.some((word) => !/^[tT]est/.test(word)),
    ) || (config?.setting('addopts') ?? []).includes('--doctest-modules');
  const takesAnyName = isNamed('module.py');
  const declares: Matcher = (path) =>
    isNamed(path) &&
    holdingOf(path) !== undefined &&
    !/(^|\/)(conftest|__init__)\.py$/.test(path) &&
    (!takesAnyName || isAmongTests(path) || holdingOf(path) === 'cases' || holdingOf(path) === 'plain') &&
    !isPassedOver(path);
  return {
    folder,
    configs: [...new Set([...manifests, ...(config ? [config.path] : [])])],
    setups: setupsOf(project, folder, config),
    ...(patterns && { declares }),
    consults: (path) => consults(path) || isNamed(path),
    claims(path) {
      const holding = holdingOf(path);
      if (holding === undefined || (runner !== 'pytest' && holding !== 'plain')) return undefined;
      // A name that only the defaults leave out, such as `tests.py`, was not left out on purpose.
      if (isPassedOver(path) || (patterns && !isNamed(path))) return 'excludes';
      return holding === 'none' && !hasOwnNames ? 'excludes' : 'runs';
    },
    invocations: (files, current) => invocations(folder, files, current),
  };
}

export const runner: Runner = {
  name: 'pytest',
  reads:
    '`python_files`, `testpaths`, `norecursedirs`, and `--ignore` and `-p` in `addopts`, from any of its config files; `conftest.py`, with `collect_ignore` and `pytest_plugins`.',
  records: true,
  suites: (project) => pythonProjects(project).map((python) => suiteOf(project, python)),
  driver: loadDriver,
};
