import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../../node_modules/.cache/runners', import.meta.url));

/** A folder in which these commands have been run, once. Give each test file names of its own, since files run in parallel. */
export function installed(name: string, ...commands: string[][]): string {
  const folder = join(CACHE, name);
  const done = join(folder, '.installed');
  if (existsSync(done)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [program, ...args] of commands) execFileSync(program as string, args, { cwd: folder, stdio: 'pipe' });
  writeFileSync(done, '');
  return folder;
}

/** A `node_modules` with these packages, for a project to link to. */
export const nodeModules = (name: string, ...packages: string[]): string =>
  join(installed(name, ['npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', ...packages]), 'node_modules');

/** Each file's status, by its path. */
export const statuses = ({ results }) => Object.fromEntries(results.map(({ path, status }) => [path, status]));
