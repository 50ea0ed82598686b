// `npm test -- <vitest's arguments>`
import './node-version.mjs';
import { spawnSync } from 'node:child_process';

async function test() {
  const { makeReady } = await import('./ready.mjs');
  const { TOP } = await import('./workspace.mjs');
  await makeReady();
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
  const { status } = spawnSync(process.execPath, vitest, { cwd: TOP, stdio: 'inherit' });
  process.exitCode = status === null ? 1 : status;
}

test();
