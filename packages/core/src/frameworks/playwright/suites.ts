import { folderOf } from '../../files/paths.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { fileImported, loadConfig } from '../javascript-runners/configs.js';
import { fileArgument, launch } from '../javascript-runners/launch.js';
import { packagesFor, runnersOf } from '../javascript-runners/ownership.js';
import { keptFlags } from '../javascript-runners/package-scripts.js';
import { firstFile, type Start, startsOf, withExtensions } from '../javascript-runners/starts.js';
import { type FoundSuite, suiteOf, topSuites } from '../javascript-runners/suite.js';
import { projectsOf } from './projects.js';

const CONFIGS = withExtensions('playwright.config');
const VALUED = /^(-j|--(workers|timeout|retries|tsconfig))$/;
const FIXTURE_DEPTH = 3;

/** Many tests take `test` from a file of fixtures. */
function importsPlaywright(project: TestProject, path: string, depth: number): boolean {
  if (runnersOf(project, path).includes('playwright')) return true;
  const files = depth === 0 ? [] : project.importsOf(path).flatMap((one) => fileImported(project, one, path) ?? []);
  return files.some((file) =>
    project.memo(`imports playwright ${depth} ${file}`, () => importsPlaywright(project, file, depth - 1)),
  );
}

function suiteFor(project: TestProject, start: Start): FoundSuite {
  const { cwd, config, command, isDefault } = start;
  const configs = config === undefined ? [] : [loadConfig(project, config)];
  const base = config === undefined ? cwd : folderOf(config);
  const groups = projectsOf(project, configs[0]?.value ?? [undefined], { base, cwd });
  const flags = [
    ...(config && !isDefault ? ['--config', fileArgument(cwd, config)] : []),
    ...keptFlags(command?.args ?? [], /^--fully-parallel$/, VALUED),
  ];
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    // An argument is a regular expression for the absolute path.
    const argv = ['playwright', 'test', ...flags, ...files.map((path) => `/${escapeRegExp(path)}$`)];
    return [{ cwd, files, argv: launch(now, { cwd, command, dependency: '@playwright/test' }, argv) }];
  };
  const suite = suiteOf(project, { runner: 'playwright', cwd, groups, configs, invocations });
  const hasOwnFolder = groups.every(({ roots }) => !roots.includes(cwd));
  // It has no globals, so its patterns alone do not make a file its test.
  const claims: Suite['claims'] = (path) => {
    const claim = suite.claims(path);
    if (claim === undefined || claim === 'owns') return claim;
    if (importsPlaywright(project, path, FIXTURE_DEPTH)) return claim === 'runs' ? 'owns' : claim;
    return hasOwnFolder ? claim : undefined;
  };
  return { start, groups, suite: { ...suite, claims } };
}

export function suites(project: TestProject): Suite[] {
  const starts = startsOf(project, packagesFor(project, 'playwright', '@playwright/test'), {
    defaultIn: (folder) => firstFile(project, folder, CONFIGS),
    pattern: /^playwright([.-][\w-]+)*\.config\./,
    flag: /^(-c|--config)$/,
  });
  return topSuites(starts.map((start) => suiteFor(project, start)));
}
