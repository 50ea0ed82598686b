// Measures blast, sync, export and import beside many anchored notes, through the CLI. Linux only.
// Usage: npm run bench -- memory/scale <checkout> [notes = 100000] [another build's apps/cli/dist/main.js]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { appPath, copyCheckout, git, median, quantile, repeat, scratchFolder } from '../support/timing.mjs';

const [checkout, size = '100000', cli = appPath('cli')] = process.argv.slice(2);
if (!checkout) throw new Error('Usage: npm run bench -- memory/scale <checkout> [notes] [main.js]');
const NOTES = Number(size);
const RUNS = 3;

const root = copyCheckout(checkout);
const scratch = scratchFolder();
const store = join(root, '.git', 'cograph');
const REPORT_USAGE = `import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Processor time and peak memory are the command's own, without those of git. */
async function cograph(...args) {
  const output = join(scratch, `output-${args[1] === 'import' ? 'import' : 'other'}`);
  const file = openSync(output, 'w');
  const began = performance.now();
  const child = spawn(
    process.execPath,
    ['--import', `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`, cli, ...args],
    { cwd: root, env: { ...process.env, XDG_STATE_HOME: scratch }, stdio: ['ignore', file, 'ignore', 'pipe'] },
  );
  const chunks = await Promise.all([child.stdio[3].toArray(), once(child, 'exit')]);
  closeSync(file);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(chunks[0].join(''));
  return {
    failed: child.exitCode !== 0,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    wall: (performance.now() - began) / 1000,
    megabytes: maxRSS / 1024,
    json: () => JSON.parse(readFileSync(output, 'utf8')),
  };
}

function show(label, { failed, cpu, wall, megabytes }, more = '') {
  const cost = `${cpu.toFixed(2)} s of CPU, ${wall.toFixed(2)} s in all, ${Math.round(megabytes)} MB`;
  console.log(`${label}: ${failed ? 'FAILED after ' : ''}${cost}. ${more}`);
}

async function withoutNotes(work) {
  renameSync(store, `${store}-aside`);
  const result = await work();
  renameSync(`${store}-aside`, store);
  return result;
}

// Notes are spread evenly over the functions that call or are called.
const { calls, imports, files } = (await cograph('graph', '--json')).json();
const places = calls.flatMap(({ from, caller, to, symbol }) => [`${from}#${caller}`, `${to}#${symbol}`]);
const symbols = [...new Set(places)].filter((place) => /^[\w/.-]+#[\w.]+$/.test(place)).sort();
const notes = Array.from({ length: NOTES }, (_, index) => ({
  type: 'entity',
  name: `learning:${crypto.randomUUID()}`,
  entityType: 'Learning',
  observations: [`Case ${index}: ${symbols[index % symbols.length]} must be called again when the first try times out`],
}));
writeFileSync(join(scratch, 'notes.jsonl'), notes.map((note) => JSON.stringify(note)).join('\n'));
console.log(`${NOTES} notes on ${symbols.length} symbols, in a project of ${files.length} files.`);
show('Import of JSON Lines, anchored by their text', await cograph('memory', 'import', join(scratch, 'notes.jsonl')));

const importers = new Map(symbols.map((place) => [place.split('#')[0], 0]));
for (const { to } of imports) if (importers.has(to)) importers.set(to, importers.get(to) + 1);
const byImporters = [...importers].filter(([path]) => /\.[jt]sx?$/.test(path)).sort((a, b) => a[1] - b[1]);
const fileAt = (share) => byImporters[quantile([...byImporters.keys()], share)][0];
let edits = 0;
/** Changes the file's functions, so that their anchors have a new version to record. */
function edit(path) {
  const text = readFileSync(join(root, path), 'utf8');
  writeFileSync(join(root, path), text.replaceAll(') {\n', `) {\nvoid ${++edits};\n`));
}

/** Runs with the notes and without them take turns. */
async function compareBlast(label, path, before = () => undefined) {
  const blast = async () => {
    before(path);
    const run = await cograph('blast', path, '--json');
    return { ...run, memories: run.json().memories.length };
  };
  const pairs = await repeat(RUNS, async () => [await blast(), await withoutNotes(blast)]);
  const [beside, alone] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].cpu)));
  const times = `${beside.toFixed(2)} s of CPU against ${alone.toFixed(2)} s, ${(beside / alone).toFixed(2)} times`;
  console.log(`blast, ${label}: ${times}, with ${pairs[0][0].memories} memories in the answer.`);
}

show('The first blast', await cograph('blast', fileAt(0.5)));
await compareBlast('the median file by importers', fileAt(0.5));
await compareBlast('the same after an edit', fileAt(0.5), edit);
await compareBlast('the file at the 90th percentile', fileAt(0.9));
await compareBlast('the most imported file', fileAt(1));

show('The first sync', await cograph('memory', 'sync'));
git(root, 'add', '-A');
git(root, 'commit', '-qm', 'share');
await cograph('blast', fileAt(0.5));
show('A sync with nothing new', await cograph('memory', 'sync'));
show('A sync with nothing new, again', await cograph('memory', 'sync'));
await cograph('memory', 'add', 'One more note');
show('A sync with one new note', await cograph('memory', 'sync'));

const exported = join(scratch, 'export.json');
show('Export', await cograph('memory', 'export', exported), `${Math.round(statSync(exported).size / 2 ** 20)} MB.`);

/** Saves a note every few seconds for as long as the command runs. */
async function besideNotes(label, ...args) {
  let isDone = false;
  const running = cograph(...args).finally(() => {
    isDone = true;
  });
  const saves = [];
  while (!(await sleep(5000).then(() => isDone))) saves.push(await cograph('memory', 'add', `Note ${saves.length}`));
  const walls = saves.map(({ wall }) => wall);
  const failures = saves.filter(({ failed }) => failed).length;
  const waits = `${median(walls)?.toFixed(2)} s at the median, ${Math.max(...walls).toFixed(2)} s at most`;
  show(
    label,
    await running,
    saves.length > 0 ? `${saves.length} notes saved meanwhile: ${waits}, ${failures} failed.` : '',
  );
}

renameSync(store, `${store}-first`);
await besideNotes('Import of that export', 'memory', 'import', exported);
