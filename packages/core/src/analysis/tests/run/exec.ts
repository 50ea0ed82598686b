// The one place where the project's own code is run.

import type { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { RunOptions } from '../../../api/types/tests.js';
import type { ExecOptions } from '../../../model/runner.js';
import { codeOf, throwIfAborted } from '../../../support/errors.js';
import { lazyModule } from '../../../support/lazy.js';

/** On Windows `npx` and `mvnw` are batch files, which Node starts only through a shell, and without quoting. */
const loadSpawn = lazyModule<typeof spawn>('cross-spawn');

/** How long the pipes may stay open after the program has ended. A server that a test left running holds them for ever. */
const LINGER_MS = 2000;

export interface Exit {
  code: number;
  /** What went wrong, as the end of a sentence about the program. */
  problem?: string;
}

/** `env TZ=UTC vitest` is done here, since Windows has no `env`. */
function withoutEnv(argv: readonly string[]): { words: readonly string[]; variables: Record<string, string> } {
  if (argv[0] !== 'env') return { words: argv, variables: {} };
  const start = argv.findIndex((word, at) => at > 0 && !/^\w+=/.test(word));
  return {
    words: argv.slice(start),
    variables: Object.fromEntries(argv.slice(1, start).map((word) => word.split(/=(.*)/s))),
  };
}

export async function execute(
  argv: readonly string[],
  cwd: string,
  { env, onLine = (line) => line }: ExecOptions,
  { signal, onOutput }: RunOptions,
): Promise<Exit> {
  throwIfAborted(signal);
  const {
    words: [program = '', ...args],
    variables,
  } = withoutEnv(argv);
  const child = loadSpawn()(program, args, {
    cwd,
    env: { ...process.env, PWD: cwd, ...variables, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    signal,
  });
  for (const stream of ['stdout', 'stderr'] as const) {
    createInterface({ input: child[stream], crlfDelay: Number.POSITIVE_INFINITY }).on('line', (line) => {
      const shown = onLine(line);
      if (shown !== undefined) onOutput?.(shown, stream);
    });
  }
  const exit = await new Promise<Exit>((resolve) => {
    let linger: NodeJS.Timeout | undefined;
    child.on('error', (error) => {
      const cause = codeOf(error) === 'ENOENT' ? `${program} is not installed, or not on the PATH` : error.message;
      resolve({ code: 127, problem: `could not be started: ${cause}` });
    });
    child.on('exit', () => {
      linger = setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), LINGER_MS);
    });
    child.on('close', (code, killedBy) => {
      clearTimeout(linger);
      const problem = killedBy ? `was ended by ${killedBy}` : code ? `exited with ${code}` : undefined;
      resolve({ code: code ?? 1, problem });
    });
  });
  throwIfAborted(signal);
  return exit;
}
