// Builds the package in the working directory: a strict type check that writes declarations, then the bundles.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundle, workerEntries } from './bundle.mjs';

const ENTRY_NAMES = ['index', 'text', 'main'];
const tsc = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));

rmSync('dist', { recursive: true, force: true });
const entries = ENTRY_NAMES.map((name) => [name, `src/${name}.ts`]).filter(([, path]) => existsSync(path));
await bundle({ ...Object.fromEntries(entries), ...workerEntries('src') }, 'dist');
// Code for the browser has other globals, and so a config of its own.
const projects = ['.', 'src/page'].filter((folder) => existsSync(`${folder}/tsconfig.json`));
const passes = (project) => spawnSync(process.execPath, [tsc, '-p', project], { stdio: 'inherit' }).status === 0;
process.exitCode = projects.every(passes) ? 0 : 1;
