// Counts tests for the files that declare their classes.

import type { FileOutcome, Job } from '../../model/runner.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { classesOf } from './classes.js';

export interface TestResult {
  /** The test's class, and those of the suites that it ran in. */
  classes: readonly string[];
  status: 'passed' | 'failed' | 'skipped';
}

/** The files are those of one module, since another may have classes of the same names. */
export function tally({ project }: Job, files: readonly string[], results: readonly TestResult[]): FileOutcome[] {
  const homes = new Map<string, string[]>();
  for (const path of files) for (const { name } of classesOf(project, path) ?? []) pushTo(homes, name, path);
  const outcomes = new Map<string, FileOutcome>();
  for (const { classes, status } of results) {
    for (const path of new Set(classes.flatMap((name) => homes.get(name) ?? [])))
      getOrCreate(outcomes, path, () => ({ path, passed: 0, failed: 0, skipped: 0 }))[status]++;
  }
  return [...outcomes.values()];
}

/** Runs the build, and gives an outcome for each of the job's files that did not compile. */
export async function runBuild(job: Job, flags: readonly string[]): Promise<FileOutcome[]> {
  const broken = new Set<string>();
  const onLine = (line: string): string => {
    if (/ERROR.*\.\w+:\[\d+|\.\w+:\d+: error|(^e:|ERROR\]) .*\.kt:/.test(line)) {
      const plain = line.replaceAll('\\', '/');
      for (const path of job.files) if (plain.includes(`/${path}:`)) broken.add(path);
    }
    return line;
  };
  const code = await job.exec([...job.argv, ...flags], { onLine });
  return code === 0 ? [] : [...broken].map((path) => ({ path, passed: 0, failed: 1, skipped: 0 }));
}
