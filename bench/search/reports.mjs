// How often a task's text leads to a file that its fix changed. Each is asked at the commit before that fix.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { TOP } from '../../scripts/workspace.mjs';
import { fixesFromCommits, fixesFromReports, gitIn } from '../support/fixes.mjs';
import { mean, printTable } from '../support/scores.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tasks: { type: 'string' },
    repository: { type: 'string' },
    commits: { type: 'string', default: '100' },
    once: { type: 'boolean' },
    library: { type: 'string', default: join(TOP, 'packages/core/dist/index.js') },
  },
});
if (positionals.length !== 1 || Boolean(flags.tasks) !== Boolean(flags.repository)) {
  console.error(`Usage: npm run bench -- search/reports <checkout> --tasks <file.jsonl> --repository <owner/name>
       npm run bench -- search/reports <checkout> [--commits <count>] [--once]
--once asks every message before the oldest of the commits, which saves indexing.
--library <packages/core/dist/index.js> measures another build.`);
  process.exit(1);
}

const { openProject } = await import(pathToFileURL(resolve(flags.library)).href);
const root = mkdtempSync(join(tmpdir(), 'cograph-reports-'));
const git = gitIn(root);
const FORMS = flags.tasks
  ? { Reports: (text) => text }
  : { Subjects: (text) => text.split('\n')[0], Messages: (text) => text };

/** The place of the first label among the files of the results, from 1, or 0. */
async function rankOf(project, text, labels) {
  const { results } = await project.search(text, { limit: 30 });
  return [...new Set(results.map(({ path }) => path))].findIndex((path) => labels.includes(path)) + 1;
}

async function rankAll(project, fixes) {
  const ranks = Object.fromEntries(Object.keys(FORMS).map((form) => [form, []]));
  for (const [at, { base, text, labels }] of fixes.entries()) {
    if (at === 0 || !flags.once) git('checkout', '--force', base);
    // A file that the fix makes cannot be found.
    if (!git('ls-files', '--', ...labels)) continue;
    for (const [form, textOf] of Object.entries(FORMS)) ranks[form].push(await rankOf(project, textOf(text), labels));
  }
  return ranks;
}

try {
  git('clone', '--shared', '--no-checkout', resolve(positionals[0]), '.');
  const fixes = flags.tasks
    ? fixesFromReports(git, flags.tasks, flags.repository)
    : fixesFromCommits(git, Number(flags.commits));
  const project = await openProject({ root });
  const ranks = await rankAll(project, fixes).finally(() => project.close());
  const within = (list, count) => mean(list.map((rank) => Number(rank >= 1 && rank <= count)));
  printTable(
    ['Query', 'Tasks', 'First', 'Within five'],
    Object.entries(ranks).map(([form, list]) => [form, String(list.length), within(list, 1), within(list, 5)]),
  );
} finally {
  rmSync(root, { recursive: true, force: true });
}
