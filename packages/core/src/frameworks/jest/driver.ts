import { join } from 'node:path';
import type { Driver } from '../../model/runner.js';
import { readJestReport } from '../javascript-runners/reports.js';
import { prepareRecording } from './record.js';

export const driver: Driver = async (job) => {
  const report = join(job.scratch, 'report.json');
  const recording = job.isRecording ? prepareRecording(job) : undefined;
  // A part of the suite would fall short of the thresholds for coverage.
  const coverage = recording?.args ?? ['--coverage=false'];
  await job.exec([...job.argv, '--json', `--outputFile=${report}`, ...coverage], { env: recording?.env });
  return readJestReport(job, report, recording?.traces());
};
