// npm does not link a pnpm workspace, so an install from git gets the root package: the library, the three programs
// and the workers in one folder, with the third-party dependencies declared at the root.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle, workerEntries } from './bundle.mjs';
import { copyKotlinGrammar } from './kotlin-grammar.mjs';
import { TOP, workspacePackages } from './workspace.mjs';

// A pnpm install is a developer's, who runs the packages themselves. pnpm still gets here through `prepack`.
if (process.env.npm_lifecycle_event === 'prepare' && basename(process.env.npm_execpath ?? '').includes('pnpm')) {
  process.exit(0);
}

const dist = join(TOP, 'dist');
const entries = { index: join(TOP, 'packages/core/src/index.ts') };
const alias = {};
for (const { folder, manifest } of workspacePackages()) {
  const source = join(folder, 'src');
  Object.assign(entries, workerEntries(source));
  for (const program of Object.keys(manifest.bin ?? {})) entries[program] = join(source, 'main.ts');
  for (const subpath of Object.keys(manifest.exports).filter((path) => !path.endsWith('.json'))) {
    alias[manifest.name + subpath.slice(1)] = join(source, `${subpath.slice(2) || 'index'}.ts`);
  }
}

rmSync(dist, { recursive: true, force: true });
await bundle(entries, dist, { alias });
copyKotlinGrammar(dist);
const declarations = ['node_modules/typescript/bin/tsc', '-p', 'packages/core', '--outDir', join(dist, 'types')];
process.exitCode = spawnSync(process.execPath, declarations, { cwd: TOP, stdio: 'inherit' }).status ?? 1;
