import { join, resolve } from 'node:path';
import type { Driver } from '../../model/runner.js';
import { outcomeOf, reportText, type Status } from '../javascript-runners/reports.js';

interface ReportedSuite {
  file: string;
  specs: { tests: { status: 'expected' | 'unexpected' | 'flaky' | 'skipped' }[] }[];
  suites?: ReportedSuite[];
}

interface Report {
  config: { rootDir: string };
  suites: ReportedSuite[];
  /** Those outside any test, as when a file does not load. */
  errors: { location?: { file: string } }[];
}

const STATUSES = { expected: 'passed', flaky: 'passed', unexpected: 'failed', skipped: 'skipped' } as const;

const statusesIn = ({ specs, suites = [] }: ReportedSuite): Status[] => [
  ...specs.flatMap(({ tests }) => tests.map(({ status }) => STATUSES[status])),
  ...suites.flatMap(statusesIn),
];

export const driver: Driver = async (job) => {
  const report = join(job.scratch, 'report.json');
  // The variable's name changed in version 1.45.
  const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: report, PLAYWRIGHT_JSON_OUTPUT_NAME: report };
  await job.exec([...job.argv, '--reporter=list,json'], { env });
  const text = reportText(report);
  if (!text) return [];
  const { config, suites, errors } = JSON.parse(text) as Report;
  return [
    ...suites.map((suite) => outcomeOf(job, resolve(config.rootDir, suite.file), statusesIn(suite))),
    ...errors.flatMap(({ location }) => (location ? outcomeOf(job, location.file, ['failed']) : [])),
  ];
};
