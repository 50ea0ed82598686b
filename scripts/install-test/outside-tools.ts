// Other runtimes and the conformance suite are large, and `npm test` needs none, so the workspace does not list them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOP } from '../workspace.mjs';

const FOLDER = join(TOP, 'node_modules', '.cache', 'outside-tools');
const DEPENDENCIES = {
  bun: '1.4.4',
  '@modelcontextprotocol/conformance': '0.1.16',
  node20: `npm:node-linux-${process.arch}@20.20.2`,
  // The first release whose own SQLite is enough.
  node22: `npm:node-linux-${process.arch}@22.16.0`,
  node24: `npm:node-linux-${process.arch}@24.24.0`,
  npm10: 'npm:npm@10.9.11',
  npm11: 'npm:npm@11.19.1',
  npm12: 'npm:npm@12.2.3',
};

export const BUN = join(FOLDER, 'node_modules', '.bin', 'bun');
export const CONFORMANCE = join(FOLDER, 'node_modules', '.bin', 'conformance');

export const nodeFolder = (major: number) => join(FOLDER, 'node_modules', `node${major}`);
export const npmFolder = (major: number) => join(FOLDER, 'node_modules', `npm${major}`);

export function setup() {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    join(FOLDER, 'package.json'),
    JSON.stringify({ private: true, dependencies: DEPENDENCIES, allowScripts: { bun: true } }),
  );
  execFileSync('npm', ['install', '--prefix', FOLDER, '--no-audit', '--no-fund', '--loglevel=error'], {
    stdio: 'inherit',
  });
}
