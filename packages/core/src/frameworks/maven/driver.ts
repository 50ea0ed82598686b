// Runs Maven, and reads the reports that the run wrote. No flag moves them, so older ones lie beside them.

import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ifPresent, readTextIfPresent } from '../../files/read.js';
import type { Driver, Job } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { nestedClassesOf, testClassesOf } from '../junit/classes.js';
import { runBuild, type TestResult, tally } from '../junit/tally.js';
import { executionsOf } from './executions.js';
import { type Module, moduleOf, reactorsOf } from './poms.js';
import { elementsAt, parseXml, textsAt } from './xml.js';

const FLAGS = ['--batch-mode', '--fail-at-end', '-Djacoco.skip=true', '-Dmaven.build.cache.enabled=false'];
/** What tests printed or threw can be long, and is not needed. */
const UNREAD = ['*.system-out', '*.system-err', '*.properties', '*.failure', '*.error'];

/** When each of a module's reports was written, by its path. */
function reportsOf({ root, project }: Job, module: Module): Map<string, number> {
  const folders = new Set(executionsOf(project, module).map(({ reports }) => resolve(root, module.folder, reports)));
  const paths = [...folders].flatMap((folder) =>
    (ifPresent(() => readdirSync(folder)) ?? [])
      .filter((name) => /^TEST-.*\.xml$/.test(name))
      .map((name) => join(folder, name)),
  );
  return new Map(paths.map((path) => [path, statSync(path).mtimeMs]));
}

/** A report may have display names in place of classes, except in its file's name. */
const classOf = (report: string): string => basename(report, '.xml').slice('TEST-'.length).replace(/-.*/, '');

function resultsIn(report: string, heirs: readonly string[]): TestResult[] {
  const xml = parseXml(readTextIfPresent(report) ?? '', UNREAD);
  return elementsAt(xml, 'testsuite', 'testcase').map((test) => {
    const has = (name: string): boolean => elementsAt(test, name).length > 0;
    return {
      classes: [classOf(report), ...heirs, ...textsAt(test, '@_classname').map((name) => name.replace(/\(.*/, ''))],
      status: has('failure') || has('error') ? 'failed' : has('skipped') ? 'skipped' : 'passed',
    };
  });
}

/** An inherited `@Nested` class has one report for all its heirs, so that counts for each of them that ran. */
function heirsAmong({ project }: Job, files: readonly string[], ran: ReadonlySet<string>): Map<string, string[]> {
  const heirs = new Map<string, string[]>();
  for (const path of files) {
    for (const name of testClassesOf(project, path)?.filter((one) => ran.has(one)) ?? [])
      for (const nested of nestedClassesOf(project, path, name)) pushTo(heirs, nested, name);
  }
  return heirs;
}

export const runMaven: Driver = async (job) => {
  const reactor = reactorsOf(job.project).find(({ root }) => root.folder === job.cwd);
  const byModule = new Map<Module, string[]>();
  for (const path of job.files) {
    const module = reactor && moduleOf(reactor, path);
    if (module) pushTo(byModule, module, path);
  }
  const before = new Map([...byModule.keys()].flatMap((module) => [...reportsOf(job, module)]));
  const broken = await runBuild(job, FLAGS);
  const outcomes = [...byModule].flatMap(([module, files]) => {
    const fresh = [...reportsOf(job, module)].flatMap(([path, time]) => (before.get(path) === time ? [] : path));
    const heirs = heirsAmong(job, files, new Set(fresh.map(classOf)));
    const results = fresh.flatMap((report) => resultsIn(report, heirs.get(classOf(report)) ?? []));
    return tally(job, files, results);
  });
  return [...broken, ...outcomes];
};
