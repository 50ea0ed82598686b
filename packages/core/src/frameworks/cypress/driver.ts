import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { joinPath } from '../../files/paths.js';
import type { Driver } from '../../model/runner.js';
import { readJunitReport } from '../javascript-runners/junit-report.js';
import { flagValues } from '../javascript-runners/package-scripts.js';

export const driver: Driver = async (job) => {
  // Each spec writes a report, which names it from the folder of Cypress's project.
  const options = { mochaFile: join(job.scratch, '[hash].xml'), includePending: true, toConsole: true };
  await job.exec([...job.argv, '--reporter', 'junit', '--reporter-options', JSON.stringify(options)]);
  const cwd = joinPath(job.cwd, flagValues(job.argv, /^--project$/)[0] ?? '');
  return readdirSync(job.scratch).flatMap((name) => readJunitReport({ ...job, cwd }, join(job.scratch, name)));
};
