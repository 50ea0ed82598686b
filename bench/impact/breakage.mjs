// Measures what `diff` calls broken, on real commits and on real changes of signature without their callers:
//   npm run bench -- impact/breakage <checkout> <last commit> <commits to replay> <changes of signature>
// The checkout is moved from commit to commit and edited, so give it one that holds no work.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../packages/core/dist/index.js';
import { languageOf, signatureChanges } from '../support/signatures.mjs';

const [root, last, replays, changes] = process.argv.slice(2);
const SOURCES = ['ts', 'tsx', 'py', 'go', 'java', 'rs'].map((ending) => `*.${ending}`);
/** A larger commit is mostly a move or a new format. */
const MAX_FILES = 40;
const MAX_COMMITS = 1000;

const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
const linesOf = (text) => text.split('\n').filter(Boolean);
const commits = linesOf(git('rev-list', '--no-merges', '--min-parents=1', `-${MAX_COMMITS}`, last, '--', ...SOURCES));
if (git('status', '--porcelain')) throw new Error(`${root} has changes of its own`);
const project = await openProject({ root });
const show = ({ path, line, reason }) => `${path}:${line} ${reason}`;

async function replay() {
  const totals = { commits: 0, withBreakage: 0, places: 0 };
  for (const commit of commits.slice(0, Number(replays))) {
    git('checkout', '-qf', commit);
    const broken = await project.broken({ base: 'HEAD~1' });
    totals.commits++;
    totals.withBreakage += Number(broken.length > 0);
    totals.places += broken.length;
    for (const place of broken) console.log('claimed', commit.slice(0, 8), show(place));
  }
  return totals;
}

function changesIn(commit) {
  const paths = linesOf(git('diff', '--name-only', '--diff-filter=M', `${commit}~1`, commit)).filter(languageOf);
  const versions = (path) => ({
    path,
    before: git('show', `${commit}~1:${path}`),
    after: git('show', `${commit}:${path}`),
  });
  const files = paths.length > MAX_FILES ? [] : paths.map(versions);
  return signatureChanges(files).map((change) => ({ ...change, files }));
}

/** The file with only the new parameters, up to a position of its old text. */
function edited({ files, edits }, path, end) {
  let text = files.find((file) => file.path === path).before.slice(0, end);
  for (const { old, text: parameters } of edits.filter((edit) => edit.path === path).toReversed())
    if (old.end <= text.length) text = text.slice(0, old.start) + parameters + text.slice(old.end);
  return text;
}

async function tryChange(commit, change, totals) {
  git('checkout', '-qf', `${commit}~1`);
  for (const { path } of change.edits) writeFileSync(join(root, path), edited(change, path));
  const unclaimed = new Set(await project.broken());
  const claimed = [...unclaimed];
  for (const { path, start, mustChange } of change.calls) {
    const line = edited(change, path, start).split('\n').length;
    const places = claimed.filter((place) => place.path === path && place.line === line);
    for (const place of places) unclaimed.delete(place);
    for (const group of mustChange ? [totals.changed, totals.mustChange] : [totals.changed]) {
      group.calls++;
      group.found += Number(places.length > 0);
    }
    if (places.length === 0)
      console.log(mustChange ? 'missed' : 'fits', commit.slice(0, 8), change.name, `${path}:${line}`);
  }
  totals.signatures++;
  totals.others += unclaimed.size;
  for (const place of unclaimed) console.log('other', commit.slice(0, 8), show(place));
}

async function withoutCallers() {
  const totals = { signatures: 0, changed: { calls: 0, found: 0 }, mustChange: { calls: 0, found: 0 }, others: 0 };
  for (const commit of commits) {
    if (totals.signatures >= Number(changes)) break;
    for (const change of changesIn(commit).slice(0, Number(changes) - totals.signatures))
      await tryChange(commit, change, totals);
  }
  return totals;
}

try {
  console.log(JSON.stringify({ replayed: await replay(), withoutCallers: await withoutCallers() }));
} finally {
  await project.close();
  git('checkout', '-qf', last);
}
