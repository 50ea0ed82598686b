import { declaredRange, packageAt } from '../../languages/typescript/resolve/packages.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { fileArgument, launch } from '../javascript-runners/launch.js';
import { packagesFor } from '../javascript-runners/ownership.js';
import { keptFlags } from '../javascript-runners/package-scripts.js';
import { type Start, startsOf } from '../javascript-runners/starts.js';
import { type FoundSuite, suiteOf, topSuites } from '../javascript-runners/suite.js';
import { CREATE_REACT_APP, configIn, projectsOf } from './projects.js';

const SWITCHES = /^(-i|--(runInBand|forceExit|no-cache|no-watchman))$/;
const VALUED =
  /^(-w|--(env|testEnvironment|testTimeout|maxWorkers|rootDir|preset|transformIgnorePatterns|workerIdleMemoryLimit))$/;

function programOf(project: TestProject, { cwd, command }: Start): string {
  if (command) return command.program;
  const own = packageAt(project, cwd);
  return own && declaredRange([own], 'react-scripts') && !declaredRange([own], 'jest') ? 'react-scripts' : 'jest';
}

function suiteFor(project: TestProject, start: Start): FoundSuite {
  const { cwd, config, command, isDefault } = start;
  const program = programOf(project, start);
  const isWrapped = program !== 'jest';
  const { groups, configs } = projectsOf(project, config, cwd, isWrapped ? CREATE_REACT_APP : [undefined]);
  const head = [
    program,
    ...(isWrapped ? ['test', '--watchAll=false'] : []),
    ...(config && !isDefault ? ['--config', fileArgument(cwd, config)] : []),
    ...keptFlags(command?.args ?? [], SWITCHES, VALUED),
    // Without this, a path is a regular expression.
    '--runTestsByPath',
  ];
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    const argv = [...head, ...files.map((file) => fileArgument(cwd, file))];
    return [{ cwd, files, argv: launch(now, { cwd, command, dependency: program }, argv) }];
  };
  return { start, groups, suite: suiteOf(project, { runner: 'jest', cwd, groups, configs, invocations }) };
}

export function suites(project: TestProject): Suite[] {
  const starts = startsOf(project, packagesFor(project, 'jest', 'jest', 'react-scripts'), {
    defaultIn: (folder) => configIn(project, folder),
    pattern: /^jest([.-][\w-]+)*\.config\./,
    flag: /^(-c|--config)$/,
    others: ['jest-e2e.json', 'jest.config.json', '.jestconfig.json'],
  });
  return topSuites(starts.map((start) => suiteFor(project, start)));
}
