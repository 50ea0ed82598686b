// Which runner takes each test file, and the commands for some of them.

import { sliceUnder } from '../../files/path-index.js';
import { RUNNERS } from '../../frameworks/registry.js';
import { altersFileList } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { type RunnerSuite, TEST_SETTING, testProject } from '../../index/suites.js';
import type { Invocation, Runner, TestProject } from '../../model/runner.js';
import { compareText, getOrCreate, pushTo } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';

export const holdsTests = (snapshot: Snapshot, file: FileEntry): boolean =>
  snapshot.isTest(file) || snapshot.graph().filesWithTests.has(file.id);

interface Assignment {
  suites: readonly RunnerSuite[];
  /** The files that hold tests, in the order of paths. A runner is asked about one only when an answer needs it. */
  files: FileEntry[];
  /** How many of them are source files. */
  mixed: number;
  verdicts: Map<number, { suite?: RunnerSuite; isLeftOut: boolean }>;
  byFolder: Map<string, FileEntry[]>;
}

function assign(snapshot: Snapshot, verdicts: Assignment['verdicts'] = new Map()): Assignment {
  const files = [...snapshot.byId.values()].filter((file) => holdsTests(snapshot, file));
  return {
    suites: snapshot.get(TEST_SETTING).suites,
    files: files.sort((a, b) => compareText(a.path, b.path)),
    mixed: snapshot.graph().filesWithTests.size,
    verdicts,
    byFolder: new Map(),
  };
}

const ASSIGNMENT: Derived<Assignment> = {
  build: (snapshot) => assign(snapshot),
  update(kept, delta, snapshot) {
    if (kept.suites !== snapshot.get(TEST_SETTING).suites) return undefined;
    const { filesWithTests } = snapshot.graph();
    const isNew = (id: number): boolean => filesWithTests.has(id) && !kept.files.some((file) => file.id === id);
    const isSame = !altersFileList(delta) && kept.mixed === filesWithTests.size && ![...delta.relinked].some(isNew);
    return isSame ? kept : assign(snapshot, kept.verdicts);
  },
};

function verdictOn(snapshot: Snapshot, { id, path }: FileEntry): { suite?: RunnerSuite; isLeftOut: boolean } {
  return getOrCreate(snapshot.get(ASSIGNMENT).verdicts, id, () => {
    const near = snapshot.get(TEST_SETTING).suitesAround(path);
    const claims = near.map((suite) => suite.claims(path));
    const suite = near[claims.indexOf('owns')] ?? near[claims.indexOf('runs')];
    return { suite, isLeftOut: !suite && claims.includes('excludes') };
  });
}

/** Whether a file is among `allTests`. */
export const isSelectable = (snapshot: Snapshot, file: FileEntry): boolean =>
  holdsTests(snapshot, file) && !verdictOn(snapshot, file).isLeftOut;

/** The files that hold tests, whatever their runners say. It is the same list for as long as it and their word are true. */
export const testCandidates = (snapshot: Snapshot): readonly FileEntry[] => snapshot.get(ASSIGNMENT).files;

/** Those of `allTests` in a folder or below. */
export function testsUnder(snapshot: Snapshot, folder: string): FileEntry[] {
  const { files, byFolder } = snapshot.get(ASSIGNMENT);
  return getOrCreate(byFolder, folder, () =>
    sliceUnder(files, folder, ({ path }) => path).filter((file) => isSelectable(snapshot, file)),
  );
}

/** Those of `allTests` that have one of these ids. */
export const testsAmong = (snapshot: Snapshot, ids: Iterable<number>): FileEntry[] =>
  [...ids]
    .map(snapshot.file)
    .filter((file) => isSelectable(snapshot, file))
    .sort((a, b) => compareText(a.path, b.path));

/** Test files, and source files that hold tests, in the order of paths, without those that their runner leaves out. */
export const allTests = (snapshot: Snapshot): FileEntry[] => testsUnder(snapshot, '');

export const suiteOf = (snapshot: Snapshot, test: FileEntry): RunnerSuite | undefined =>
  holdsTests(snapshot, test) ? verdictOn(snapshot, test).suite : undefined;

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
