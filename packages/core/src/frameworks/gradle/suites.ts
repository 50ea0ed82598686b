// One suite for each build, since one command can run tests in all of its projects.

import { joinPath, relativeOrDot } from '../../files/paths.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { buildOf, GRADLE_SCRIPTS, GRADLE_SETTINGS, wrapperFor } from '../junit/builds.js';
import { declaredByClasses, testClassesOf } from '../junit/classes.js';
import { type Build, buildsOf, projectOf } from './builds.js';
import { leavesOut, takes, tasksFor } from './tasks.js';

/** A class to run. */
interface Target {
  path: string;
  name: string;
  /** Its project's. */
  folder: string;
  task: string;
}

/** Shared scripts, version catalogs, the wrapper's version, and the build's own plug-ins. */
const BUILD_LOGIC = /^(gradle\/|(buildSrc|build-logic)\/(?!(.*\/)?src\/\w*[tT]est\/))(?!.*\.md$)/;

/** Empty for a file that is left out, and undefined for one that is not this build's to judge. */
function targetsIn(project: TestProject, build: Build, path: string): Target[] | undefined {
  const folder = projectOf(build, path);
  const names = testClassesOf(project, path);
  if (folder === undefined || !names) return undefined;
  const tasks = names.length > 0 ? tasksFor(project, build, folder, path) : [];
  if (!tasks) return undefined;
  return names.flatMap((name) => {
    // If no `include` seems to take it, the run shows whether that was read rightly.
    const task = tasks.find((one) => takes(one, name)) ?? tasks.slice(0, 1).find((one) => !leavesOut(one, name));
    return task ? [{ path, name, folder, task: task.name }] : [];
  });
}

function invocationsOf(project: TestProject, build: Build, files: readonly string[]): Invocation[] {
  const cwd = build.folder;
  const program = wrapperFor(project, cwd, 'gradlew', 'gradlew.bat') ?? 'gradle';
  // A project whose name is not known is asked for by its folder, which takes a command of its own.
  const byStart = new Map<string, Target[]>();
  for (const target of files.flatMap((path) => targetsIn(project, build, path) ?? []))
    pushTo(byStart, build.projects.get(target.folder) === undefined ? target.folder : cwd, target);
  return [...byStart].map(([start, targets]) => {
    const byTask = new Map<string, string[]>();
    for (const { folder, task, name } of targets)
      pushTo(byTask, start === cwd ? `${build.projects.get(folder)}:${task}` : task, name);
    const tasks = [...byTask].flatMap(([task, names]) => [task, ...names.flatMap((name) => ['--tests', name])]);
    return {
      cwd,
      argv: [program, ...(start === cwd ? [] : [`--project-dir=${relativeOrDot(cwd, start)}`]), ...tasks],
      files: [...new Set(targets.map(({ path }) => path))],
    };
  });
}

function suiteOf(project: TestProject, build: Build): Suite {
  const { folder, projects } = build;
  const scripts = [...projects.keys()].flatMap((at) =>
    [...GRADLE_SETTINGS, ...GRADLE_SCRIPTS, 'gradle.properties'].map((name) => joinPath(at, name)),
  );
  const logic = project
    .filesUnder(folder)
    .filter((path) => BUILD_LOGIC.test(folder ? path.slice(folder.length + 1) : path));
  return {
    folder,
    configs: [...scripts.filter((path) => project.has(path)), ...logic],
    setups: [],
    ...declaredByClasses(project),
    claims(path) {
      const targets = targetsIn(project, build, path);
      return targets && (targets.length > 0 ? 'runs' : 'excludes');
    },
    invocations: (files, current) => invocationsOf(current, build, files),
  };
}

export const gradleSuites = (project: TestProject): Suite[] =>
  buildsOf(project)
    .filter(({ folder }) => buildOf(project, folder) === 'gradle')
    .map((build) => suiteOf(project, build));
