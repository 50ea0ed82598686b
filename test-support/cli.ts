import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));

/** Runs the built CLI as a process. */
export function cograph(cwd: string, args: string[], options: { env?: Record<string, string>; input?: string } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, ...options.env },
    input: options.input,
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

export function cographJson(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = cograph(cwd, [...args, '--json']);
  if (status !== 0) throw new Error(`cograph ${args.join(' ')} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
