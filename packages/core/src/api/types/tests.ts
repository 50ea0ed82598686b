import type { CallOptions } from './calls.js';
import type { DiffRange, TestCommand, TestList } from './impact.js';
import type { Unknown } from './unknowns.js';

export interface TestOptions extends CallOptions {
  /** Only the files of this runner, as `commands` names it. */
  runner?: string;
}

export interface TestSelection extends TestList {
  complete: boolean;
  unknowns: Unknown[];
}

export interface RunOptions extends TestOptions {
  /** Is given what the runners print, a line at a time. */
  onOutput?(line: string, stream: 'stdout' | 'stderr'): void;
  /** Is told of each command as it starts. */
  onCommand?(command: TestCommand): void;
}

export interface TestFileResult {
  path: string;
  /** `skipped`: all of its tests were. `empty`: it had none, or no runner, or its runner passed over it. */
  status: 'passed' | 'failed' | 'skipped' | 'empty';
  /** Numbers of tests. */
  passed: number;
  failed: number;
  skipped: number;
}

export interface TestRun extends TestSelection {
  /** True when `problems` is empty. */
  passed: boolean;
  results: TestFileResult[];
  /** Why the run failed, a sentence each. */
  problems: string[];
}

export interface TestMethods {
  /** The tests to run for the targets; without any, or with a range as well, for the diff. */
  tests(targets?: readonly string[], options?: DiffRange & TestOptions): Promise<TestSelection>;
  /**
   * Runs those tests, which runs the project's own code, and refreshes the record if there is one. A file whose tests
   * were all skipped fails the run, unless `allowSkipped` is set.
   */
  runTests(
    targets?: readonly string[],
    options?: DiffRange & RunOptions & { allowSkipped?: boolean },
  ): Promise<TestRun>;
  /** Runs every test of the runners that can record, and keeps which functions each file entered. */
  recordTests(options?: RunOptions): Promise<TestRun>;
}
