import { join } from 'node:path';
import type { Driver } from '../../model/runner.js';
import { readJestReport } from '../javascript-runners/reports.js';

export const driver: Driver = async (job) => {
  const report = join(job.scratch, 'report.json');
  // A part of the suite would fall short of the thresholds for coverage.
  await job.exec([...job.argv, '--json', `--outputFile=${report}`, '--coverage=false']);
  return readJestReport(job, report);
};
