// Reads what `go test -json` prints, and shows it as plain `go test` would.

import type { FileOutcome, TestProject } from '../../model/runner.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { runnersOf, testFile } from './test-files.js';

interface TestEvent {
  Action?: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

type Status = 'passed' | 'failed' | 'skipped';

export interface PackageRun {
  /** By name, subtests too. One that started and never ended has failed. */
  tests: Map<string, Status>;
  /** What tests have printed, until they end. */
  held: Map<string, string[]>;
  hasFailed: boolean;
}

const STATUSES: Record<string, Status> = { run: 'failed', pass: 'passed', fail: 'failed', skip: 'skipped' };
const PROGRESS = /^(=== (RUN|PAUSE|CONT|NAME) |PASS$|coverage: )/m;

function eventOf(line: string): TestEvent | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function take(run: PackageRun, { Action = '', Test, Output }: TestEvent): string[] {
  if (Output !== undefined) {
    if (PROGRESS.test(Output)) return [];
    if (!Test) return [Output];
    pushTo(run.held, Test, Output);
    return [];
  }
  const status = STATUSES[Action];
  if (!status) return [];
  if (Test) run.tests.set(Test, status);
  else run.hasFailed = status === 'failed';
  if (Action === 'run') return [];
  const ended = Test ? [Test] : [...run.held.keys()];
  const output = ended.flatMap((name) => run.held.get(name) ?? []);
  for (const name of ended) run.held.delete(name);
  return status === 'failed' ? output : [];
}

/** `packages` fills, by import path, as `onLine` is given the output. */
export function eventReader(): { packages: Map<string, PackageRun>; onLine(line: string): string | undefined } {
  const packages = new Map<string, PackageRun>();
  const onLine = (line: string): string | undefined => {
    const event = eventOf(line);
    if (!event) return line;
    const run = getOrCreate(packages, event.Package ?? '', () => ({
      tests: new Map(),
      held: new Map(),
      hasFailed: false,
    }));
    return take(run, event).join('').trimEnd() || undefined;
  };
  return { packages, onLine };
}

export function outcomeOf(project: TestProject, path: string, { tests, hasFailed }: PackageRun): FileOutcome {
  const { functions = [], methods = [], registers } = testFile(project, path) ?? {};
  const runners = runnersOf(project, path);
  const outcome = { path, passed: 0, failed: 0, skipped: 0 };
  const isMethod = (name: string): boolean => methods.some((method) => method.name === name);
  for (const [name, status] of tests) {
    const [top = '', ...below] = name.split('/');
    const isOwn = functions.includes(top);
    if (!isOwn && !runners.includes(top)) continue;
    const counts = below.length === 0 ? isOwn || registers : isMethod(below.at(-1) ?? '');
    // A suite that is skipped, or fails, as it sets up never comes to its methods.
    const wasCutShort =
      below.length === 0 && status !== 'passed' && ![...tests.keys()].some((one) => one.startsWith(`${top}/`));
    if (counts || wasCutShort || (status === 'skipped' && (isOwn || below.some(isMethod)))) outcome[status]++;
  }
  // It did not compile, `TestMain` failed, or a panic ended the process before this file was through.
  const isUnfinished = [...functions, ...runners].some((name) => !tests.has(name));
  if (hasFailed && (isUnfinished || ![...tests.values()].includes('failed'))) outcome.failed ||= 1;
  return outcome;
}
