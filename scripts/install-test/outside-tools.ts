// Bun and the conformance suite are large, and `npm test` needs neither, so they are not the workspace's dependencies.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOP } from '../workspace.mjs';

const FOLDER = join(TOP, 'node_modules', '.cache', 'outside-tools');
const DEPENDENCIES = { bun: '1.4.4', '@modelcontextprotocol/conformance': '0.1.16' };

export const BUN = join(FOLDER, 'node_modules', '.bin', 'bun');
export const CONFORMANCE = join(FOLDER, 'node_modules', '.bin', 'conformance');

export function setup() {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: DEPENDENCIES }));
  execFileSync('npm', ['install', '--prefix', FOLDER, '--no-audit', '--no-fund', '--loglevel=error'], {
    stdio: 'inherit',
  });
}
