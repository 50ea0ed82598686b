// What search costs on one repository: its share of the index, embedding, and the time of a warm query.
import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadInternals } from '../support/internals.mjs';
import { percentile } from '../support/scores.mjs';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run bench -- search/speed <repository>    (its index is deleted and built again)');
  process.exit(1);
}
const ROUNDS = 5;
const { openDatabase, openProject } = await loadInternals();
const { queries } = JSON.parse(readFileSync(new URL('../memory/recall-labels.json', import.meta.url), 'utf8'));

async function timed(work) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(used);
  return { result, ms: performance.now() - started, cpuMs: (user + system) / 1000 };
}

const root = resolve(folder);
const earlier = await openProject({ root });
const { indexPath } = await earlier.index();
await earlier.close();
for (const suffix of ['', '-wal', '-shm']) rmSync(indexPath + suffix, { force: true });

const project = await openProject({ root, watch: true });
const { result: summary, ms } = await timed(() => project.index());
console.log(`Index: ${summary.files} files, ${summary.chunks} chunks, ${(ms / 1000).toFixed(1)} s`);
const db = openDatabase(indexPath, { readonly: true });
const { bytes } = db.sql("SELECT sum(pgsize) AS bytes FROM dbstat WHERE name LIKE '%chunk%'").get();
db.close();
console.log(`Search's tables: ${(bytes / 1e6).toFixed(1)} MB`);
console.log(`Embedding: ${((await timed(() => project.embed())).cpuMs / 1000).toFixed(1)} s of processor time`);

// The first round warms the process. No answer is cached.
const times = [];
for (let round = 0; round <= ROUNDS; round++) {
  for (const { query } of queries) {
    const time = await timed(() => project.search(query));
    if (round > 0) times.push(time);
  }
}

for (const [name, key] of [
  ['elapsed', 'ms'],
  ['processor time', 'cpuMs'],
]) {
  const values = times.map((time) => time[key]);
  const [median, tail] = [0.5, 0.95].map((share) => percentile(values, share).toFixed(1));
  console.log(`Warm search with the watcher's check, ${name}: median ${median} ms, 95th percentile ${tail} ms`);
}
await project.close();
