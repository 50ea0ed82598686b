// Runs Gradle with a script that hears of each test as it ends, so that no report of an earlier run can count.

import { writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { foldersAbove } from '../../files/paths.js';
import { readTextIfPresent } from '../../files/read.js';
import type { Driver } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { runBuild, type TestResult, tally } from '../junit/tally.js';
import { buildsOf } from './builds.js';
import script from './results.gradle?raw';

/** A cached configuration would write to the scratch folder of an earlier run. The second name is that before Gradle 8.1. */
const FLAGS = ['--continue', '-Dorg.gradle.configuration-cache=false', '-Dorg.gradle.unsafe.configuration-cache=false'];

/** By the folders of their projects, from the root. */
function readResults(file: string, root: string): Map<string, TestResult[]> {
  const results = new Map<string, TestResult[]>();
  // What follows the last line's end is empty, or was cut off.
  for (const line of (readTextIfPresent(file) ?? '').split('\n').slice(0, -1)) {
    const result = JSON.parse(line) as TestResult & { folder: string };
    pushTo(results, relative(root, result.folder).replaceAll(sep, '/'), result);
  }
  return results;
}

export const runGradle: Driver = async (job) => {
  const initScript = join(job.scratch, 'results.gradle');
  writeFileSync(initScript, script);
  const broken = await runBuild(job, [...FLAGS, '--init-script', initScript]);
  const results = readResults(join(job.scratch, 'results.jsonl'), job.root);
  const build = buildsOf(job.project).find(({ folder }) => folder === job.cwd);
  const byProject = new Map<string, string[]>();
  for (const path of job.files) {
    const folder = foldersAbove(path).find((above) => results.has(above) || build?.projects.has(above));
    if (folder !== undefined) pushTo(byProject, folder, path);
  }
  return [...broken, ...[...byProject].flatMap(([folder, files]) => tally(job, files, results.get(folder) ?? []))];
};
