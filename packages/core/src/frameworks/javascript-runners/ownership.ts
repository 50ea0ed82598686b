// Which runner a test file is written for, and which packages use a runner.
import { folderOf } from '../../files/paths.js';
import { declaredRange, type Package, packageAt } from '../../languages/typescript/resolve/packages.js';
import type { TestProject } from '../../model/runner.js';
import { type ScriptCommand, scriptCommands } from './package-scripts.js';

const IMPORTS: readonly [specifier: RegExp, runner: string][] = [
  [/^(vitest|@effect\/vitest|@fast-check\/vitest)$/, 'vitest'],
  [/^@jest\/globals$/, 'jest'],
  [/^bun:test$/, 'bun'],
  [/^(@playwright\/(test|experimental-ct-\w+)|playwright\/test)$/, 'playwright'],
  [/^node:test$/, 'node'],
  [/^(mocha|ava|tap|tape|uvu|qunit|jasmine|tsd|tstyche|@japa\/runner|@wdio\/globals)$/, 'another'],
  [/^(jsr:)?@std\/(assert|testing|expect)\b|^https:\/\/deno\.land\//, 'another'],
];

const IN_BROWSER = /^(playwright|cypress)$/;

/** The key that a file provides if it calls `Deno.test`. */
export const DENO_TEST = 'deno test';

/** The runners that a test file imports. */
export function runnersOf(project: TestProject, path: string): string[] {
  const denoTests = project.memo(DENO_TEST, () => new Set(project.providers(DENO_TEST).map((one) => one.path)));
  if (denoTests.has(path)) return ['another'];
  return project.memo(`runners of ${path}`, () => {
    const specifiers = project.importsOf(path);
    return IMPORTS.filter(([pattern]) => specifiers.some((one) => pattern.test(one))).map(([, runner]) => runner);
  });
}

/** The runner that a command of a script starts. */
export function runnerStarted({ program, args }: ScriptCommand): string | undefined {
  if (/^(vitest|jest|cypress|mocha|ava|tap|karma|jasmine)$/.test(program)) return program;
  if (/^(node|tsx)$/.test(program)) return args.includes('--test') ? 'node' : undefined;
  if (args[0] !== 'test') return undefined;
  return /^(react-scripts|craco|react-app-rewired)$/.test(program)
    ? 'jest'
    : /^(bun|playwright|deno|ng)$/.exec(program)?.[0];
}

export interface RunnerPackage extends Package {
  /** The commands of its scripts that start the runner, the most usual first. */
  commands: ScriptCommand[];
  /** It starts the runner, or else depends on it and starts no other that would take the same files. */
  usesIt: boolean;
}

export function packagesFor(project: TestProject, runner: string, ...dependencies: string[]): RunnerPackage[] {
  const packages = project.memo('packages with scripts', () =>
    [...project.filesNamed('package.json')]
      .sort((a, b) => a.length - b.length)
      .flatMap((path) => packageAt(project, folderOf(path)) ?? [])
      .map((one) => ({ one, all: scriptCommands(one).filter(runnerStarted) })),
  );
  return packages.map(({ one, all }) => {
    const commands = all.filter((command) => runnerStarted(command) === runner);
    const hasRival = !IN_BROWSER.test(runner) && all.some(({ program }) => !IN_BROWSER.test(program));
    const usesIt = commands.length > 0 || (!hasRival && dependencies.some((name) => declaredRange([one], name)));
    return { ...one, commands, usesIt };
  });
}
