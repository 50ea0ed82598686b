import { joinPath, relativeTo } from '../../files/paths.js';
import { readToml, valuesAt } from '../../languages/toml.js';
import { declaredRange, packagesAround } from '../../languages/typescript/resolve/packages.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { stringsIn } from '../../support/collections.js';
import { builtInSuites, operandMatcher } from '../javascript-runners/built-in.js';
import { launch } from '../javascript-runners/launch.js';
import { packagesFor } from '../javascript-runners/ownership.js';
import { flagValues, keptFlags, operandsOf, type ScriptCommand } from '../javascript-runners/package-scripts.js';
import { globsAt, type Matcher } from '../javascript-runners/places.js';
import { suiteOf } from '../javascript-runners/suite.js';

const PRELOADS = /^(-r|--(preload|require|import))$/;
const KEPT_SWITCHES = /^--(config|isolate|no-isolate|concurrent|parallel|smol|no-env-file)$/;
const KEPT_VALUED = new RegExp(
  `${PRELOADS.source}|^--(timeout|retry|env-file|conditions|define|loader|tsconfig-override|environment|globals|max-concurrency|jsx-(import-source|runtime|factory|fragment))$`,
);
const VALUED = new RegExp(
  `${KEPT_VALUED.source}|^(-t|--(test-name-pattern|reporter.*|coverage-.*|rerun-each|seed|shard|path-ignore-patterns))$`,
);
const isFound = (path: string): boolean => /[._](test|spec)\.[cm]?[jt]sx?$/.test(path);

export const bunfigOf = (cwd: string, args: readonly string[]): string =>
  joinPath(cwd, flagValues(args, /^--config$/)[0] ?? 'bunfig.toml');

function settingOf(project: TestProject, bunfig: string, ...keys: string[]): string[] {
  return project.has(bunfig) ? stringsIn(valuesAt(readToml(project, bunfig), ...keys)) : [];
}

function selects(project: TestProject, cwd: string, { args }: ScriptCommand): Matcher {
  const filters = operandsOf(args.slice(1), VALUED);
  const roots = settingOf(project, bunfigOf(cwd, args), 'test', 'root');
  if (filters.length + roots.length === 0) return isFound;
  const isNamed = operandMatcher(filters.length > 0 ? filters : roots, cwd, isFound);
  return (path) => isFound(path) && (isNamed(path) || filters.some((filter) => relativeTo(cwd, path).includes(filter)));
}

function suiteFor(project: TestProject, cwd: string, command: ScriptCommand | undefined, includes: Matcher): Suite {
  const args = command?.args ?? [];
  const bunfig = bunfigOf(cwd, args);
  const place = { base: cwd, cwd };
  const ignored = settingOf(project, bunfig, 'test', 'pathIgnorePatterns');
  const group = {
    place,
    roots: [cwd],
    includes,
    isOpen: false,
    excludes: globsAt([...ignored, ...ignored.map((glob) => `${glob}/**`)], place),
    setups: [
      ...settingOf(project, bunfig, 'preload'),
      ...settingOf(project, bunfig, 'test', 'preload'),
      ...flagValues(args, PRELOADS),
    ],
    globalSetups: [],
  };
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    // Without `./`, an argument is a part of any path.
    const paths = files.map((path) => `./${relativeTo(cwd, path)}`);
    const argv = ['bun', 'test', ...keptFlags(args, KEPT_SWITCHES, KEPT_VALUED), ...paths];
    const isInstalled = declaredRange(packagesAround(now, cwd), 'bun');
    return [{ cwd, files, argv: launch(now, { cwd, command, ...(isInstalled && { dependency: 'bun' }) }, argv) }];
  };
  const configs = [{ value: [], files: project.has(bunfig) ? [bunfig] : [], setups: [] }];
  return suiteOf(project, { runner: 'bun', imitates: ['jest', 'vitest'], cwd, groups: [group], configs, invocations });
}

export const suites = (project: TestProject): Suite[] =>
  builtInSuites(project, {
    runner: 'bun',
    packages: packagesFor(project, 'bun'),
    selects: (...args) => selects(project, ...args),
    suiteFor: (...args) => suiteFor(project, ...args),
    isConfigured: (cwd) => project.has(bunfigOf(cwd, [])),
  });
