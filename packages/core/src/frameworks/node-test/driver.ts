import { mkdtempSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Driver, FileOutcome, Job } from '../../model/runner.js';
import { fileArgument } from '../javascript-runners/launch.js';
import { outcomeOf, reportText, type Status } from '../javascript-runners/reports.js';
import reporterText from './reporter.mjs?raw';
import { isPlainScript } from './suites.js';

interface Ended {
  /** Where the test is written, which may be a helper of the file that was run. */
  file?: string;
  name: string;
  status: Status;
}

async function run(job: Job, files: readonly string[]): Promise<{ ended: Ended[]; code: number }> {
  const folder = mkdtempSync(join(job.scratch, 'run-'));
  const [reporter, report] = [join(folder, 'reporter.mjs'), join(folder, 'report.jsonl')];
  writeFileSync(reporter, reporterText);
  const code = await job.exec([
    ...job.argv.slice(0, -job.files.length),
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...[`--test-reporter=${pathToFileURL(reporter)}`, `--test-reporter-destination=${report}`],
    ...files.map((path) => fileArgument(job.cwd, path)),
  ]);
  // The last line is empty, or was cut short.
  const lines = (reportText(report) ?? '').split('\n').slice(0, -1);
  return { ended: lines.map((line) => JSON.parse(line) as Ended), code };
}

async function outcomesOf(job: Job, files: readonly string[]): Promise<FileOutcome[]> {
  const { ended, code } = await run(job, files);
  const outcomes: FileOutcome[] = [];
  for (const path of files) {
    const absolute = join(job.root, path);
    const isWhole = ({ name }: Ended): boolean => resolve(job.root, job.cwd, name) === absolute;
    const isIn = ({ file = '' }: Ended): boolean =>
      (file.startsWith('file:') ? fileURLToPath(file) : file) === absolute;
    const own = files.length === 1 ? ended : ended.filter((test) => isIn(test) || isWhole(test));
    if (own.length === 0 && files.length > 1 && ended.length > 0) {
      // A helper declares its tests, so that only a run of its own tells them from those of other files.
      outcomes.push(...(await outcomesOf(job, [path])));
      continue;
    }
    // A file without tests is reported as one test that passed.
    const statuses = own.filter((test) => !isWhole(test) || test.status === 'failed').map(({ status }) => status);
    if (files.length === 1 && code !== 0 && !statuses.includes('failed')) statuses.push('failed');
    const hasRun = own.length > 0 || !job.argv.includes('--test');
    if (statuses.length === 0 && hasRun && isPlainScript(job.project, path)) statuses.push('passed');
    outcomes.push(outcomeOf(job, absolute, statuses));
  }
  return outcomes;
}

export const driver: Driver = (job) => outcomesOf(job, job.files);
