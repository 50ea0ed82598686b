import { joinPath, relativeTo } from '../../files/paths.js';
import { declaredRange, packagesAround } from '../../languages/typescript/resolve/packages.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { builtInSuites, operandMatcher } from '../javascript-runners/built-in.js';
import { fileArgument, launch } from '../javascript-runners/launch.js';
import { packagesFor } from '../javascript-runners/ownership.js';
import { flagValues, keptFlags, operandsOf, type ScriptCommand } from '../javascript-runners/package-scripts.js';
import type { Matcher } from '../javascript-runners/places.js';
import { suiteOf } from '../javascript-runners/suite.js';

const PRELOADS = /^(-r|--(import|require|loader|experimental-loader))$/;
const ENV_FILES = /^--env-file(-if-exists)?$/;
const KEPT_VALUED = new RegExp(
  `${PRELOADS.source}|${ENV_FILES.source}|^(-C|--(conditions|tsconfig|disable-warning|test-(concurrency|timeout|global-setup)))$`,
);
const VALUED = new RegExp(
  `${KEPT_VALUED.source}|^--(watch-path|test-(reporter.*|.*-pattern|shard|isolation|coverage-.*))$`,
);
/** All but those that choose tests, report on them, or wait for a person. */
const KEPT_SWITCHES = /^--(test-force-exit|(?!test|watch|inspect|experimental-test-(coverage|isolation)).+)$/;
const FOUND_BY_DEFAULT = /(^|\/)(test\/.*|test|test-[^/]*|[^/]*[._-]test)\.[cm]?[jt]s$/;
/** From Node 21 an argument is a glob, and before that it cannot be escaped. */
const NOT_LITERAL = /^\.\/-|[*?[\]{}()!\\]/;

/** A file that only asserts is one test to Node, which passes if the file ends well. */
export function isPlainScript(project: TestProject, path: string): boolean {
  const specifiers = project.importsOf(path);
  return !specifiers.includes('node:test') && specifiers.some((one) => /^(node:)?assert(\/strict)?$/.test(one));
}

function selects(cwd: string, { args }: ScriptCommand): Matcher {
  const isFound = (path: string): boolean => FOUND_BY_DEFAULT.test(relativeTo(cwd, path));
  const operands = operandsOf(args, VALUED);
  return operands.length === 0 || operands.some((one) => /[$`]/.test(one))
    ? isFound
    : operandMatcher(operands, cwd, isFound);
}

function suiteFor(project: TestProject, cwd: string, command: ScriptCommand | undefined, includes: Matcher): Suite {
  const { program = 'node', args = [], variables = [] } = command ?? {};
  const options = variables.flatMap((one) => /^NODE_OPTIONS=(.*)/.exec(one)?.[1]?.split(/\s+/) ?? []);
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    const invocation = (own: readonly string[], mode: string[]): Invocation => {
      const needsLoader = !command && own.some((path) => /\.[cm]?tsx?$/.test(path));
      const loader = needsLoader && declaredRange(packagesAround(now, cwd), 'tsx') ? ['--import', 'tsx'] : [];
      const flags = [...loader, ...keptFlags(args, KEPT_SWITCHES, KEPT_VALUED), ...mode];
      const argv = [program, ...flags, ...own.map((path) => fileArgument(cwd, path))];
      return {
        cwd,
        files: own,
        argv: launch(now, { cwd, command, ...(program === 'tsx' && { dependency: 'tsx' }) }, argv),
      };
    };
    const awkward = files.filter((path) => NOT_LITERAL.test(fileArgument(cwd, path)));
    const plain = files.filter((path) => !awkward.includes(path));
    // Run as a program, a file runs its own tests.
    return [
      ...(plain.length > 0 ? [invocation(plain, ['--test'])] : []),
      ...awkward.map((path) => invocation([path], [])),
    ];
  };
  const setups = flagValues([...options, ...args], PRELOADS);
  const group = {
    place: { base: cwd, cwd },
    roots: [cwd],
    includes,
    isOpen: false,
    excludes: () => false,
    declares: (path: string) => isPlainScript(project, path) && !setups.some((one) => joinPath(cwd, one) === path),
    setups,
    globalSetups: flagValues(args, /^--test-global-setup$/),
  };
  const files = flagValues(args, ENV_FILES).map((path) => joinPath(cwd, path));
  return suiteOf(project, {
    runner: 'node',
    cwd,
    groups: [group],
    configs: [{ value: [], files, setups: [] }],
    invocations,
  });
}

export const suites = (project: TestProject): Suite[] =>
  builtInSuites(project, {
    runner: 'node',
    packages: packagesFor(project, 'node'),
    selects,
    suiteFor: (...args) => suiteFor(project, ...args),
  });
