// Python's own runner, for projects that have no other.

import { joinPath } from '../../files/paths.js';
import { isPackage } from '../../languages/python/roots.js';
import type { Invocation, TestProject } from '../../model/runner.js';
import type { Framework } from '../framework.js';
import { caseSuites, discoveryOf, importRoot, moduleName, positional } from '../python-runners/cases.js';
import { pythonFor } from '../python-runners/environment.js';
import { loadDriver } from '../python-runners/projects.js';

/** Only discovery puts a test's own folder on the path, which `import helpers` in `tests/` needs. */
function needsDiscovery(project: TestProject, cwd: string, path: string): boolean {
  const root = importRoot(project, path);
  const isInRoot = (specifier: string): boolean => {
    const [top] = specifier.split(/[.:]/);
    return Boolean(top) && (project.has(joinPath(root, `${top}.py`)) || isPackage(project, joinPath(root, top ?? '')));
  };
  return moduleName(cwd, path) === undefined || (root !== cwd && project.importsOf(path).some(isInRoot));
}

function invocations(cwd: string, files: readonly string[], project: TestProject): Invocation[] {
  const command = [...pythonFor(project, cwd), '-m', 'unittest'];
  const named = files.filter((path) => !needsDiscovery(project, cwd, path));
  const discovered = files
    .filter((path) => !named.includes(path))
    .map((path) => {
      const { start, top, pattern } = discoveryOf(project, cwd, path);
      return { cwd, argv: [...command, 'discover', '-s', start, '-t', top, `--pattern=${pattern}`], files: [path] };
    });
  const argv = [...command, ...positional(named.flatMap((path) => moduleName(cwd, path) ?? []))];
  return named.length > 0 ? [{ cwd, argv, files: named }, ...discovered] : discovered;
}

export const unittest: Framework = {
  name: 'unittest',
  languages: ['Python'],
  runner: {
    name: 'unittest',
    reads: '`TestCase` classes, in a project with neither pytest nor Django.',
    records: true,
    suites: (project) =>
      caseSuites(project, 'unittest', (folder) => ({
        setups: [],
        invocations: (files, current) => invocations(folder, files, current),
      })),
    driver: loadDriver,
  },
};
