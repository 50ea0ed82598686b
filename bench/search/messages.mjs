// What the phrase signal adds for a pasted message: a string that the code throws, raises or logs is the query, and
// the source files that throw, raise or log it are the labels.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadInternals } from '../support/internals.mjs';
import { mean, ndcg, printTable } from '../support/scores.mjs';

const [checkout, count = '60'] = process.argv.slice(2);
if (!checkout) {
  console.error('Usage: npm run bench -- search/messages <checkout> [messages]');
  process.exit(1);
}
const SOURCE = /\.(tsx?|jsx?|py|go|rs|java)$/;
const TEST = /(^|[/._-])(tests?|spec)[/._]/;
const MIN_WORDS = 4;
/** A call that reports something, and the one-line string that its arguments open with. */
const REPORTER = /(?:throw new|raise) [\w.]+|errors\.New|fmt\.Errorf|panic!?|(?:console|s?log|logger|logging)\.\w+/;
const MESSAGE = new RegExp(`\\b(?:${REPORTER.source})\\(\\s*(["'\`])((?:(?!\\1).)+)\\1`, 'g');
/** With a placeholder or an escape, what a user sees is not what the source says. */
const NOT_AS_PRINTED = /[{%\\]/;

const root = resolve(checkout);
const paths = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 }).split('\0');
const holders = new Map();
for (const path of paths.filter((path) => SOURCE.test(path) && !TEST.test(path))) {
  for (const [, , text] of readFileSync(join(root, path), 'utf8').matchAll(MESSAGE)) {
    if (NOT_AS_PRINTED.test(text) || text.trim().split(/\s+/).length < MIN_WORDS) continue;
    holders.set(text, (holders.get(text) ?? new Set()).add(path));
  }
}

// In the order of their hashes, so that nobody chooses the sample.
const hash = (text) => createHash('sha256').update(text).digest('hex');
const messages = [...holders.keys()].sort((a, b) => (hash(a) < hash(b) ? -1 : 1)).slice(0, Number(count));
if (messages.length === 0) {
  console.error(`No messages were found in ${checkout}.`);
  process.exit(1);
}

const { openProject, weights } = await loadInternals();
const project = await openProject({ root, watch: true });

async function scoreWith(weight) {
  weights.SIGNALS.phrase = weight;
  const scores = [];
  for (const message of messages) {
    const { results } = await project.search(message, { limit: 10 });
    scores.push(ndcg([...holders.get(message)].map((label) => results.findIndex(({ path }) => path === label) + 1)));
  }
  return mean(scores);
}

try {
  printTable(
    ['Messages', 'NDCG@10', 'Without the phrase signal'],
    [[`${messages.length} of ${holders.size}`, await scoreWith(weights.SIGNALS.phrase), await scoreWith(0)]],
  );
} finally {
  await project.close();
}
