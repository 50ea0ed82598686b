// The one place that starts git: never through a shell, never without a time limit.
import { spawn, spawnSync } from 'node:child_process';
import { CographError, throwIfAborted } from './errors.js';
import { findProgram } from './programs.js';

export interface GitOptions {
  input?: string;
  /** Added to the environment. An undefined value takes a variable away. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  timeLimitMs?: number;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
  /** Set when git gave no answer at all, which is not the same as "no": the cause and its remedy, in whole sentences. */
  obstacle?: string;
}

const TIME_LIMIT_MS = 30_000;
const BLOCKING_TIME_LIMIT_MS = 2000;
/** A repository's own fsmonitor setting names a program, and we never run the project's code. */
const SETTINGS = ['-c', 'core.fsmonitor=false'];
/** Set by a git hook, these would point git at the hook's repository whatever folder it runs in. */
const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_COMMON_DIR', 'GIT_WORK_TREE', 'GIT_PREFIX', 'GIT_INDEX_FILE'];
const NOT_INSTALLED = 'Git is not installed, or is not on the PATH.';

/** For `env`. During `git commit -a`, what is about to be committed is in another index, which git names to its hooks. */
export const indexOfHook = (): NodeJS.ProcessEnv => ({ GIT_INDEX_FILE: process.env.GIT_INDEX_FILE });

function environment(added: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  // A partial clone would fetch what it lacks, and nothing may leave the machine unasked.
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  return { ...env, ...added };
}

const unanswered = (obstacle: string): GitResult => ({ ok: false, stdout: Buffer.alloc(0), stderr: '', obstacle });

/** Git exits with 128 on every fatal error, so only its words tell this one apart. `LC_ALL` keeps them in English. */
function ownershipRefusal(stderr: string): string | undefined {
  const folder = /^fatal: (?:detected dubious ownership in repository at |unsafe repository \()'(.*)'/m.exec(
    stderr,
  )?.[1];
  if (folder === undefined) return undefined;
  // Git's own advice has the folder quoted for a shell.
  const remedy = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  const advice = remedy ? ` If you trust it, run \`${remedy}\`.` : '';
  return `Git refuses the repository at ${folder}, because another user owns it ("dubious ownership").${advice}`;
}

/** Any failure is a result, apart from cancellation, which throws. */
export async function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, env, signal, timeLimitMs = TIME_LIMIT_MS } = options;
  throwIfAborted(signal);
  const program = findProgram('git');
  if (!program) return unanswered(NOT_INSTALLED);
  const child = spawn(program, [...SETTINGS, ...args], { cwd, env: environment(env), windowsHide: true });
  const result = await new Promise<GitResult>((resolve) => {
    const stdout: Buffer[] = [];
    let stderr = '';
    const finish = (outcome: GitResult): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      resolve(outcome);
    };
    // It does not wait for the pipes to close: a program that git started may hold them for ever.
    const stop = (): void => {
      child.kill();
      for (const pipe of child.stdio) pipe?.destroy();
      child.unref();
      const advice = 'Check that `git status` works there.';
      finish(unanswered(`Git did not answer within ${timeLimitMs / 1000} seconds in ${cwd}. ${advice}`));
    };
    const timer = setTimeout(stop, timeLimitMs);
    const note = (problem: unknown): void => {
      stderr += String(problem);
    };
    signal?.addEventListener('abort', stop);
    child.on('error', (error) => finish(unanswered(`Git could not be started in ${cwd} (${error.message}).`)));
    child.on('close', (code) => {
      const obstacle = code === 0 ? undefined : ownershipRefusal(stderr);
      finish({ ok: code === 0, stdout: Buffer.concat(stdout), stderr: stderr.trim(), obstacle });
    });
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on('data', note);
    child.stdin?.on('error', note).end(input);
  });
  throwIfAborted(signal);
  return result;
}

/** Git's output. Any failure throws. */
export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const { ok, stdout, stderr, obstacle } = await tryGit(cwd, args, options);
  if (!ok) throw new CographError('GIT_FAILED', obstacle ?? `Git failed in ${cwd}: ${stderr}`);
  return stdout;
}

/** One line of output, or undefined when git says no. It throws when git gives no answer. */
export async function gitLine(cwd: string, args: readonly string[], options?: GitOptions): Promise<string | undefined> {
  const { ok, stdout, obstacle } = await tryGit(cwd, args, options);
  if (obstacle) throw new CographError('GIT_FAILED', obstacle);
  return ok ? stdout.toString().replace(/\r?\n$/, '') : undefined;
}

/** A setting from git's config, or undefined. This alone blocks, briefly, so that it can be read as a database opens. */
export function gitSetting(cwd: string | undefined, name: string): string | undefined {
  const program = findProgram('git');
  if (!program) return undefined;
  const options = { cwd, env: environment(), timeout: BLOCKING_TIME_LIMIT_MS, windowsHide: true };
  const { status, stdout } = spawnSync(program, ['config', name], options);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** The fields of git's `-z` output. */
export function splitFields(output: Buffer): string[] {
  return output.toString('utf8').split('\0').slice(0, -1);
}
