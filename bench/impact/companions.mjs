// Scores `diff`'s companions on a checkout's latest commits, each knowing only the commits before it.
// npm run bench -- impact/companions <checkout>...
import { execFileSync, spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { loadInternals } from '../support/internals.mjs';

const SCORED = 300;
const { readCommits, historyOf, brokenHabits, COMMITS_READ, MAX_FILES_IN_COMMIT } = await loadInternals();
const percent = (part, whole) => `${part} of ${whole} (${whole ? Math.round((100 * part) / whole) : 0}%)`;

for (const root of process.argv.slice(2)) {
  const commits = await readCommits(root, SCORED + COMMITS_READ);
  const hashes = execFileSync('git', ['rev-list', '--no-merges', `-${SCORED}`, 'HEAD'], {
    cwd: root,
    encoding: 'utf8',
  });
  const tally = { commits: 0, alarms: 0, named: 0, right: 0, forgotten: 0, habits: 0, held: 0 };
  for (const [at, { paths, added }] of commits.slice(0, SCORED).entries()) {
    if (paths.length > MAX_FILES_IN_COMMIT) continue;
    const history = historyOf(commits.slice(at + 1, at + 1 + COMMITS_READ));
    // `diff` leaves out a companion that is gone, by looking at the working tree.
    const known = new Map(paths.map((path) => [path, true]));
    const exists = ({ path }) => {
      const object = `${hashes.split('\n')[at]}:${path}`;
      if (!known.has(path)) known.set(path, spawnSync('git', ['cat-file', '-e', object], { cwd: root }).status === 0);
      return known.get(path);
    };
    const ask = (some) =>
      brokenHabits(
        some.map((path) => ({ path, status: added.includes(path) ? 'added' : 'modified', cosmetic: false })),
        history,
      ).filter(exists);
    const isAmong = ({ path }, some) =>
      some.some((one) => one === path || (path.endsWith('/') && added.includes(one) && one.startsWith(path)));
    tally.commits++;
    if (ask(paths).length > 0) tally.alarms++;
    for (const path of paths) {
      const predicted = ask([path]);
      tally.habits += predicted.length;
      tally.held += predicted.filter((one) => isAmong(one, paths)).length;
      if (paths.length === 1) continue;
      const named = ask(paths.filter((other) => other !== path));
      tally.forgotten++;
      tally.named += named.length;
      tally.right += named.filter((one) => isAmong(one, [path])).length;
    }
  }
  console.log(basename(root));
  console.log(`  from one file, companions that the commit has: ${percent(tally.held, tally.habits)}`);
  console.log(`  with one file left out, companions that are it: ${percent(tally.right, tally.named)}`);
  console.log(`  files left out that were named: ${percent(tally.right, tally.forgotten)}`);
  console.log(`  whole commits that get a companion: ${percent(tally.alarms, tally.commits)}`);
}
