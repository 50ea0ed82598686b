import { spawnSync } from 'node:child_process';

const TIME_LIMIT_MS = 20_000;

/**
 * Git's output, or undefined if it failed: memory can always do without. It blocks, so that it can run inside a
 * transaction or a view of the index. It never fetches, and never starts a repository's own file monitor.
 */
export function gitOutput(
  cwd: string | undefined,
  args: string[],
  variables: NodeJS.ProcessEnv = {},
): Buffer | undefined {
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...inherited } = process.env;
  const env = { ...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', ...variables };
  const options = { cwd, env, timeout: TIME_LIMIT_MS, maxBuffer: 1 << 28, windowsHide: true };
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], options);
  return status === 0 ? stdout : undefined;
}
