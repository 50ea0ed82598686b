// What a coverage profile says that a test file ran.

import { folderOf, joinPath } from '../../files/paths.js';
import { isTestFile } from '../../languages/go/resolve.js';
import type { CodeLine, TestProject, Trace } from '../../model/runner.js';
import { getOrCreate } from '../../support/collections.js';

/** It is covered along with the module, which shows a process that is started, by whatever library. */
export const STARTS_PROCESSES = 'os/exec';

const BLOCK = /^(.+):(\d+)\.\d+,\d+\.\d+ \d+ (\d+)\r?$/gm;
const RUNS_UNSEEN = /\b(os\.StartProcess|(syscall|unix)\.(Exec|ForkExec|StartProcess)|plugin\.Open)\(/;
/** It makes lines stand for those of another file. */
const LINE_DIRECTIVE = /^\/\/line |\/\*line /m;

function enteredLines(profile: string): Map<string, Set<number>> {
  const files = new Map<string, Set<number>>();
  for (const [, name = '', line, count] of profile.matchAll(BLOCK)) {
    const lines = getOrCreate(files, name, () => new Set<number>());
    if (count !== '0') lines.add(Number(line));
  }
  return files;
}

/** Undefined if code may have run in another process. Go does not cover test files, so none is among those seen. */
export function traceOf(
  project: TestProject,
  module: { name: string; folder: string },
  test: string,
  profile: string,
): Trace | undefined {
  const files = enteredLines(profile);
  if (files.get(`${STARTS_PROCESSES}/exec.go`)?.size) return undefined;
  const has = (path: string, pattern: RegExp): boolean =>
    project.memo(`go has ${pattern} ${path}`, () => pattern.test(project.read(path) ?? ''));
  const own = [...files]
    .filter(([name]) => name.startsWith(`${module.name}/`))
    .map(([name, lines]) => ({ path: joinPath(module.folder, name.slice(module.name.length + 1)), lines }))
    .filter(({ path }) => path.endsWith('.go') && project.has(path));
  const ran = own.flatMap(({ path, lines }) => (lines.size > 0 ? [path] : []));
  const tests = project.filesIn(folderOf(test)).filter(isTestFile);
  if ([...ran, ...tests].some((path) => has(path, RUNS_UNSEEN))) return undefined;
  const seen = own.filter(({ path }) => !has(path, LINE_DIRECTIVE));
  return {
    seen: seen.map(({ path }) => path),
    entered: seen.flatMap(({ path, lines }) => [...lines].map((line): CodeLine => [path, line])),
  };
}
