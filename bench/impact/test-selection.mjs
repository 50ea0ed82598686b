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
async function selectedFor(target) {
  try {
    return (await project.tests([target])).tests;
  } catch (error) {
    if (error.code === 'AMBIGUOUS')
      return (
        await project.tests(
          error.message
            .split('\n')
            .slice(1)
            .map((line) => line.trim()),
        )
      ).tests;
    if (error.code !== 'NOT_FOUND') throw error;
    console.log(`no symbol ${target}`);
    return (await project.tests([target.split('#')[0]])).tests;
  }
}

const totals = { ran: 0, found: 0, selected: 0 };
for (const [target, positions] of Object.entries(executedBy)) {
  const selected = (await selectedFor(target)).filter((test) => tests.includes(test));
  const missed = positions.map((position) => tests[position]).filter((test) => !selected.includes(test));
  totals.ran += positions.length;
  totals.found += positions.length - missed.length;
  totals.selected += selected.length;
  if (show)
    console.log(
      `${target}: ran ${positions.length}, selected ${selected.length}${missed.length > 0 ? `, missed ${missed}` : ''}`,
    );
}
await project.close();
const mean = (total) => (total / Object.keys(executedBy).length).toFixed(1);
console.log(
  `found ${percent(totals.found, totals.ran)}; ${mean(totals.selected)} test files selected a function, ${mean(totals.ran)} ran it`,
);
