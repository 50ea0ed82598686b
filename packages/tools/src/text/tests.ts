// The tests of an answer, the commands that run them, and what came of a run.
import type { RankedTest, TestCommand, TestList, TestRecord, TestRun } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { clean, firstFew, type List, list, type TextOptions } from './page.js';

/** The commands name the rest. */
const FEW_TESTS = 5;
/** With no command, the list is all that there is to go by. */
const FEW_WITHOUT_COMMANDS = 20;
const MAX_COMMAND_LENGTH = 400;
const MAX_PROBLEMS = 50;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** For a POSIX shell, from the project's root. */
export function commandLine({ cwd, argv }: TestCommand): string {
  const line = argv.map(quoted).join(' ');
  const whole = cwd === '.' ? line : `(cd ${quoted(cwd.startsWith('-') ? `./${cwd}` : cwd)} && ${line})`;
  return whole.replace(/\p{Cc}/gu, '\ufffd');
}

/** A command that is cut short would run too few tests and pass, so a long one is left out whole. */
const shortCommandLine = (command: TestCommand): string | undefined =>
  [commandLine(command)].find(({ length }) => length <= MAX_COMMAND_LENGTH);

function ageOf(time: string): string {
  const minutes = Math.max(0, Math.round((Date.now() - Date.parse(time)) / 60_000));
  if (minutes < 120) return plural(minutes, 'minute');
  return minutes < 48 * 60 ? plural(Math.round(minutes / 60), 'hour') : plural(Math.round(minutes / 1440), 'day');
}

export function recordLine({ path, oldest, testFiles, current, problem }: TestRecord): string {
  if (problem)
    return clean(`The test record ${path} cannot be read (${problem}); \`cograph tests --record\` replaces it.`);
  if (!oldest) return 'The test record is empty, so the graph alone selects.';
  const stale = current < testFiles ? `; the changes since then reach ${testFiles - current} of them` : '';
  return `The test record is ${ageOf(oldest)} old, and has ${plural(testFiles, 'test file')}${stale}.`;
}

export function testLists({ ranked, commands, withoutRunner, record }: TestList, options: TextOptions): List[] {
  const unrun = new Set(commands.length > 0 ? withoutRunner : []);
  const recorded = record ? `. ${recordLine(record)}` : '';
  const how = options.reader === 'person' ? 'add --all, or use `cograph tests --run`' : 'ask with only="commands"';
  const row = ({ path }: RankedTest): string => clean(`  ${path}${unrun.has(path) ? ' [no runner known]' : ''}`);
  const line = (test: RankedTest): string => `${row(test)}  ${clean(test.why)}`;
  const shown = withoutRunner.length > 0 ? FEW_WITHOUT_COMMANDS : FEW_TESTS;
  return [
    list({
      name: 'tests',
      title: 'Tests to run',
      note: record && recordLine(record),
      items: ranked,
      weight: 2,
      empty: `Tests to run: none${recorded}`,
      line,
      digest: firstFew(ranked, shown, (test) => (ranked.indexOf(test) < FEW_TESTS ? line : row)(test)),
    }),
    list({
      name: 'commands',
      title: 'Commands that run them',
      items: commands,
      weight: 1,
      line: (command) =>
        `  ${(options.all || options.only === 'commands' ? commandLine : shortCommandLine)(command) ?? clean(`A long ${command.runner} command: ${how}`)}`,
    }),
  ];
}

export function testRunText({ passed, results, problems, record, complete, unknowns: [unknown] }: TestRun): string {
  const doubt = !complete && unknown ? [clean(`INCOMPLETE: ${unknown.path}:${unknown.line} ${unknown.reason}`)] : [];
  const recorded = record ? [recordLine(record), clean(`It is kept in ${record.path}`)] : [];
  if (results.length === 0)
    return ['No test is selected, so none was run.', ...doubt, ...recorded.slice(0, 1)].join('\n');
  const total = (key: 'passed' | 'failed' | 'skipped'): string =>
    `${results.reduce((sum, result) => sum + result[key], 0)} ${key}`;
  return [
    '',
    `${passed ? 'PASSED' : 'FAILED'}: ${plural(results.length, 'test file')}; ${total('passed')}, ${total('failed')}, ${total('skipped')}`,
    ...problems.slice(0, MAX_PROBLEMS).map((problem) => `  ${clean(problem)}`),
    ...(problems.length > MAX_PROBLEMS ? [`  … ${problems.length - MAX_PROBLEMS} more: add --json`] : []),
    ...recorded,
  ].join('\n');
}
