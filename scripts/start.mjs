// `npm start -- <arguments>`: the CLI, run from the caller's folder.
import './node-version.mjs';
import { join } from 'node:path';

const DEMONSTRATION = ['blast', 'applyDiscount', '--root', 'examples/shop'];

async function start() {
  const { makeReady } = await import('./ready.mjs');
  const { TOP } = await import('./workspace.mjs');
  await makeReady();
  if (process.argv.length > 2) {
    process.chdir(process.env.INIT_CWD || process.cwd());
  } else {
    process.chdir(TOP);
    process.argv.push(...DEMONSTRATION);
    process.stderr.write(`$ cograph ${DEMONSTRATION.join(' ')}\n\n`);
  }
  process.argv[1] = join(TOP, 'apps', 'cli', 'dist', 'main.js');
  await import('../apps/cli/dist/main.js');
}

start();
