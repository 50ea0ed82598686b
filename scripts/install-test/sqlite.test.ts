import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { TOP } from '../workspace.mjs';
import { BUN, nodeFolder } from './outside-tools.js';

const PROGRAM = `import { openDatabase } from './packages/core/src/support/sqlite.js';
  import { checkContract } from './test-support/sqlite-contract.mjs';
  checkContract(openDatabase, process.cwd());
  console.log('kept');`;

test.each([
  ['Node 22', join(nodeFolder(22), 'bin', 'node')],
  ['Node 24', join(nodeFolder(24), 'bin', 'node')],
  ['Bun', BUN],
])("%s's own SQLite keeps the drivers' contract, and prints no warning", (_name, runtime) => {
  // better-sqlite3 cannot be found from this folder.
  const cwd = makeFolder();
  const outfile = join(cwd, 'contract.mjs');
  buildSync({ stdin: { contents: PROGRAM, resolveDir: TOP }, bundle: true, format: 'esm', platform: 'node', outfile });
  const { stdout, stderr } = spawnSync(runtime, [outfile], { cwd, encoding: 'utf8' });
  expect({ stdout, stderr }).toEqual({ stdout: 'kept\n', stderr: '' });
});
