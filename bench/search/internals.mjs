import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bundle, workerEntries } from '../../scripts/bundle.mjs';

const top = fileURLToPath(new URL('../..', import.meta.url));

/** The library together with its ranking weights, which it does not export, so that a benchmark can switch one off. */
export async function loadInternals() {
  const source = join(top, 'packages/core/src');
  const outdir = join(top, 'node_modules/.cache/search-bench');
  const entries = { index: join(source, 'index.ts'), weights: join(source, 'search/rank/weights.ts') };
  await bundle({ ...entries, ...workerEntries(source) }, outdir);
  const load = (name) => import(pathToFileURL(join(outdir, `${name}.js`)).href);
  return { ...(await load('index')), weights: await load('weights') };
}
