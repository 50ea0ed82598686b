// Stable Rust's harness has no report but its plain output.

import type { Driver, FileOutcome, Job } from '../../model/runner.js';
import { commandFor } from './commands.js';
import { homesOf, prefixOf } from './homes.js';
import { outlineOf } from './outline.js';

type Status = 'passed' | 'failed' | 'skipped';

/** What a test's own processes print may come before this, and between the dots and the verdict. */
const RESULT = /test (\S+)(?: - should panic)? \.\.\. (ignored|FAILED)?/;
const FAILURE = /^---- (\S+) stdout ----$/;

function outcomeOf({ project, cwd, argv }: Job, path: string, tests: Map<string, Status>, code: number): FileOutcome {
  const command = (argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv).join('\0');
  const homes = homesOf(project, cwd, path).filter((home) => commandFor(home).join('\0') === command);
  const outcome = { path, passed: 0, failed: 0, skipped: 0 };
  if (homes.some(({ target }) => !target.hasHarness)) return { ...outcome, [code === 0 ? 'passed' : 'failed']: 1 };
  const outline = outlineOf(project, path);
  // A file that only has macros may have them for the sake of its modules.
  const children = outline.tests.length > 0 ? outline.modules.map(({ names }) => prefixOf(names)) : [];
  for (const [written, status] of tests) {
    const name = written.replaceAll('r#', '');
    const isOwn = (prefix: string): boolean =>
      name.startsWith(prefix) && !children.some((child) => name.startsWith(prefix + child));
    if (homes.some(({ prefix }) => isOwn(prefix))) outcome[status]++;
  }
  // It did not compile, or the process died.
  if (code !== 0 && ![...tests.values()].includes('failed')) outcome.failed++;
  return outcome;
}

export const driver: Driver = async (job) => {
  const tests = new Map<string, Status>();
  const onLine = (line: string): string => {
    const [, name, verdict] = RESULT.exec(line) ?? [];
    if (name) tests.set(name, verdict === 'ignored' ? 'skipped' : verdict ? 'failed' : 'passed');
    const failed = FAILURE.exec(line)?.[1];
    if (failed) tests.set(failed, 'failed');
    return line;
  };
  // A quiet Cargo has the harness print dots.
  const code = await job.exec(job.argv, { env: { CARGO_TERM_QUIET: 'false' }, onLine });
  return job.files.map((path) => outcomeOf(job, path, tests, code));
};
