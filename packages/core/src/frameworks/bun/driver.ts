import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { readToml } from '../../languages/toml.js';
import type { Driver, Job } from '../../model/runner.js';
import { isRecord } from '../../support/collections.js';
import { readJunitReport } from '../javascript-runners/junit-report.js';
import { bunfigOf } from './suites.js';

/** A part of the suite would fall short of a threshold for coverage, which no flag turns off. */
function withoutThreshold({ project, cwd, argv, scratch }: Job): readonly string[] {
  const bunfig = readToml(project, bunfigOf(cwd, argv));
  if (!isRecord(bunfig?.test) || bunfig.test.coverageThreshold === undefined) return argv;
  const { coverageThreshold: _threshold, ...test } = bunfig.test;
  const copy = join(scratch, 'bunfig.toml');
  writeFileSync(copy, stringify({ ...bunfig, test: { ...test, coverage: false } }));
  return [...argv.filter((arg) => !arg.startsWith('--config=')), `--config=${copy}`];
}

export const driver: Driver = async (job) => {
  const report = join(job.scratch, 'report.xml');
  await job.exec([...withoutThreshold(job), '--reporter=junit', `--reporter-outfile=${report}`]);
  return readJunitReport(job, report);
};
