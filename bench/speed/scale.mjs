// What an edit, a new folder, a CLI answer and the whole graph cost in a checkout, and in many copies of it. Linux only.
// npm run bench -- speed/scale <checkout> <a TypeScript or Python file in it> <a symbol in that file>
//   [--copies 22] [--edits 60] [--keep <a folder for the copies and their indexes, which a later run uses again>]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import {
  appPath,
  copyCheckout,
  median,
  memoryOf,
  quantile,
  repeat,
  scratchFolder,
  startBlastServer,
} from '../support/timing.mjs';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: 'string', default: '22' },
    edits: { type: 'string', default: '60' },
    keep: { type: 'string' },
  },
});
const [checkout, file, symbol] = positionals;
const TICK_MS = 10;
/** A server also updates by itself after a change, which is part of the cost. */
const SETTLE_MS = 400;
const WARM_UP = 20;

function prepare(copies) {
  const root = join(values.keep ?? scratchFolder(), `copies-${copies}`);
  const folders = Array.from({ length: copies }, (_, at) => (copies > 1 ? `copy${at}` : ''));
  if (!existsSync(root)) copyCheckout(checkout, folders, root);
  return { root, path: join(folders[0], file), results: new Map() };
}

/** Of a process and the children that it has waited for, in milliseconds. */
function processorTime(pid) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}/schedstat`);
  const own = threads.reduce((sum, path) => sum + Number.parseInt(readFileSync(path, 'utf8'), 10) / 1e6, 0);
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(13, 15);
  return own + (Number(user) + Number(system)) * TICK_MS;
}

/** Needs GNU time. The output is counted and thrown away. */
function cli(root, ...args) {
  const script = '/usr/bin/time -f "%x %U %S %M" "$@" | wc -c';
  const command = ['-c', script, 'sh', process.execPath, appPath('cli'), ...args];
  const { stdout, stderr } = spawnSync('sh', command, { cwd: root, encoding: 'utf8' });
  const [status, user, system, peak] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return { ms: (user + system) * 1000, peak: peak / 1024, megabytes: Number(stdout) / 2 ** 20 };
}

/** Every version moves all of the file's lines, and has a call that the one before it lacks, or lacks the one that it has. */
function versionOf(original, at) {
  const [gap, call] = ['\n'.repeat(1 + (at % 5)), at % 2 ? 'bench_edit()' : `${at}`];
  if (extname(file) === '.py') return `${gap}${original}\ndef bench_edit():\n    ${call}\n`;
  return `function bench_edit(): void {${gap}${call}; }\n${original}`;
}

async function serve({ root, path }) {
  const server = await startBlastServer(root);
  const ask = () => server.ask(`${path}#${symbol}`);
  const original = readFileSync(join(root, path), 'utf8');
  const made = join(root, dirname(path), 'bench_made');
  return {
    async costOf(change) {
      const before = processorTime(server.pid);
      change?.();
      await ask();
      if (change) await sleep(SETTLE_MS);
      return processorTime(server.pid) - before;
    },
    edit: (at) => writeFileSync(join(root, path), versionOf(original, at)),
    mkdir: (at) => mkdirSync(`${made}${at}`),
    addFile: (at) => writeFileSync(join(`${made}${at}`, `new${extname(file)}`), versionOf('', at)),
    /** It lays out its watches in the background. */
    async settle() {
      for (let [quiet, last] = [0, 0]; quiet < 2; ) {
        await ask();
        last = processorTime(server.pid);
        await sleep(3000);
        quiet = processorTime(server.pid) - last < TICK_MS ? quiet + 1 : 0;
      }
    },
    memory: () => memoryOf(server.pid, 'VmRSS'),
    async close(folders) {
      await server.close();
      writeFileSync(join(root, path), original);
      for (let at = 0; at < folders; at++) rmSync(`${made}${at}`, { recursive: true, force: true });
    },
  };
}

const sizes = [...new Set([1, Number(values.copies)])].map(prepare);
const note = (label, results) => {
  for (const [at, size] of sizes.entries()) size.results.set(label, results[at]);
};
/** The sizes take turns, so that a machine whose speed drifts slows them alike. Gives the samples of each size. */
async function inTurns(times, measure) {
  const rounds = await repeat(times, (round) => repeat(sizes.length, (at) => measure(at, round)));
  return sizes.map((_, at) => rounds.map((round) => round[at]));
}
function noteRuns(label, runs, keys) {
  const units = { ms: 'ms', peak: 'peak MB', megabytes: 'MB written' };
  for (const key of keys)
    note(
      `${label}, ${units[key]}`,
      runs.map((own) => median(own.map((run) => run[key]))),
    );
}

noteRuns('first answer', await inTurns(1, (at) => cli(sizes[at].root, 'blast', sizes[at].path)), ['ms', 'peak']);
noteRuns('CLI blast', await inTurns(5, (at) => cli(sizes[at].root, 'blast', sizes[at].path)), ['ms', 'peak']);
noteRuns('graph --json', await inTurns(1, (at) => cli(sizes[at].root, 'graph', '--json')), ['ms', 'peak', 'megabytes']);

const FOLDERS = 7;
const servers = await repeat(sizes.length, (at) => serve(sizes[at]));
const after = (times, change) => inTurns(times, (at, round) => servers[at].costOf(() => servers[at][change](round)));
try {
  for (const server of servers) await server.settle();
  await after(WARM_UP, 'edit');
  const edits = await after(Number(values.edits), 'edit');
  note('edit and answer, median ms', edits.map(median));
  note(
    'edit and answer, 95th percentile ms',
    edits.map((times) => quantile(times, 0.95)),
  );
  note('answer alone, median ms', (await inTurns(11, (at) => servers[at].costOf())).map(median));
  note('mkdir and answer, median ms', (await after(FOLDERS, 'mkdir')).map(median));
  note('new file and answer, median ms', (await after(FOLDERS, 'addFile')).map(median));
  note(
    'server, MB',
    servers.map(({ memory }) => memory()),
  );
} finally {
  for (const server of servers) await server.close(FOLDERS);
}

console.log(
  `Times are processor time. The columns are 1 copy${sizes.length > 1 ? `, ${values.copies}, and their ratio` : ''}.`,
);
for (const label of sizes[0].results.keys()) {
  const [one, many] = sizes.map(({ results }) => results.get(label));
  const cells = [one.toFixed(0), ...(many === undefined ? [] : [many.toFixed(0), (many / one).toFixed(2)])];
  console.log(label.padEnd(38) + cells.map((cell) => cell.padStart(9)).join(''));
}
