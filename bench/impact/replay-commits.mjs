// Replays commits against one record that was made before the first of them:
//   npm run bench -- impact/replay-commits <checkout> <last commit> <count> <source folder> [runner]
// It checks out the last commits of the first-parent history that touch the folder. At each, a new run of the whole suite
// tells which files had to be selected: those that enter a changed function, and those that begin to fail.
import { execFileSync } from 'node:child_process';
import { openProject } from '../../packages/core/dist/index.js';
import { failingIn, withRecord } from '../support/test-runs.mjs';

const [root, last, count, folder, runner] = process.argv.slice(2);
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
const commits = git('rev-list', '--first-parent', '--reverse', `-${count}`, last, '--', folder).split('\n');
const project = await openProject({ root });
const select = (record) => withRecord(record, () => project.tests([], { base: 'HEAD~1..HEAD', runner }));

git('checkout', '-q', `${commits[0]}~1`);
let failedBefore = failingIn(await withRecord('start', () => project.recordTests({ runner })));
const totals = { suite: 0, needed: 0, graph: 0, record: 0, missed: 0 };
for (const commit of commits) {
  git('checkout', '-q', commit);
  const [graph, { tests, record }] = [await select('none'), await select('start')];
  const run = await withRecord('fresh', () => project.recordTests({ runner }));
  const entering = (await select('fresh')).ranked.filter(({ hasEntered }) => hasEntered).map(({ path }) => path);
  const needed = new Set([...entering, ...failingIn(run).filter((path) => !failedBefore.includes(path))]);
  const missed = [...needed].filter((path) => !tests.includes(path));
  failedBefore = failingIn(run);
  const sizes = {
    suite: run.results.length,
    needed: needed.size,
    graph: graph.tests.length,
    record: tests.length,
    missed: missed.length,
  };
  for (const [key, size] of Object.entries(sizes)) totals[key] += size;
  console.log(
    commit.slice(0, 8),
    JSON.stringify(sizes),
    `${record.current} current, ${failedBefore.length} fail`,
    ...missed,
  );
}
await project.close();
console.log(`${commits.length} commits`, totals);
