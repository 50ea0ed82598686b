// Runs commands one after another, and judges each test file by what its runner reported.

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunOptions, TestFileResult } from '../../../api/types/tests.js';
import type { FileOutcome, Job, TestProject, Trace } from '../../../model/runner.js';
import { publicCommand } from '../plan.js';
import type { Traced } from '../record/refresh.js';
import type { Command } from '../suites.js';
import { execute } from './exec.js';

export interface Setting extends RunOptions {
  root: string;
  project: TestProject;
  isRecording: boolean;
  warn(message: string): void;
}

async function runCommand(command: Command, setting: Setting, problems: string[]): Promise<FileOutcome[]> {
  const { runner, ...invocation } = command;
  const { root, project, warn } = setting;
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-run-')));
  const exec: Job['exec'] = async (argv, options = {}) => {
    const { code, problem } = await execute(argv, join(root, command.cwd), options, setting);
    const place = command.cwd && ` in ${command.cwd}`;
    if (problem) problems.push(`${runner.name}${place} ${problem}.`);
    return code;
  };
  setting.onCommand?.(publicCommand(command));
  try {
    const driver = await runner.driver();
    const isRecording = setting.isRecording && runner.records === true;
    return await driver({ ...invocation, root, scratch, project, isRecording, exec, warn });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

function resultOf(path: string, outcomes: readonly FileOutcome[]): TestFileResult {
  const sum = (key: 'passed' | 'failed' | 'skipped'): number =>
    outcomes.reduce((total, outcome) => total + outcome[key], 0);
  const [passed, failed, skipped] = [sum('passed'), sum('failed'), sum('skipped')];
  const status = failed ? 'failed' : passed ? 'passed' : skipped ? 'skipped' : 'empty';
  return { path, status, passed, failed, skipped };
}

/** A file that several projects run has a trace only if each of those runs has. */
function traceOf(outcomes: readonly FileOutcome[]): Trace | undefined {
  const traces = outcomes.flatMap(({ trace }) => trace ?? []);
  if (traces.length < outcomes.length) return undefined;
  return {
    seen: traces.flatMap(({ seen }) => seen),
    entered: traces.flatMap(({ entered }) => entered),
    cached: traces.flatMap(({ cached = [] }) => cached),
    shared: traces.flatMap(({ shared = [] }) => shared),
    keepers: traces.flatMap(({ keepers = [] }) => keepers),
  };
}

export interface Report {
  results: TestFileResult[];
  traced: Traced[];
  /** The programs that failed. */
  problems: string[];
}

export async function runCommands(
  tests: readonly string[],
  commands: readonly Command[],
  setting: Setting,
): Promise<Report> {
  const problems: string[] = [];
  const byFile = new Map<string, FileOutcome[]>(tests.map((path) => [path, []]));
  for (const command of commands) {
    for (const outcome of await runCommand(command, setting, problems))
      if (command.files.includes(outcome.path)) byFile.get(outcome.path)?.push(outcome);
  }
  const results = [...byFile].map(([path, outcomes]) => resultOf(path, outcomes));
  const traced = results.map(({ path, status, skipped }) => ({
    path,
    trace: status === 'passed' ? traceOf(byFile.get(path) ?? []) : undefined,
    hasSkipped: skipped > 0,
  }));
  return { results, traced, problems: [...new Set(problems)] };
}

/** What is wrong with a file's result, as a sentence. */
export function problemOf(
  { path, status, failed }: TestFileResult,
  hasRunner: boolean,
  allowSkipped: boolean,
): string | undefined {
  if (status === 'failed') return `${path}: ${failed} failed.`;
  if (status === 'skipped' && !allowSkipped)
    return `${path} ran no test: all were skipped. --allow-skipped accepts that.`;
  if (status !== 'empty') return undefined;
  return `${path} ran no test${hasRunner ? '' : ': no runner that cograph knows takes it. --runner leaves out all but one runner’s files'}.`;
}
