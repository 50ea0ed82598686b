// Builds the package in the working directory: a strict type check that writes declarations, then the bundles.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundle, workerEntries } from './bundle.mjs';
import { copyKotlinGrammar } from './kotlin-grammar.mjs';
import { readManifest, workspacePackages } from './workspace.mjs';

const ENTRY_NAMES = ['index', 'internal', 'internal-browser', 'text', 'main'];
const tsc = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));

rmSync('dist', { recursive: true, force: true });
const entries = ENTRY_NAMES.map((name) => [name, `src/${name}.ts`]).filter(([, path]) => existsSync(path));
// A private package is never installed, so its code goes into the bundle that uses it.
const inlined = workspacePackages().filter(({ manifest }) => manifest.private);
const alias = Object.fromEntries(inlined.map(({ folder, manifest }) => [manifest.name, join(folder, 'dist/index.js')]));
await bundle({ ...Object.fromEntries(entries), ...workerEntries('src') }, 'dist', { alias });
if (readManifest('.').name === '@cograph/core') copyKotlinGrammar('dist');
process.exitCode = spawnSync(process.execPath, [tsc, '-p', '.'], { stdio: 'inherit' }).status ?? 1;
