// One suite for each reactor, since one command can run tests in all of its modules.

import { foldersAbove, foldersFrom, isInside, joinPath, relativeOrDot } from '../../files/paths.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { firstDefined, pushTo } from '../../support/collections.js';
import { buildOf, wrapperFor } from '../junit/builds.js';
import { declaredByClasses, nestedClassesOf, testClassesOf } from '../junit/classes.js';
import { type Execution, executionsOf, leavesOut, takes } from './executions.js';
import { interpolate, isSample, lineageOf, type Module, moduleOf, type Reactor, reactorsOf } from './poms.js';
import { textAt } from './xml.js';

/** A class to run. */
interface Target {
  path: string;
  name: string;
  module: Module;
  execution: Execution;
}

const SETTINGS = ['maven.config', 'jvm.config', 'extensions.xml', 'wrapper/maven-wrapper.properties'];

function isMainSource(project: TestProject, module: Module, path: string): boolean {
  const line = lineageOf(project, module);
  const isIn = (setting: string, fallback: string): boolean => {
    const written = firstDefined(line, ({ xml }) => textAt(xml, 'build', setting)) ?? fallback;
    return isInside(path, joinPath(module.folder, interpolate(line, written)));
  };
  return isIn('sourceDirectory', 'src/main/java') && !isIn('testSourceDirectory', 'src/test/java');
}

/** Empty for a file that is left out, and undefined for one that is not this reactor's to judge. */
function targetsIn(project: TestProject, reactor: Reactor, path: string): Target[] | undefined {
  const module = moduleOf(reactor, path);
  const names = module && testClassesOf(project, path);
  if (!module || !names) return undefined;
  const nearest = foldersAbove(path)
    .map((folder) => joinPath(folder, 'pom.xml'))
    .find((pom) => project.has(pom));
  if (nearest && nearest.length > module.path.length) return isSample(project, nearest) ? [] : undefined;
  if (isMainSource(project, module, path)) return [];
  const executions = executionsOf(project, module);
  const targets = (choose: (name: string) => Execution | undefined): Target[] =>
    names.flatMap((name) => {
      const execution = choose(name);
      return execution ? [{ path, name, module, execution }] : [];
    });
  const taken = targets((name) => executions.find((one) => takes(one, name)));
  if (taken.length > 0) return taken;
  // Asked for by name, Surefire runs a class that no pattern includes.
  const [usual] = executions;
  const hasOuter = names.some((name) => !name.includes('$'));
  return targets((name) => (usual && !leavesOut(usual, name) && !(hasOuter && name.includes('$')) ? usual : undefined));
}

function moduleFlags({ root, modules }: Reactor, targets: readonly Target[]): string[] {
  const paths = [...new Set(targets.map(({ module }) => relativeOrDot(root.folder, module.folder)))];
  // Maven would split such a path, or take it for coordinates, so the whole reactor is built.
  if (modules.size === 1 || paths.some((path) => /[,:]/.test(path))) return [];
  return ['-pl', paths.map((path) => path.replace(/^(?=[-+!?])/, './')).join(','), '-am'];
}

const profilesOf = ({ module, execution }: Target): string =>
  [...new Set([...module.profiles, ...execution.profiles])].join(',');

function argumentsFor(project: TestProject, reactor: Reactor, profiles: string, targets: readonly Target[]): string[] {
  // Older versions pass over a nested class that is not named.
  const namesOf = ({ path, name }: Target): string[] => [name, ...nestedClassesOf(project, path, name)];
  const namesFor = (plugin: Execution['plugin']): string =>
    [...new Set(targets.filter(({ execution }) => execution.plugin === plugin).flatMap(namesOf))].join(',');
  const isLate = targets.some(({ execution }) => execution.isLate);
  // Without a name, a plug-in runs all that it has. Failsafe's flag had another name before its version 3.
  const failsafe = [
    `-Dit.test=${namesFor('failsafe') || 'None'}`,
    '-Dfailsafe.failIfNoSpecifiedTests=false',
    '-Dit.failIfNoSpecifiedTests=false',
  ];
  return [
    isLate ? 'verify' : 'test',
    ...moduleFlags(reactor, targets),
    ...(profiles ? [`-P${profiles}`] : []),
    `-Dtest=${namesFor('surefire') || 'None'}`,
    ...(isLate || reactor.modules.size > 1 ? ['-Dsurefire.failIfNoSpecifiedTests=false'] : []),
    ...(isLate ? failsafe : []),
  ];
}

function invocationsOf(project: TestProject, reactor: Reactor, files: readonly string[]): Invocation[] {
  const cwd = reactor.root.folder;
  const byProfiles = new Map<string, Target[]>();
  for (const target of files.flatMap((path) => targetsIn(project, reactor, path) ?? []))
    pushTo(byProfiles, profilesOf(target), target);
  return [...byProfiles].map(([profiles, targets]) => ({
    cwd,
    argv: [wrapperFor(project, cwd, 'mvnw', 'mvnw.cmd') ?? 'mvn', ...argumentsFor(project, reactor, profiles, targets)],
    files: [...new Set(targets.map(({ path }) => path))],
  }));
}

function suiteOf(project: TestProject, reactor: Reactor): Suite {
  const modules = [...reactor.modules.values()];
  const above = foldersFrom(reactor.root.folder);
  const poms = modules.flatMap((module) => lineageOf(project, module).map(({ path }) => path));
  const settings = above.flatMap((folder) => SETTINGS.map((name) => joinPath(folder, '.mvn', name)));
  return {
    // A module may lie beside the POM that lists it.
    folder: above.find((folder) => modules.every(({ path }) => isInside(path, folder))) ?? '',
    configs: [...new Set(poms), ...settings.filter((path) => project.has(path))],
    setups: [],
    ...declaredByClasses(project),
    claims(path) {
      const targets = targetsIn(project, reactor, path);
      return targets && (targets.length > 0 ? 'runs' : 'excludes');
    },
    invocations: (files, current) => invocationsOf(current, reactor, files),
  };
}

export const mavenSuites = (project: TestProject): Suite[] =>
  reactorsOf(project)
    .filter(({ root }) => buildOf(project, root.folder) === 'maven')
    .map((reactor) => suiteOf(project, reactor));
