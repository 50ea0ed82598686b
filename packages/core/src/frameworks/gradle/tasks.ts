// A project's source sets and test tasks. What a plug-in sets up is not seen: a source set named as one of tests is then taken to have a task of that name.

import { foldersFrom, isInside, joinPath, relativeOrDot } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';
import { getOrCreate } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { GRADLE_SCRIPTS } from '../junit/builds.js';
import { classFileOf, matchesAntPattern } from '../junit/class-patterns.js';
import { type Build, statementsAt } from './builds.js';
import { hasName, indexOfName, plainPath, type Statement, stringsAfter, subjectOf } from './script.js';

export interface Task {
  name: string;
  sourceSet: string;
  statements: Statement[];
}

interface Layout {
  /** The folders that scripts give to source sets. */
  sources: [folder: string, sourceSet: string][];
  tasks: Task[];
  /** The names of test suites, each of which is a source set and a task. */
  suites: string[];
  /** Of Kotlin Multiplatform: the task of the JVM's target, if there is one. */
  jvmTask?: string;
}

const SOURCE_FOLDERS = /^(srcDirs?|setSrcDirs)$/;

/** Its own, and those that the projects above make for it. */
function statementsFor(project: TestProject, build: Build, folder: string): Statement[] {
  return foldersFrom(folder)
    .filter((above) => build.projects.has(above))
    .flatMap((above) =>
      statementsAt(project, above, GRADLE_SCRIPTS).flatMap((statement) => {
        const [first, second] = statement;
        if (first?.text === 'allprojects') return [statement.slice(1)];
        if (first?.text === 'subprojects') return above === folder ? [] : [statement.slice(1)];
        if (first?.text === 'project' && second?.kind === 'string')
          return second.text === build.projects.get(folder) ? [statement.slice(2)] : [];
        return above === folder ? [statement] : [];
      }),
    );
}

function sourcesIn(statement: Statement, folder: string): Layout['sources'] {
  const at = indexOfName(statement, /^(sourceSets|suites)$/);
  const sourceSet = at < 0 || hasName(statement, /^resources$/) ? undefined : subjectOf(statement.slice(at));
  if (!sourceSet) return [];
  return stringsAfter(statement, SOURCE_FOLDERS).map((path) => [joinPath(folder, plainPath(path)), sourceSet]);
}

function tasksIn(statements: readonly Statement[]): Task[] {
  const tasks = new Map<string, Task>([['test', { name: 'test', sourceSet: 'test', statements: [] }]]);
  for (const statement of statements) {
    const name = subjectOf(statement);
    if (name && hasName(statement, /^Test$/) && !hasName(statement, /^withType$/) && hasName(statement, /^tasks?$/))
      getOrCreate(tasks, name, () => ({ name, sourceSet: 'test', statements: [] }));
    const task = tasks.get(name ?? '');
    task?.statements.push(statement);
    const at = indexOfName(statement, /^testClassesDirs?$/);
    if (task && at >= 0) task.sourceSet = subjectOf(statement.slice(at + 1)) ?? task.sourceSet;
  }
  return [...tasks.values()];
}

/** `jvm()` has `jvmTest`, and `jvm("desktop")` has `desktopTest`. */
function jvmTaskIn(statements: readonly Statement[]): string | undefined {
  const target = statements.find(
    ([first, second]) => first?.text === 'kotlin' && second?.kind === 'name' && second.text === 'jvm',
  );
  return target && `${target[2]?.kind === 'string' ? target[2].text : 'jvm'}Test`;
}

/** Their tasks only gather others, or run where no class can be asked for by its name. */
const OTHER_TARGET =
  /^(js|wasm|web|native|apple|ios|macos|linux|mingw|tvos|watchos|android(Instrumented|Device))\w*Test$/;

function layoutOf(project: TestProject, build: Build, folder: string): Layout {
  return project.memo(`gradle layout ${folder}`, () => {
    const statements = statementsFor(project, build, folder);
    const isAndroid = statements.some(([first]) => first?.text === 'android');
    return {
      sources: statements.flatMap((one) => sourcesIn(one, folder)).sort(([a], [b]) => b.length - a.length),
      suites: statements.flatMap((one) => (hasName(one, /^(suites|JvmTestSuite)$/) ? (subjectOf(one) ?? []) : [])),
      jvmTask: jvmTaskIn(statements),
      // There `test` only gathers the variants' tasks, and takes no filter.
      tasks: isAndroid ? [{ name: 'testDebugUnitTest', sourceSet: 'test', statements: [] }] : tasksIn(statements),
    };
  });
}

/** The tasks that may run a file: none for code that is no test's, and undefined if it is in no source set that they can run. */
export function tasksFor(project: TestProject, build: Build, folder: string, path: string): Task[] | undefined {
  const { sources, tasks, suites, jvmTask } = layoutOf(project, build, folder);
  const sourceSet =
    sources.find(([source]) => isInside(path, source))?.[1] ?? /^src\/([^/]+)\//.exec(relativeOrDot(folder, path))?.[1];
  if (!sourceSet || sourceSet === 'androidTest' || OTHER_TARGET.test(sourceSet)) return undefined;
  if (/^(main|\w+Main|testFixtures)$/.test(sourceSet)) return [];
  if (sourceSet === 'commonTest') return jvmTask ? [{ name: jvmTask, sourceSet, statements: [] }] : undefined;
  if (sourceSet === 'androidUnitTest') return [{ name: 'testDebugUnitTest', sourceSet, statements: [] }];
  const own = tasks.filter((task) => task.sourceSet === sourceSet);
  if (own.length > 0) return own;
  const name = sourceSet.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  // One task that does not exist would keep all the others from running.
  return /Tests?$/.test(name) || suites.includes(name) ? [{ name, sourceSet, statements: [] }] : undefined;
}

function matchesFilter(pattern: string, name: string): boolean {
  const subject = /^\p{Lu}/u.test(pattern) ? name.slice(name.lastIndexOf('.') + 1) : name;
  const expression = new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`);
  return expression.test(subject) || expression.test(`${subject}.`);
}

/** Whether a task's patterns leave a class in. One under a condition may not hold, and is passed over. */
export function takes({ statements }: Task, name: string): boolean {
  const certain = statements.filter((one) => !hasName(one, /^(if|else|when|switch|doFirst|jacoco|extensions)$/));
  const passes = (includes: RegExp, excludes: RegExp, matches: (pattern: string) => boolean): boolean => {
    const [wanted = [], unwanted = []] = [includes, excludes].map((names) =>
      certain.flatMap((one) => stringsAfter(one, names)),
    );
    const mayMatch = (pattern: string): boolean => /\$[{\w]/.test(pattern) || matches(pattern);
    return (wanted.length === 0 || wanted.some(mayMatch)) && !unwanted.some(matches);
  };
  return (
    passes(/^include$/, /^exclude$/, (pattern) => matchesAntPattern(pattern, classFileOf(name))) &&
    passes(/^includeTestsMatching$/, /^excludeTestsMatching$/, (pattern) => matchesFilter(pattern, name))
  );
}

/** Whether an `exclude` names a class, which says more than that no `include` does. */
export const leavesOut = (task: Task, name: string): boolean =>
  !takes({ ...task, statements: task.statements.filter((one) => !hasName(one, /^include(TestsMatching)?$/)) }, name);
