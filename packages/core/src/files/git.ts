import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CographError } from '../support/errors.js';

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Set by a git hook, these would point git at the hook's repository whatever folder it runs in. */
const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_PREFIX'];

/** Runs git without a shell. A missing git is a failed result. */
export function tryGit(cwd: string, args: readonly string[], input?: string): Promise<GitResult> {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
  // A partial clone would fetch a history's trees one by one, and nothing may leave the machine unasked.
  if (args.includes('log')) env.GIT_NO_LAZY_FETCH = '1';
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  return new Promise((resolve) => {
    // A repository's own fsmonitor setting names a program, and we never run the project's code.
    const child = spawn('git', ['-c', 'core.fsmonitor=false', ...args], { cwd, env, windowsHide: true });
    const stdout: Buffer[] = [];
    let stderr = '';
    const note = (problem: unknown): void => {
      stderr += String(problem);
    };
    child.on('error', (error) => resolve({ ok: false, stdout: Buffer.alloc(0), stderr: error.message }));
    child.on('close', (code) => resolve({ ok: code === 0, stdout: Buffer.concat(stdout), stderr: stderr.trim() }));
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on('data', note);
    child.stdin?.on('error', note).end(input);
  });
}

export async function git(cwd: string, args: readonly string[], input?: string): Promise<Buffer> {
  const { ok, stdout, stderr } = await tryGit(cwd, args, input);
  if (!ok) throw new CographError('GIT_FAILED', `git ${args[0]} failed in ${cwd}: ${stderr}`);
  return stdout;
}

/** The fields of git's `-z` output. */
export function splitFields(output: Buffer): string[] {
  return output.toString('utf8').split('\0').slice(0, -1);
}

/** The nearest folder at or above this one that holds `.git`. */
export function repositoryTop(folder: string): string | undefined {
  for (let at = folder; ; at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
    if (dirname(at) === at) return undefined;
  }
}
