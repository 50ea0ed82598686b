import type { DiffRange, Project, RunOptions, TestRun, TestSelection } from '@cograph/core';
import { commandLine, recordLine, testRunText } from '@cograph/tools/text';
import { type Command, Option } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { clearProgress, printWarning } from '../../terminal.js';
import { withRangeFlags } from './blast.js';

interface TestFlags extends ProjectFlags, DiffRange {
  run?: boolean;
  record?: boolean;
  runner?: string;
  allowSkipped?: boolean;
  null?: boolean;
}

const MAX_WARNINGS = 3;

function warnOfDoubts({ unknowns, complete, record }: TestSelection): void {
  for (const [at, { path, line, reason }] of unknowns.slice(0, MAX_WARNINGS).entries())
    printWarning(`${at === 0 && !complete ? 'INCOMPLETE, so more tests are listed: ' : ''}${path}:${line} ${reason}`);
  if (unknowns.length > MAX_WARNINGS) printWarning(`${unknowns.length - MAX_WARNINGS} more unknowns: add --json`);
  if (record) process.stderr.write(`${recordLine(record)}\n`);
}

async function list(project: Project, targets: string[], flags: TestFlags): Promise<void> {
  const answer = await project.tests(targets, flags);
  const paths = answer.ranked.map(({ path }) => path);
  if (flags.null) process.stdout.write(paths.map((path) => `${path}\0`).join(''));
  else printAnswer(flags, answer, () => paths.join('\n'));
  if (!flags.json) warnOfDoubts(answer);
}

/** With `--json`, standard output is kept for the answer. */
function shownAsItRuns({ json, runner }: TestFlags): RunOptions {
  const write = (line: string, stream: 'stdout' | 'stderr'): void => {
    clearProgress();
    process[json ? 'stderr' : stream].write(`${line}\n`);
  };
  return { runner, onOutput: write, onCommand: (command) => write(`$ ${commandLine(command)}`, 'stdout') };
}

async function run(project: Project, targets: string[], flags: TestFlags): Promise<void> {
  // Until it has passed, any way out is a failure, a closed pipe too.
  process.exitCode = 1;
  const stop = new AbortController();
  // The runner must not outlive a CI job that is cancelled.
  process.once('SIGTERM', () => stop.abort());
  const options = { ...shownAsItRuns(flags), signal: stop.signal };
  const answer: TestRun = await (flags.record
    ? project.recordTests(options)
    : project.runTests(targets, { ...flags, ...options }));
  printAnswer(flags, answer, testRunText);
  if (answer.passed) process.exitCode = 0;
}

export function addTestsCommand(program: Command): void {
  const examples = ['tests', 'tests src/cart.ts#Cart.total', 'tests --base origin/main --run', 'tests --record'];
  const description = 'the test files for some targets or for your changes, the most direct first, one path a line';
  withRangeFlags(projectCommand(program, 'tests [target...]', description, examples))
    .option('--run', 'run them; fails if a test fails, or if a selected file ran no test')
    .addOption(
      new Option('--record', 'run the whole suite, and keep which functions each file entered').conflicts([
        'base',
        'staged',
      ]),
    )
    .option('--runner <name>', 'only the files of one runner, such as vitest or pytest')
    .option('--allow-skipped', 'with --run: accept a file whose tests were all skipped')
    .addOption(new Option('-0, --null', 'end each path with a NUL, for xargs -0').conflicts(['json', 'run', 'record']))
    .action((targets: string[], flags: TestFlags, command: Command) => {
      if (flags.record && targets.length > 0)
        command.error('error: --record runs the whole suite, and takes no target');
      return withProject(flags, (project) => (flags.run || flags.record ? run : list)(project, targets, flags));
    });
}
