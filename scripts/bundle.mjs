import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { buildId } from './build-id.mjs';
import { inlinePlugin } from './inline-plugin.mjs';

/**
 * Workers are named `*-worker.ts` and land beside the other bundles, so that any chunk finds one with
 * `new URL('./name-worker.js', import.meta.url)`.
 */
export function workerEntries(sourceFolder) {
  const workers = readdirSync(sourceFolder, { recursive: true }).filter((path) => path.endsWith('-worker.ts'));
  return Object.fromEntries(workers.map((path) => [basename(path, '.ts'), join(sourceFolder, path)]));
}

/** An old Node would fail on a program's imports before any check in it ran, so the check gets a file of its own. */
function writeLauncher(outdir, name) {
  const check = readFileSync(new URL('./node-version.mjs', import.meta.url), 'utf8');
  const launcher = `#!/usr/bin/env node\n${check}import('./${name}-program.js');\n`;
  writeFileSync(join(outdir, `${name}.js`), launcher, { mode: 0o755 });
}

/** Bundles our own code into one flat folder: Node loads a few chunks much faster than a few hundred modules. */
export async function bundle(entries, outdir, options = {}) {
  const programs = Object.keys(entries).filter((name) => basename(entries[name]) === 'main.ts');
  const entryPoints = Object.entries(entries).map(([name, source]) => ({
    in: source,
    out: programs.includes(name) ? `${name}-program` : name,
  }));
  const id = JSON.stringify(buildId());
  await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    packages: 'external',
    logLevel: 'warning',
    plugins: [inlinePlugin],
    ...options,
    define: { COGRAPH_BUILD_ID: id, COGRAPH_SOURCE_ID: id, ...options.define },
  });
  for (const name of programs) writeLauncher(outdir, name);
}
