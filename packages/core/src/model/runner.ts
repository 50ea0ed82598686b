// What a test runner tells cograph: which files it runs, by which command, and what came of a run. Paths are from the root.

import type { Workspace } from './language.js';

/** The project as a runner sees it. */
export interface TestProject extends Workspace {
  /** Whether a path exists, though git may ignore it, as it does `.venv/bin/python`. For commands, which are never kept. */
  exists(path: string): boolean;
  /** The specifiers of a file's imports. */
  importsOf(path: string): string[];
  /** A file's symbols in the order of lines. `isTest` marks a test inside a file that is no test file. */
  symbolsOf(path: string): { name: string; kind: string; startLine: number; endLine: number; isTest: boolean }[];
}

/** A file that runs around tests, though none of them imports it. */
export interface Setup {
  path: string;
  /** Whether it runs for this test of its suite. Without this it runs for all. */
  governs?(test: string): boolean;
  /** It runs once, outside the tests' own processes, so that no record sees it. */
  isGlobal?: boolean;
  /** Only its top-level code, and what that names, runs for other files. The rest may be tests of its own. */
  isTopLevel?: boolean;
}

export interface Invocation {
  /** Empty for the root. */
  cwd: string;
  /** As a person would type it, for no shell: without anything that only cograph's own run needs. */
  argv: string[];
  /** The test files that it runs. */
  files: readonly string[];
}

/** The tests that one config, or one package, has a runner run. */
export interface Suite {
  /** It is asked only about files in this folder or below. Of two suites that would run a file, the deeper one does. */
  folder: string;
  /** A change to one of these selects all of its tests. */
  configs: readonly string[];
  setups: readonly Setup[];
  /** Whether its config makes a file a test, whatever that is called. It is asked about every source file, so be quick. */
  declares?(path: string): boolean;
  /** Whether an edit to this source file, though it is no test, may change what `declares` or `claims` says. */
  consults?(path: string): boolean;
  /**
   * What it makes of a test file:
   * - `owns`: the file is written for this runner, as an import of `bun:test` shows. It outranks any that only `runs` it.
   * - `excludes`: its config names the file as one to leave out, or it surely holds no test, as a helper or an abstract
   *   base does not. If no other suite runs it, it is never selected.
   * - undefined: it has no say. A file that no suite runs is still selected, and listed as having no runner.
   */
  claims(path: string): 'owns' | 'runs' | 'excludes' | undefined;
  /** Commands that run all of these files, and as few others as the runner allows. One that is too long is asked for in parts. */
  invocations(files: readonly string[], project: TestProject): Invocation[];
}

export interface Runner {
  /** As `commands` and `--runner` name it: `vitest`, `go`. */
  name: string;
  /** What is read of it, for its row in the manual's table. */
  reads: string;
  /** Whether its driver can tell what each test file ran. */
  records?: boolean;
  /** Worked out from configs and the list of files. It must be quick in a project that does not use the runner. */
  suites(project: TestProject): Suite[];
  /** Only `tests --run` and `tests --record` load it. */
  driver(): Promise<Driver>;
}

export interface ExecOptions {
  /** Added to the environment, over what a leading `env` in the command sets. */
  env?: Readonly<Record<string, string>>;
  /** Sees each line of both streams, and returns what the user is shown in its place, if anything. */
  onLine?(line: string): string | undefined;
}

export interface Job extends Invocation {
  /** Absolute, with links resolved. */
  root: string;
  /** An empty folder of its own, by its absolute path. It is removed afterwards. */
  scratch: string;
  isRecording: boolean;
  project: TestProject;
  /** Runs a program in `cwd`, and gives its exit code. Any but zero fails the run. */
  exec(argv: readonly string[], options?: ExecOptions): Promise<number>;
  /** Tells the user of something that does not fail the run, such as why nothing could be recorded. */
  warn(message: string): void;
}

/** A line anywhere in a function, its head included. */
export type CodeLine = [path: string, line: number];

/** What one test file ran. */
export interface Trace {
  /** The files in which entering a function would have been noticed. */
  seen: string[];
  entered: CodeLine[];
  /** Functions whose result outlives the test file, so that a later one uses it without entering them. */
  cached?: CodeLine[];
  /** The same, where all that they called is listed too: what ran as a module loaded, for all the files that load it. */
  shared?: CodeLine[];
  /** Functions that every user enters, and that keep what their callees returned for later test files. */
  keepers?: CodeLine[];
}

export interface FileOutcome {
  path: string;
  /** Numbers of tests. A file that does not load or compile has one that failed. */
  passed: number;
  failed: number;
  skipped: number;
  /** Left out if some of the project's code may have run unseen, as in a process that a test started. */
  trace?: Trace;
}

/** Runs an invocation. A file may have several outcomes, which add up; one that has none ran no test. */
export type Driver = (job: Job) => Promise<FileOutcome[]>;
