// From what a runner reported to outcomes.
import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { FileOutcome, Job, Trace } from '../../model/runner.js';

export type Status = 'passed' | 'failed' | 'skipped';

/** Undefined if the runner ended before it wrote one. */
export const reportText = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'utf8') : undefined;

/** `file` is absolute, or starts where the job runs. */
export function outcomeOf(job: Job, file: string, statuses: readonly Status[]): FileOutcome {
  const count = (status: Status): number => statuses.filter((one) => one === status).length;
  const path = relative(job.root, resolve(job.root, job.cwd, file)).replaceAll(sep, '/');
  return { path, passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}

interface JestReport {
  testResults: { name: string; status: string; assertionResults: { status: string }[] }[];
}

/** Jest's `--json`, which Vitest writes too. */
export function readJestReport(job: Job, path: string, traces?: ReadonlyMap<string, Trace>): FileOutcome[] {
  const text = reportText(path);
  return (text ? (JSON.parse(text) as JestReport).testResults : []).map(({ name, status, assertionResults }) => {
    const statuses = assertionResults.map((test): Status => {
      return test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped';
    });
    if (status === 'failed' && !statuses.includes('failed')) statuses.push('failed');
    const outcome = outcomeOf(job, name, statuses);
    return { ...outcome, trace: traces?.get(outcome.path) };
  });
}
