import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bundle, workerEntries } from '../../scripts/bundle.mjs';

const top = fileURLToPath(new URL('../..', import.meta.url));

/** The library with parts that it does not export: its ranking weights, the static encoder and its way to SQLite. */
export async function loadInternals() {
  const source = join(top, 'packages/core/src');
  const outdir = join(top, 'node_modules/.cache/search-bench');
  const entries = {
    index: join(source, 'index.ts'),
    weights: join(source, 'search/rank/weights.ts'),
    static: join(source, 'search/embedding/static.ts'),
    sqlite: join(source, 'support/sqlite.ts'),
  };
  await bundle({ ...entries, ...workerEntries(source) }, outdir);
  const load = (name) => import(pathToFileURL(join(outdir, `${name}.js`)).href);
  return {
    ...(await load('index')),
    ...(await load('static')),
    ...(await load('sqlite')),
    weights: await load('weights'),
  };
}
