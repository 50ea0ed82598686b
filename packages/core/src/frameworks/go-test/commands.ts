// `go test` takes packages, and one pattern for the names of the tests in all of them.

import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import { usedFolders } from '../../languages/go/resolve.js';
import type { Invocation, TestProject } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { functionsFor, functionsOfPackage, testFile } from './test-files.js';

/** Packages that one command runs. */
interface Batch {
  flags: string[];
  folders: string[];
  files: string[];
  wanted: string[];
  /** The tests of those packages that were not asked for. */
  others: string[];
}

export const patternOf = (names: readonly string[]): string => `^(${[...new Set(names)].join('|')})$`;

/** A package's folder as the `go` command takes it in its module's. */
export const packageArgument = (module: string, folder: string): string =>
  folder === module ? '.' : `./${module ? folder.slice(module.length + 1) : folder}`;

/** `go` refuses a module that the `go.work` above it leaves out. */
export function isOutsideWorkspace(project: TestProject, module: string): boolean {
  const above = [...foldersAbove(joinPath(module, 'go.mod')), ...project.foldersAboveRoot];
  const top = above.find((folder) => project.read(joinPath(folder, 'go.work')) !== undefined);
  return top !== undefined && !usedFolders(project, top).includes(module);
}

function batchOf(project: TestProject, files: string[]): Batch {
  const [first = ''] = files;
  const wanted = functionsFor(project, files);
  const others = functionsOfPackage(project, folderOf(first)).filter((name) => !wanted.includes(name));
  return { flags: testFile(project, first)?.flags ?? [], folders: [folderOf(first)], files, wanted, others };
}

/** Whole packages need no pattern. Others share one, unless it would match a namesake that was not asked for. */
function canShare(a: Batch, b: Batch): boolean {
  if (a.flags.join() !== b.flags.join() || (a.others.length === 0) !== (b.others.length === 0)) return false;
  return !a.others.some((name) => b.wanted.includes(name)) && !b.others.some((name) => a.wanted.includes(name));
}

export function invocationsOf(project: TestProject, module: string, paths: readonly string[]): Invocation[] {
  const packages = new Map<string, string[]>();
  for (const path of paths) pushTo(packages, `${testFile(project, path)?.flags} ${folderOf(path)}`, path);
  const batches: Batch[] = [];
  for (const own of [...packages.values()].map((files) => batchOf(project, files))) {
    const shared = batches.find((batch) => canShare(batch, own));
    if (shared) for (const key of ['folders', 'files', 'wanted', 'others'] as const) shared[key].push(...own[key]);
    else batches.push(own);
  }
  const program = isOutsideWorkspace(project, module) ? ['env', 'GOWORK=off', 'go'] : ['go'];
  return batches.map(({ flags, folders, files, wanted, others }) => ({
    cwd: module,
    argv: [
      ...program,
      'test',
      // Go's cache does not see the code of a program that a test builds, nor a database.
      '-count=1',
      ...flags,
      ...(others.length > 0 ? ['-run', patternOf(wanted)] : []),
      ...folders.map((folder) => packageArgument(module, folder)),
    ],
    files,
  }));
}
