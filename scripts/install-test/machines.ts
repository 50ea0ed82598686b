// Users' machines, as environments: a Node, an npm, and no compiler.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll } from 'vitest';
import { readManifest, TOP } from '../workspace.mjs';
import { nodeFolder, npmFolder } from './outside-tools.js';

const NODE_20_ABI = '115';

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cograph-install-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function run(cwd: string, [command, ...args]: string[], env = {}) {
  return execFileSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 28,
  });
}

/** better-sqlite3 can be neither downloaded nor compiled here. */
export function machine(node: number, npm: number) {
  const bin = mkdtempSync(join(scratch, 'bin-'));
  symlinkSync(join(nodeFolder(node), 'bin', 'node'), join(bin, 'node'));
  for (const name of ['npm', 'npx']) symlinkSync(join(npmFolder(npm), 'bin', `${name}-cli.js`), join(bin, name));
  return {
    PATH: bin + delimiter + process.env.PATH,
    // The npm that started the tests names itself and its Node in these.
    ...{ NODE: undefined, npm_node_execpath: undefined, npm_execpath: undefined, npm_config_local_prefix: undefined },
    ...{ CC: 'false', CXX: 'false', npm_config_build_from_source: 'true', npm_config_nodedir: nodeFolder(node) },
  };
}

/**
 * The same Node 20 machine, able to download better-sqlite3's binary. The workspace's own stands in for it, which saves
 * minutes of compiling. A workspace on another Node has none that fits, so the real one is downloaded.
 */
export function withDownload(env: object) {
  const online = { ...env, npm_config_build_from_source: undefined };
  if (process.versions.modules !== NODE_20_ABI) return online;
  const installed = join(TOP, 'node_modules', 'better-sqlite3');
  const prebuilds = join(scratch, 'prebuilds');
  const name = `better-sqlite3-v${readManifest(installed).version}-node-v${NODE_20_ABI}-linux-${process.arch}.tar.gz`;
  if (!existsSync(join(prebuilds, name))) {
    mkdirSync(prebuilds);
    run(installed, ['tar', '-czf', join(prebuilds, name), 'build/Release/better_sqlite3.node']);
  }
  return { ...online, npm_config_better_sqlite3_local_prebuilds: prebuilds };
}
