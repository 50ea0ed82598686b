// How soon a watched project has an edit in its index, and what the barrier before each query costs.
// Usage: npm run bench -- speed/watch <project folder> <a source file in it, which is edited and put back>
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openProject } from '../../packages/core/dist/index.js';

const [root, file] = process.argv.slice(2);
if (!file) throw new Error('Usage: npm run bench -- speed/watch <project folder> <source file>');

const RUNS = 9;
const SETTLE_MS = 1500;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1);

async function timeQueries(project) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    await project.blast(file);
    times.push(performance.now() - began);
  }
  return median(times);
}

const scanning = await openProject({ root });
await scanning.index();
console.log(`query on an unchanged tree, scanning: ${await timeQueries(scanning)} ms`);
await scanning.close();

const project = await openProject({ root, watch: true });
await project.index();
await delay(SETTLE_MS);
console.log(`query on an unchanged tree, watching: ${await timeQueries(project)} ms`);

const original = readFileSync(join(root, file));
const delays = [];
try {
  for (let run = 0; run < RUNS; run++) {
    const editedAt = Date.now();
    appendFileSync(join(root, file), `\nexport const edit${run} = ${run};`);
    await delay(SETTLE_MS);
    const { changed, updatedAt } = await project.index();
    if (changed > 0) throw new Error('The watcher had not brought the edit in.');
    delays.push(Date.parse(updatedAt) - editedAt);
  }
} finally {
  writeFileSync(join(root, file), original);
  await project.close();
}
console.log(`edit to index, with no query: median ${median(delays)} ms, longest ${Math.max(...delays)} ms`);
