// Starts a package's program through the project's own package manager, which must never download it.

import { parseJsonObject } from '../../files/jsonc.js';
import { foldersAbove, joinPath, relativeTo } from '../../files/paths.js';
import { declaredRange, packageAt, packagesAround } from '../../languages/typescript/resolve/packages.js';
import type { TestProject } from '../../model/runner.js';
import { firstDefined, isRecord } from '../../support/collections.js';
import type { ScriptCommand } from './package-scripts.js';

type Manager = 'npm' | 'pnpm' | 'yarn' | 'berry' | 'bun';

const LOCK_FILES: readonly [name: string, manager: Manager][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['package-lock.json', 'npm'],
  ['pnpm-workspace.yaml', 'pnpm'],
];

function managerAt(project: TestProject, folder: string): Manager | undefined {
  const has = (name: string): boolean => project.exists(joinPath(folder, name));
  const { packageManager } = parseJsonObject(project.read(joinPath(folder, 'package.json')) ?? '').value;
  const [, name, major] = /^(npm|pnpm|yarn|bun)@(\d+)/.exec(String(packageManager)) ?? [];
  if (name) return name === 'yarn' && major !== '1' ? 'berry' : (name as Manager);
  const locked = LOCK_FILES.find(([file]) => has(file))?.[1];
  return locked === 'yarn' && has('.yarnrc.yml') ? 'berry' : locked;
}

function throughManager(project: TestProject, cwd: string, program: string, dependency: string): string[] {
  const folders = [...foldersAbove(joinPath(cwd, 'x')), ...project.foldersAboveRoot];
  const manager = firstDefined(folders, (folder) => managerAt(project, folder)) ?? 'npm';
  if (manager === 'npm') return ['npx', '--no', '--'];
  if (manager === 'pnpm') return ['pnpm', 'exec'];
  if (manager === 'bun') return ['bun', 'x', '--no-install'];
  // Yarn prefers a script to the program of the same name, and from version 2 sees only a package's own programs.
  const scripts = packageAt(project, cwd)?.manifest.scripts;
  const isShadowed = isRecord(scripts) && program in scripts;
  if (manager === 'yarn') return isShadowed ? ['yarn', 'exec', '--'] : ['yarn', 'run'];
  const isInherited = (declaredRange(packagesAround(project, cwd), dependency)?.folder ?? cwd) !== cwd;
  return ['yarn', 'run', ...(isInherited ? ['--top-level'] : []), ...(isShadowed ? ['--binaries-only'] : [])];
}

export interface Launch {
  cwd: string;
  /** Left out for a program that is no package's, such as `node`. */
  dependency?: string;
  /** The script whose variables it gets. */
  command: ScriptCommand | undefined;
}

export function launch(project: TestProject, { cwd, dependency, command }: Launch, argv: readonly string[]): string[] {
  const { variables = [], wrapper = [] } = command ?? {};
  const words = [...wrapper, ...argv];
  const [program = ''] = words;
  const manager = dependency || wrapper.length > 0 ? throughManager(project, cwd, program, dependency ?? program) : [];
  return [...(variables.length > 0 ? ['env', ...variables] : []), ...manager, ...words];
}

/** A file as an argument, which must not be taken for a flag. */
export const fileArgument = (cwd: string, path: string): string => relativeTo(cwd, path).replace(/^-/, './-');
