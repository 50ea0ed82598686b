import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { onTestFinished } from 'vitest';
import { CLI } from '#test/cli.js';
import { type Files, makeFolder, makeRepo } from '#test/folders.js';

export const SOURCE = {
  'src/price.ts': 'export const price = () => 1;\n',
  'src/cart.ts': "import { price } from './price';\nexport const total = () => price();\n",
};

export async function freePorts() {
  const servers = [createServer(), createServer()];
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const [PORT_CG, PORT_BR] = servers.map((server) => String((server.address() as AddressInfo).port));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return { PORT_CG, PORT_BR };
}

/** Somebody with a home folder, ports and a project of their own. Servers that they start end with the test. */
export async function makeUser(homeFiles: Files = {}, projectFiles: Files = {}) {
  const home = makeFolder(homeFiles);
  const root = makeRepo({ ...SOURCE, ...projectFiles });
  const env = {
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    ...(await freePorts()),
  };
  let hasStarted = false;

  function run(args: string[], options: { cwd?: string; env?: Record<string, string>; input?: string } = {}) {
    hasStarted ||= args[0] === 'start' || args.includes('--http');
    return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      const settings = { cwd: options.cwd ?? root, env: { ...process.env, ...env, ...options.env } };
      execFile(process.execPath, [CLI, ...args], settings, (error, stdout, stderr) =>
        resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
      ).stdin?.end(options.input);
    });
  }

  async function json(args: string[], options = {}) {
    const { status, stdout, stderr } = await run([...args, '--json'], options);
    if (status !== 0) throw new Error(`cograph ${args.join(' ')} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  onTestFinished(async () => {
    if (hasStarted) await run(['stop', '--all']);
  });
  return { home, root, env, run, json };
}

export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

export function readConfig(...path: string[]) {
  const text = read(...path).replace(/^\uFEFF/, '');
  return path.at(-1)?.endsWith('.toml') ? parseToml(text) : parseJsonc(text);
}
