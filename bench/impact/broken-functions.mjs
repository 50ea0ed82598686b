// Breaks functions one at a time, runs the whole suite, and checks that each file that fails was selected:
//   npm run bench -- impact/broken-functions <checkout> <record.json> <count> [runner]
// It edits the checkout, and puts each file back. The functions are drawn, by a hash, from a record in the format of
// test-selection.mjs. It knows the syntax of Python and TypeScript.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../packages/core/dist/index.js';
import { failingIn, withRecord } from '../support/test-runs.mjs';

const [root, recordPath, count, runner] = process.argv.slice(2);
const project = await openProject({ root });
const hashOf = (text) => createHash('sha1').update(text).digest('hex');
const targets = Object.keys(JSON.parse(readFileSync(recordPath, 'utf8')).executedBy).sort((a, b) =>
  hashOf(a).localeCompare(hashOf(b)),
);

/** The text with a throw at the top of each body that may be the function's. */
function* breakings(path, text, name) {
  const word = name.split('.').at(-1).replace(/[^\w]/g, '\\$&');
  const isPython = path.endsWith('.py');
  const head = isPython ? `def ${word}\\([^]*?:\\n(?=( +)\\S)` : `(?<![\\w.])${word}\\b[^]*?(?:\\)[^\\n]*|=> )\\{\\n`;
  for (const { 0: found, 1: indent, index } of text.matchAll(new RegExp(head, 'g'))) {
    const end = index + found.length;
    yield text.slice(0, end) +
      (isPython ? `${indent}raise RuntimeError("broken")\n` : "throw new Error('broken')\n") +
      text.slice(end);
  }
}

const selected = async (record) => (await withRecord(record, () => project.tests([], { runner }))).tests;
const atStart = await withRecord('start', () => project.recordTests({ runner }));
const alreadyFailing = failingIn(atStart);
const totals = {
  broken: 0,
  failing: 0,
  passAlone: 0,
  graph: { selected: 0, missed: 0 },
  record: { selected: 0, missed: 0 },
};

async function score(target) {
  const selections = { graph: await selected('none'), record: await selected('start') };
  const run = await withRecord('scratch', () => project.recordTests({ runner }));
  const failing = [];
  for (const path of failingIn(run).filter((one) => !alreadyFailing.includes(one))) {
    // In a shared process one file's failure may leave a mess for the next, which is no sign that it runs the function.
    const isSelected = Object.values(selections).every((tests) => tests.includes(path));
    const alone = isSelected ? run : await withRecord('none', () => project.runTests([path], { runner }));
    if (failingIn(alone).includes(path)) failing.push(path);
    else totals.passAlone++;
  }
  totals.broken++;
  totals.failing += failing.length;
  const said = Object.entries(selections).map(([by, tests]) => {
    const missed = failing.filter((path) => !tests.includes(path));
    totals[by].selected += tests.length;
    totals[by].missed += missed.length;
    return `${by} ${tests.length}${missed.length > 0 ? `, MISSED ${missed}` : ''}`;
  });
  console.log(`${target}: ${failing.length} fail; ${said.join('; ')}`);
}

for (const target of targets) {
  if (totals.broken === Number(count)) break;
  const [path, name] = target.split(/#(.*)/);
  const text = readFileSync(join(root, path), 'utf8');
  try {
    for (const broken of breakings(path, text, name)) {
      writeFileSync(join(root, path), broken);
      const { changed } = await withRecord('none', () => project.diff());
      if (changed.flatMap(({ symbols }) => symbols).join() !== name) continue;
      await score(target);
      break;
    }
  } finally {
    writeFileSync(join(root, path), text);
  }
}
await project.close();
console.log(`${atStart.results.length} test files, of which ${alreadyFailing.length} failed at the start`, totals);
