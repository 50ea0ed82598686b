import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface ServerKind {
  /** The name that it announces, and the key of its entry in an editor's config. */
  name: string;
  program: string;
  portVariable: string;
  defaultPort: number;
  /** Whether it calls the embedding backend. */
  embeds: boolean;
}

export const SERVERS: ServerKind[] = [
  { name: 'contextgraph', program: 'cograph-context-mcp', portVariable: 'PORT_CG', defaultPort: 3841, embeds: true },
  { name: 'blastradius', program: 'cograph-blast-mcp', portVariable: 'PORT_BR', defaultPort: 3842, embeds: false },
];

export const FOLLOW_WORKTREE = '--follow-worktree';

/** An install from git has all three programs in one folder. Otherwise each is the `main.js` of its own package. */
function programBeside(program: string): string | undefined {
  const path = fileURLToPath(new URL(`./${program}.js`, import.meta.url));
  return existsSync(path) ? path : undefined;
}

export function serverScript({ program }: ServerKind): string {
  const manifest = (): string => createRequire(import.meta.url).resolve(`${program}/package.json`);
  return programBeside(program) ?? join(dirname(manifest()), 'dist', 'main.js');
}

export function cliScript(): string {
  return programBeside('cograph') ?? fileURLToPath(new URL('./main.js', import.meta.url));
}

/** The Node or Bun that is running. An editor's PATH may have none, or one that SQLite was not compiled for. */
export function runtimePath(): string {
  return realpathSync(process.execPath);
}

/** The runtime's arguments for a script. Bun would otherwise load the project's `.env`, and run what its bunfig names. */
export function argumentsToRun(script: string): string[] {
  return process.versions.bun ? ['--no-env-file', `--config=${devNull}`, script] : [script];
}

/** Whether a path is a server's script, in this installation or in any other. */
export function isServerScript(path: unknown): path is string {
  return typeof path === 'string' && /(context|blast)-mcp([\\/]dist[\\/]main)?\.js$/.test(path);
}
