// Which runner takes each test file, and the commands for some of them.

import { isInside } from '../../files/paths.js';
import { RUNNERS } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { type RunnerSuite, TEST_SETTING, testProject } from '../../index/suites.js';
import type { Invocation, Runner, TestProject } from '../../model/runner.js';
import { compareText, pushTo } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';

export const holdsTests = (snapshot: Snapshot, file: FileEntry): boolean =>
  snapshot.isTest(file) || snapshot.graph().filesWithTests.has(file.id);

interface Assignment {
  suites: readonly RunnerSuite[];
  /** In the order of paths, without those that their runner leaves out. */
  tests: FileEntry[];
  suiteOf: Map<number, RunnerSuite>;
}

function assign(snapshot: Snapshot): Assignment {
  const { suites } = snapshot.get(TEST_SETTING);
  const deepestFirst = suites.toSorted((a, b) => b.folder.length - a.folder.length);
  const assignment: Assignment = { suites, tests: [], suiteOf: new Map() };
  for (const file of snapshot.byId.values()) {
    if (!holdsTests(snapshot, file)) continue;
    const near = deepestFirst.filter(({ folder }) => isInside(file.path, folder));
    const claims = near.map((suite) => suite.claims(file.path));
    const suite = near[claims.indexOf('owns')] ?? near[claims.indexOf('runs')];
    if (suite) assignment.suiteOf.set(file.id, suite);
    if (suite || !claims.includes('excludes')) assignment.tests.push(file);
  }
  assignment.tests.sort((a, b) => compareText(a.path, b.path));
  return assignment;
}

const ASSIGNMENT: Derived<Assignment> = {
  build: assign,
  update: (kept, delta, snapshot) =>
    altersGraph(delta) || kept.suites !== snapshot.get(TEST_SETTING).suites ? undefined : kept,
};

/** Test files, and source files that hold tests. The list stays the same object for as long as it is true. */
export const allTests = (snapshot: Snapshot): FileEntry[] => snapshot.get(ASSIGNMENT).tests;

export const suiteOf = (snapshot: Snapshot, test: FileEntry): RunnerSuite | undefined =>
  snapshot.get(ASSIGNMENT).suiteOf.get(test.id);

export function checkRunnerName(name: string | undefined): void {
  const names = RUNNERS.map((runner) => runner.name).sort();
  if (name !== undefined && !names.includes(name))
    throw new CographError('INVALID_INPUT', `There is no runner called ${name}. There are: ${names.join(', ')}.`);
}

/** Windows starts `npx` and its like through cmd.exe, which takes 8,191 characters. Elsewhere they become one argument of `sh`. */
const MAX_COMMAND_LENGTH = process.platform === 'win32' ? 7000 : 60_000;

function shortInvocations(suite: RunnerSuite, files: readonly string[], project: TestProject): Invocation[] {
  return suite.invocations(files, project).flatMap((invocation) => {
    const { argv, files: own } = invocation;
    if (own.length < 2 || Buffer.byteLength(argv.join('" "')) <= MAX_COMMAND_LENGTH) return [invocation];
    const half = Math.ceil(own.length / 2);
    return [own.slice(0, half), own.slice(half)].flatMap((part) => shortInvocations(suite, part, project));
  });
}

export interface Command extends Invocation {
  runner: Runner;
}

/** Files and commands keep the order of `tests`, as far as they can. */
export function commandsFor(snapshot: Snapshot, tests: readonly string[]): Command[] {
  const bySuite = new Map<RunnerSuite, string[]>();
  for (const path of tests) {
    const file = snapshot.byPath.get(path);
    const suite = file && suiteOf(snapshot, file);
    if (suite) pushTo(bySuite, suite, path);
  }
  if (bySuite.size === 0) return [];
  const project = testProject(snapshot);
  return [...bySuite].flatMap(([suite, files]) =>
    shortInvocations(suite, files, project).map((invocation) => ({ ...invocation, runner: suite.runner })),
  );
}
