// The suites of a runner that comes with its runtime, for which scripts and imports stand in for a config.
import { isInside } from '../../files/paths.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { isScript } from './files.js';
import { type RunnerPackage, runnersOf } from './ownership.js';
import type { ScriptCommand } from './package-scripts.js';
import { globsAt, type Matcher } from './places.js';

export interface BuiltIn {
  runner: string;
  packages: readonly RunnerPackage[];
  /** The files that a script's command runs. */
  selects(cwd: string, command: ScriptCommand): Matcher;
  suiteFor(cwd: string, command: ScriptCommand | undefined, includes: Matcher): Suite;
  /** Whether a package has settings for the runner, though no script starts it. */
  isConfigured?(cwd: string): boolean;
}

/** The files that a shell or a runner makes of these arguments: each may be a glob or a folder. */
export function operandMatcher(operands: readonly string[], cwd: string, inFolder: Matcher): Matcher {
  const place = { base: cwd, cwd };
  const isNamed = globsAt(operands, place);
  const isBelow = globsAt(
    operands.map((operand) => `${operand}/**`),
    place,
  );
  return (path) => isNamed(path) || (isBelow(path) && inFolder(path));
}

export function builtInSuites(
  project: TestProject,
  { runner, packages, selects, suiteFor, isConfigured }: BuiltIn,
): Suite[] {
  const importsIt = (path: string): boolean => isScript(path) && runnersOf(project, path).includes(runner);
  const scripted = packages.flatMap(({ folder, commands }) => {
    if (commands.length === 0) return isConfigured?.(folder) ? suiteFor(folder, undefined, importsIt) : [];
    const matchers = commands.map((command) => selects(folder, command));
    // What is written for the runner but named by no script is run as the first script would run it.
    const isLeftOver = (path: string): boolean => !matchers.some((matches) => matches(path)) && importsIt(path);
    return matchers.map((matches, at) => {
      const suite = suiteFor(folder, commands[at], (path) => matches(path) || (at === 0 && isLeftOver(path)));
      const { declares } = suite;
      return declares
        ? { ...suite, declares: (path: string) => matches(path) && declares(path), consults: matches }
        : suite;
    });
  });
  const invocations = (files: readonly string[], now: TestProject): Invocation[] => {
    const byPackage = new Map<string, string[]>();
    for (const path of files)
      pushTo(byPackage, packages.findLast(({ folder }) => isInside(path, folder))?.folder ?? '', path);
    return [...byPackage].flatMap(([cwd, own]) => suiteFor(cwd, undefined, importsIt).invocations(own, now));
  };
  const claims: Suite['claims'] = (path) =>
    importsIt(path) && !scripted.some(({ folder }) => isInside(path, folder)) ? 'owns' : undefined;
  return [...scripted, { folder: '', configs: [], setups: [], claims, invocations }];
}
