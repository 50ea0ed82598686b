import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import { readTextIfPresent } from '../../files/read.js';
import { moduleIn } from '../../languages/go/resolve.js';
import type { Driver, FileOutcome, Job } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { isOutsideWorkspace, packageArgument, patternOf } from './commands.js';
import { eventReader, outcomeOf } from './events.js';
import { STARTS_PROCESSES, traceOf } from './profile.js';
import { functionsFor, testFile } from './test-files.js';

const moduleName = ({ project, cwd }: Job): string => moduleIn(project, cwd)[0]?.name ?? '';

const importPath = (job: Job, path: string): string =>
  joinPath(moduleName(job), packageArgument(job.cwd, folderOf(path)));

/** Windows has no `env` program, so the variable is set here. */
const environment = ({ project, cwd }: Job): Record<string, string> =>
  isOutsideWorkspace(project, cwd) ? { GOWORK: 'off' } : {};

const failure = (path: string): FileOutcome => ({ path, passed: 0, failed: 1, skipped: 0 });

async function runTogether(job: Job): Promise<FileOutcome[]> {
  const { packages, onLine } = eventReader();
  const args = job.argv.slice(job.argv.indexOf('test') + 1);
  const code = await job.exec(['go', 'test', '-json', ...args], { env: environment(job), onLine });
  return job.files.flatMap((path) => {
    const run = packages.get(importPath(job, path));
    return run ? [outcomeOf(job.project, path, run)] : code === 0 ? [] : [failure(path)];
  });
}

/** Runs one file's tests in a process of their own, as `go test` would start it. */
async function recordFile(job: Job, binary: string, path: string): Promise<FileOutcome[]> {
  const { project, cwd } = job;
  const { packages, onLine } = eventReader();
  const profile = join(job.scratch, `${job.files.indexOf(path)}.cover`);
  const name = importPath(job, path);
  const code = await job.exec(
    [
      ...['go', '-C', packageArgument(cwd, folderOf(path)), 'tool', 'test2json', '-p', name, binary],
      ...['-test.v=test2json', '-test.paniconexit0', '-test.timeout=10m', `-test.coverprofile=${profile}`],
      `-test.run=${patternOf(functionsFor(project, [path]))}`,
    ],
    {
      env: environment(job),
      onLine: (line) =>
        // Alone, the binary does not say which tests it ran.
        /^\{"Action":"pass"(?!.*"Test":)/.test(line) ? `ok  \t${path}` : onLine(line),
    },
  );
  const run = packages.get(name);
  if (!run) return code === 0 ? [] : [failure(path)];
  const outcome = outcomeOf(project, path, { ...run, hasFailed: code !== 0 });
  const text = code === 0 ? readTextIfPresent(profile) : undefined;
  return [
    { ...outcome, trace: text ? traceOf(project, { name: moduleName(job), folder: cwd }, path, text) : undefined },
  ];
}

async function record(job: Job): Promise<FileOutcome[]> {
  const byFolder = new Map<string, string[]>();
  for (const path of job.files) pushTo(byFolder, folderOf(path), path);
  const flags = testFile(job.project, job.files[0] ?? '')?.flags ?? [];
  const outcomes: FileOutcome[] = [];
  for (const [folder, files] of byFolder) {
    // Some tests look at the name that `go test` gives it.
    const name = nameOf(importPath(job, files[0] ?? '').replace(/\/v\d+$/, ''));
    const binary = join(job.scratch, `${name}.test${process.platform === 'win32' ? '.exe' : ''}`);
    const code = await job.exec(
      [
        'go',
        'test',
        '-c',
        '-o',
        binary,
        ...flags,
        `-coverpkg=./...,${STARTS_PROCESSES}`,
        packageArgument(job.cwd, folder),
      ],
      {
        env: environment(job),
        onLine: (line) => (line.startsWith('warning: no packages being tested') ? undefined : line),
      },
    );
    for (const path of files) outcomes.push(...(code === 0 ? await recordFile(job, binary, path) : [failure(path)]));
    // `go` writes none for a package whose tests are all left out.
    rmSync(binary, { force: true });
  }
  return outcomes;
}

export const driver: Driver = (job) => (job.isRecording ? record(job) : runTogether(job));
