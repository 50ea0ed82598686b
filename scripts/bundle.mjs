import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

/**
 * Workers are named `*-worker.ts` and land beside the other bundles, so that any chunk finds one with
 * `new URL('./name-worker.js', import.meta.url)`.
 */
export function workerEntries(sourceFolder) {
  const workers = readdirSync(sourceFolder, { recursive: true }).filter((path) => path.endsWith('-worker.ts'));
  return Object.fromEntries(workers.map((path) => [basename(path, '.ts'), join(sourceFolder, path)]));
}

/** Bundles our own code into one flat folder: Node loads a few chunks much faster than a few hundred modules. */
export function bundle(entryPoints, outdir, options = {}) {
  return build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    packages: 'external',
    logLevel: 'warning',
    ...options,
  });
}
