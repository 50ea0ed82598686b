// The JUnit reports of Bun and of Mocha, which name a file on a suite or on a test.
import { valuesAt } from '../../languages/toml.js';
import type { FileOutcome, Job } from '../../model/runner.js';
import { isRecord } from '../../support/collections.js';
import { parseXml } from '../maven/xml.js';
import { outcomeOf, reportText, type Status } from './reports.js';

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function statusesIn(suite: unknown): Status[] {
  const own = valuesAt(suite, 'testcase')
    .filter(isRecord)
    .map((test): Status => {
      if ('failure' in test || 'error' in test) return 'failed';
      return 'skipped' in test ? 'skipped' : 'passed';
    });
  return [...own, ...valuesAt(suite, 'testsuite').flatMap(statusesIn)];
}

/** A suite that names no file is from that of the suite before it. */
export function readJunitReport(job: Job, path: string): FileOutcome[] {
  let file: string | undefined;
  return valuesAt(parseXml(reportText(path) ?? ''), 'testsuites', 'testsuite').flatMap((suite) => {
    const [named] = valuesAt(suite, '@_file');
    if (typeof named === 'string') file = named.replace(/&(\w+);/g, (all, name: string) => ENTITIES[name] ?? all);
    return file === undefined ? [] : outcomeOf(job, file, statusesIn(suite));
  });
}
