// Runs `dotnet test`, and reads the TRX reports that it writes.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { joinPath } from '../../files/paths.js';
import { readTextIfPresent } from '../../files/read.js';
import { allProjects } from '../../languages/csharp/projects.js';
import type { Driver, FileOutcome } from '../../model/runner.js';
import { elementsAt, parseXml, textAt } from '../maven/xml.js';
import { testClassesOf } from './classes.js';
import { platformOf } from './platforms.js';

type Status = 'passed' | 'failed' | 'skipped';

const statusOf = (outcome = ''): Status =>
  outcome === 'Passed' ? 'passed' : /^(NotExecuted|Inconclusive|Pending)$/.test(outcome) ? 'skipped' : 'failed';

/** A class's name may have its assembly, its arguments or its type arguments after it. */
const plainClass = (name = ''): string => name.replace(/`\d+/g, '').replace(/[,(<[&].*/s, '');

function resultsIn(report: string): { type: string; status: Status }[] {
  const xml = parseXml(report, ['*.Output']);
  const tests = elementsAt(xml, 'TestRun', 'TestDefinitions', 'UnitTest');
  const types = new Map(tests.map((test) => [textAt(test, '@_id'), textAt(test, 'TestMethod', '@_className')]));
  return elementsAt(xml, 'TestRun', 'Results', 'UnitTestResult').map((result) => ({
    type: plainClass(types.get(textAt(result, '@_testId'))),
    status: statusOf(textAt(result, '@_outcome')),
  }));
}

export const runDotnetTest: Driver = async ({ argv, cwd, files, project: workspace, scratch, exec }) => {
  const project = allProjects(workspace).find(({ path }) => argv.some((word) => joinPath(cwd, word) === path));
  if (!project) throw new Error(`${argv.join(' ')} names no project.`);
  const broken = new Set<string>();
  const onLine = (line: string): string => {
    const [, place] = /^\s*(.*\.cs)\(\d+[\d,]*\): error /.exec(line.replaceAll('\\', '/')) ?? [];
    for (const path of place ? files : []) if (`/${place}`.endsWith(`/${path}`)) broken.add(path);
    return line;
  };
  await exec([...argv, ...platformOf(workspace, project).report(scratch)], { onLine });
  const reports = readdirSync(scratch).filter((name) => name.endsWith('.trx'));
  const results = reports.flatMap((name) => resultsIn(readTextIfPresent(join(scratch, name)) ?? ''));
  return files.map((path) => {
    const outcome: FileOutcome = { path, passed: 0, failed: broken.has(path) ? 1 : 0, skipped: 0 };
    const classes = new Set(testClassesOf(workspace, path));
    for (const { type, status } of results) if (classes.has(type)) outcome[status]++;
    return outcome;
  });
};
