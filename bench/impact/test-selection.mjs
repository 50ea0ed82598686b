// Scores test selection against a record of which tests ran each function:
// npm run bench -- impact/test-selection <checkout> <record.json> [--show]
// The record is { tests: [path], executedBy: { "path#name": [index into tests] } }.
import { readFileSync } from 'node:fs';
import { openProject } from '../../packages/core/dist/index.js';
import { percent } from '../graph/oracles/compiler.mjs';

const [root, recordPath, show] = process.argv.slice(2);
const { tests, executedBy } = JSON.parse(readFileSync(recordPath, 'utf8'));
const project = await openProject({ root, watch: true });

/** A name may mean several methods of the file, and a nested function is no symbol, so its whole file stands in. */
async function answerFor(target) {
  try {
    return await project.tests([target]);
  } catch (error) {
    if (error.code === 'AMBIGUOUS')
      return project.tests(
        error.message
          .split('\n')
          .slice(1)
          .map((line) => line.trim()),
      );
    if (error.code !== 'NOT_FOUND') throw error;
    console.log(`no symbol ${target}`);
    return project.tests([target.split('#')[0]]);
  }
}

const totals = { ran: 0, found: 0, selected: 0, complete: 0, quiet: 0, missing: 0, wrong: 0 };
for (const [target, positions] of Object.entries(executedBy)) {
  const { complete, unknowns, ...answer } = await answerFor(target);
  const selected = answer.tests.filter((test) => tests.includes(test));
  const missed = positions.map((position) => tests[position]).filter((test) => !selected.includes(test));
  totals.ran += positions.length;
  totals.found += positions.length - missed.length;
  totals.selected += selected.length;
  totals.complete += Number(complete);
  totals.quiet += Number(unknowns.length === 0);
  totals.missing += Number(missed.length > 0);
  totals.wrong += Number(complete && missed.length > 0);
  const doubt = unknowns[0]
    ? `, ${unknowns[0].code} at ${unknowns[0].path}:${unknowns[0].line} ${unknowns[0].reason}`
    : '';
  const verdict = `${complete ? 'complete' : 'incomplete'}${missed.length > 0 ? `, missed ${missed}` : ''}${doubt}`;
  if (show) console.log(`${target}: ran ${positions.length}, selected ${selected.length}, ${verdict}`);
}
await project.close();
const count = Object.keys(executedBy).length;
const mean = (total) => (total / count).toFixed(1);
console.log(
  `found ${percent(totals.found, totals.ran)}; ${mean(totals.selected)} test files selected a function, ${mean(totals.ran)} ran it`,
);
console.log(
  `of ${count} answers ${percent(totals.complete, count)} are complete, and ${percent(totals.quiet, count)} have no unknown; ${totals.missing} miss a test, ${totals.wrong} of them complete`,
);
