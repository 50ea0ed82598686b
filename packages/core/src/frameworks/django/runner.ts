// `manage.py test`, which takes labels and refuses the paths of files.

import { isInside, joinPath } from '../../files/paths.js';
import { isPackage } from '../../languages/python/roots.js';
import type { Invocation, Runner, TestProject } from '../../model/runner.js';
import { caseSuites, discoveryOf, moduleName, positional } from '../python-runners/cases.js';
import { pythonFor } from '../python-runners/environment.js';
import { loadDriver } from '../python-runners/projects.js';

function labelOf(project: TestProject, cwd: string, path: string): string | undefined {
  const source = joinPath(cwd, 'src');
  return moduleName(isInside(path, source) && !isPackage(project, source) ? source : cwd, path);
}

function invocations(cwd: string, files: readonly string[], project: TestProject): Invocation[] {
  const command = [...pythonFor(project, cwd), 'manage.py', 'test'];
  const labelled = files.filter((path) => labelOf(project, cwd, path));
  const discovered = files
    .filter((path) => !labelled.includes(path))
    .map((path) => {
      const { start, top, pattern } = discoveryOf(project, cwd, path);
      return { cwd, argv: [...command, start, '-t', top, `--pattern=${pattern}`], files: [path] };
    });
  const argv = [...command, ...positional(labelled.flatMap((path) => labelOf(project, cwd, path) ?? []))];
  return labelled.length > 0 ? [{ cwd, argv, files: labelled }, ...discovered] : discovered;
}

export const runner: Runner = {
  name: 'django',
  reads: '`TestCase` classes below a `manage.py`, in a project without pytest.',
  records: true,
  suites: (project) =>
    caseSuites(project, 'django', (folder) => ({
      setups: [{ path: joinPath(folder, 'manage.py') }],
      invocations: (files, current) => invocations(folder, files, current),
    })),
  driver: loadDriver,
};
