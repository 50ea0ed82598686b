import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bundle, workerEntries } from '../../scripts/bundle.mjs';

const top = fileURLToPath(new URL('../..', import.meta.url));

/** The library with parts that it does not export: ranking weights, the static encoder, SQLite and git's history. */
export async function loadInternals() {
  const source = join(top, 'packages/core/src');
  const outdir = join(top, 'node_modules/.cache/search-bench');
  const entries = {
    index: join(source, 'index.ts'),
    weights: join(source, 'search/rank/weights.ts'),
    static: join(source, 'search/embedding/static.ts'),
    sqlite: join(source, 'support/sqlite.ts'),
    history: join(source, 'support/git-history.ts'),
    companions: join(source, 'analysis/diff/companions.ts'),
  };
  await bundle({ ...entries, ...workerEntries(source) }, outdir);
  const load = (name) => import(pathToFileURL(join(outdir, `${name}.js`)).href);
  return {
    ...(await load('index')),
    ...(await load('static')),
    ...(await load('sqlite')),
    ...(await load('history')),
    ...(await load('companions')),
    weights: await load('weights'),
  };
}
