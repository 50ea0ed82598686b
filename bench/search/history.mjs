// What recency and nearness add, on a repository's own history: a commit's subject is the query, asked just before
// that commit, and the source files that it changed are the labels.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { loadInternals } from '../support/internals.mjs';
import { mean, ndcg, printTable } from '../support/scores.mjs';

const [repository, count = '100'] = process.argv.slice(2);
if (!repository) {
  console.error('Usage: npm run bench -- search/history <repository> [commits]');
  process.exit(1);
}
const SOURCE = /\.(tsx?|jsx?|py|go|rs|java)$/;
const TEST = /(^|[/._])(tests?|spec)[/._]/;
const MAX_LABELS = 6;
const WEIGHTS = [0, 0.1, 0.15, 0.2, 0.25, 0.5];

const root = mkdtempSync(join(tmpdir(), 'cograph-history-'));
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
git('clone', '--shared', resolve(repository), '.');

const commits = git('log', '-2000', '--no-merges', '--name-only', '--diff-filter=M', '--format=%x01%H %s')
  .split('\x01')
  .map((entry) => {
    const [head, ...paths] = entry.split('\n');
    const query = head.slice(41).replace(/^\w+(\(.*?\))?: |\(#\d+\)/g, '');
    return { id: head.slice(0, 40), query, labels: paths.filter((path) => SOURCE.test(path) && !TEST.test(path)) };
  })
  .filter(({ query, labels }) => query.trim() && labels.length > 0 && labels.length <= MAX_LABELS)
  .slice(0, Number(count))
  .reverse();

const { openProject, weights } = await loadInternals();
const project = await openProject({ root, watch: true });
const scores = { recency: WEIGHTS.map(() => []), proximity: WEIGHTS.map(() => []) };

async function tryWeights(signal, query, labels, currentFile) {
  const usual = weights.BLEND[signal];
  for (const [at, weight] of WEIGHTS.entries()) {
    weights.BLEND[signal] = weight;
    const { results } = await project.search(query, { currentFile });
    scores[signal][at].push(ndcg(labels.map((label) => results.findIndex(({ path }) => path === label) + 1)));
  }
  weights.BLEND[signal] = usual;
}

try {
  for (const { id, query, labels } of commits) {
    git('checkout', '--force', `${id}^`);
    await tryWeights('recency', query, labels);
    // With one of the changed files open, the others are what is left to find.
    if (labels.length > 1) await tryWeights('proximity', query, labels.slice(1), labels[0]);
  }
  printTable(
    ['Weight', ...WEIGHTS.map(String)],
    Object.entries(scores).map(([signal, lists]) => [`${signal}, ${lists[0].length} commits`, ...lists.map(mean)]),
  );
} finally {
  await project.close();
  rmSync(root, { recursive: true, force: true });
}
