import { join } from 'node:path';
import type { Driver } from '../../model/runner.js';
import { readJestReport } from '../javascript-runners/reports.js';

export const driver: Driver = async (job) => {
  const report = join(job.scratch, 'report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  // A part of the suite would fall short of the thresholds for coverage.
  await job.exec([...job.argv, ...reporters, '--coverage.enabled=false']);
  return readJestReport(job, report);
};
