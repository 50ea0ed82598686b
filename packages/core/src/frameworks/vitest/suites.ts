import { folderOf, foldersAbove, joinPath, nameOf } from '../../files/paths.js';
import { declaredRange, packagesAround } from '../../languages/typescript/resolve/packages.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { firstDefined } from '../../support/collections.js';
import { isKind } from '../bundlers/values.js';
import { get, loadConfig } from '../javascript-runners/configs.js';
import { fileArgument, launch } from '../javascript-runners/launch.js';
import { packagesFor } from '../javascript-runners/ownership.js';
import { flagValues, keptFlags } from '../javascript-runners/package-scripts.js';
import { type Start, startsOf } from '../javascript-runners/starts.js';
import { type FoundSuite, runs, suiteOf, topSuites } from '../javascript-runners/suite.js';
import { configIn, projectsOf, workspaceIn } from './projects.js';

const ROOT_FLAG = /^(-r|--root)$/;
const SWITCHES = /^--(globals|dom|browser\.\w+|(no-)?(isolate|file-parallelism|fileParallelism|threads))$/;
const VALUED =
  /^(-r|--(root|dir|mode|environment|pool|configLoader|retry|(test|hook)(Timeout|-timeout)|max(Workers|-workers)))$/;

function suiteFor(project: TestProject, start: Start): FoundSuite {
  const { cwd, config, command, isDefault } = start;
  const args = command?.args ?? [];
  const flags = keptFlags(args, SWITCHES, VALUED);
  const [root = '.'] = flagValues(args, ROOT_FLAG);
  // A config of the usual name is meant to be found from its own folder.
  const isNested = config !== undefined && !isDefault && !command && nameOf(config).startsWith('vitest.config.');
  const base = isNested ? folderOf(config) : joinPath(cwd, root);
  if (isNested) flags.push('--root', fileArgument(cwd, base));
  else if (config && !isDefault) flags.push('--config', fileArgument(base, config));
  const found = isDefault ? firstDefined(foldersAbove(joinPath(base, 'x')), (at) => configIn(project, at)) : config;
  const { groups, configs } = projectsOf(project, found, { base, cwd });
  const isTypeTest = (path: string): boolean => groups.some((group) => runs(group, path) && group.isTypeTest(path));
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    const types = files.some(isTypeTest) ? ['--typecheck.enabled'] : [];
    const argv = ['vitest', 'run', ...files.map((file) => fileArgument(cwd, file)), ...flags, ...types];
    return [{ cwd, files, argv: launch(now, { cwd, command, dependency: 'vitest' }, argv) }];
  };
  return { start, groups, suite: suiteOf(project, { runner: 'vitest', cwd, groups, configs, invocations }) };
}

export function suites(project: TestProject): Suite[] {
  const packages = packagesFor(project, 'vitest', 'vitest').map((one) => ({
    ...one,
    usesIt: one.usesIt || workspaceIn(project, one.folder) !== undefined,
  }));
  // Vite's config is Vitest's only where that is used.
  const defaultIn = (folder: string): string | undefined => {
    const config = configIn(project, folder);
    if (!config || nameOf(config).startsWith('vitest')) return config;
    if (packages.some((one) => one.folder === folder && one.usesIt)) return config;
    const hasTests = (): boolean => get(loadConfig(project, config).value, 'test').some((one) => isKind(one, 'object'));
    return declaredRange(packagesAround(project, folder), 'vitest') && hasTests() ? config : undefined;
  };
  const names = { defaultIn, pattern: /^vitest([.-][\w-]+)*\.config\./, flag: /^(-c|--config)$/, rootFlag: ROOT_FLAG };
  return topSuites(startsOf(project, packages, names).map((start) => suiteFor(project, start)));
}
