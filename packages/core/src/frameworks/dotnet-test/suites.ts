// One suite for each project.

import { nameOf } from '../../files/paths.js';
import { SETUPS_KEY } from '../../languages/csharp/clr-class.js';
import { allProjects, type Project, projectsOf, withReferences } from '../../languages/csharp/projects.js';
import type { Suite, TestProject } from '../../model/runner.js';
import { clrClassesOf } from '../dotnet-code/types.js';
import { testClassesOf } from './classes.js';
import { platformOf } from './platforms.js';

function suiteOf(workspace: TestProject, project: Project): Suite {
  const isOwn = (path: string): boolean => path.endsWith('.cs') && projectsOf(workspace, path).includes(project);
  const runs = (path: string): boolean => isOwn(path) && testClassesOf(workspace, path).length > 0;
  return {
    folder: project.folder,
    configs: [...new Set([...withReferences(workspace, project)].flatMap(({ files }) => files))],
    setups: workspace.providers(SETUPS_KEY).flatMap(({ path }) => (isOwn(path) ? { path } : [])),
    declares: runs,
    consults: (path) => path.endsWith('.cs'),
    claims(path) {
      if (runs(path)) return 'runs';
      const classes = isOwn(path) ? clrClassesOf(workspace, path) : [];
      return classes.some(({ isAbstract }) => isAbstract) &&
        classes.every(({ hasTests, isAbstract }) => isAbstract || !hasTests)
        ? 'excludes'
        : undefined;
    },
    invocations(files) {
      // The name of a nested class starts with that of the class around it.
      const classes = new Set(
        files.flatMap((path) => testClassesOf(workspace, path)).map((name) => name.replace(/\+.*/, '')),
      );
      const selection = platformOf(workspace, project).select(nameOf(project.path), [...classes]);
      return [{ cwd: project.folder, argv: ['dotnet', 'test', ...selection], files }];
    },
  };
}

export const dotnetSuites = (workspace: TestProject): Suite[] =>
  allProjects(workspace).map((project) => suiteOf(workspace, project));
