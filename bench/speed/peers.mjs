// Runs cograph beside two other code graphs, and prints medians and ratios. Linux only.
// npm run bench -- speed/peers <checkout> <a file in it> <a symbol in that file> [--runs n] [--peers folder] [--cold-only]
// Edits are measured only for a TypeScript file.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import {
  appPath,
  bodyEditor,
  copyCheckout,
  git,
  median,
  megabytesIn,
  quantile,
  repeat,
  run,
  scratchFolder,
  startBlastServer,
  write,
} from '../support/timing.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, peers: { type: 'string' }, 'cold-only': { type: 'boolean' } },
});
const [checkout, file, symbol] = positionals;
const isTypeScript = /\.tsx?$/.test(file);
const runs = Number(values.runs);
const peers = resolve(values.peers ?? scratchFolder());
const QUIET = {
  HOME: scratchFolder(),
  XDG_STATE_HOME: scratchFolder(),
  CI: '1',
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
  NO_UPDATE_CHECK: '1',
};

/** Both peers name their command `codegraph`, so each gets a folder of its own. */
function install(name, spec, env = {}) {
  const folder = join(peers, name);
  if (!existsSync(join(folder, 'node_modules'))) {
    write(join(folder, 'package.json'), '{}');
    execFileSync('npm', ['install', '--silent', spec], {
      cwd: folder,
      env: { ...process.env, ...env },
      stdio: 'inherit',
    });
  }
  return join(folder, 'node_modules');
}

const node22 = join(install('node22', 'node@22'), 'node');
const onNode22 = {
  PATH: join(node22, 'bin') + delimiter + process.env.PATH,
  npm_config_nodedir: join(node22, 'node_modules', `node-linux-${process.arch}`),
};
const codegraph = join(install('codegraph', '@colbymchenry/codegraph@1.6.1'), '.bin/codegraph');
const optave = join(install('optave', '@optave/codegraph@3.11.2', onNode22), '.bin/codegraph');
const cograph = [process.execPath, appPath('cli')];
const TOOLS = {
  cograph: {
    folder: '.cograph',
    index: [...cograph, 'index'],
    afterEdit: [[...cograph, 'blast', `${file}#${symbol}`]],
  },
  codegraph: {
    folder: '.codegraph',
    index: [codegraph, 'init'],
    afterEdit: [
      [codegraph, 'sync'],
      [codegraph, 'impact', symbol],
    ],
  },
  optave: { folder: '.codegraph', env: onNode22, index: [optave, 'build'], afterEdit: [[optave, 'build']] },
};

const tools = Object.entries(TOOLS).map(([name, tool]) => {
  const root = copyCheckout(checkout);
  return {
    ...tool,
    name,
    root,
    env: { ...QUIET, ...tool.env },
    edit: bodyEditor(join(root, file)),
    cold: [],
    edited: [],
  };
});

const round = (value) => Number(value.toPrecision(3));
const [ours] = tools;
const [firstAnswers, sameTrees, otherTrees] = [[], [], []];

function printTable(rows) {
  const table = Object.entries(rows).map(([row, [own, first, second]]) => [
    row,
    {
      cograph: round(own),
      codegraph: round(first),
      optave: round(second),
      'to codegraph': round(own / first),
      'to optave': round(own / second),
    },
  ]);
  console.table(Object.fromEntries(table));
}

/** Indexes a new worktree, in which so many files differ. */
async function indexWorktree(env, differing) {
  const tree = join(scratchFolder(), 'tree');
  git(ours.root, 'worktree', 'add', '-q', '--detach', tree);
  const sources = git(tree, 'ls-files', '*.ts', '*.tsx').trim().split('\n');
  for (let at = 0; at < differing; at++)
    bodyEditor(join(tree, sources[Math.floor((at * sources.length) / differing)]))();
  const result = await run(ours.index, tree, env);
  git(ours.root, 'worktree', 'remove', '--force', tree);
  return result;
}

// The tools take turns, so that a machine whose speed drifts treats them alike. A checkout takes no starter after it has
// left one, so each of cograph's cold runs begins from nothing, and pays for leaving one.
ours.env.COGRAPH_STARTERS = 'on';
await repeat(runs, async () => {
  rmSync(join(ours.root, ours.folder), { recursive: true, force: true });
  firstAnswers.push(await run(ours.afterEdit[0], ours.root, ours.env));
  for (const tool of tools) {
    rmSync(join(tool.root, tool.folder), { recursive: true, force: true });
    tool.cold.push(await run(tool.index, tool.root, tool.env));
    tool.disk = megabytesIn(join(tool.root, tool.folder));
  }
  sameTrees.push(await indexWorktree(ours.env, 0));
  if (isTypeScript) otherTrees.push(await indexWorktree(ours.env, 20));
});
const middle = (samples, key) => median(samples.map((sample) => sample[key]));
const cold = (key) => tools.map((tool) => middle(tool.cold, key));
printTable({
  'cold index, s': cold('seconds'),
  'cold index, processor s': cold('cpu'),
  'first answer, to their index, s': cold('seconds').with(0, middle(firstAnswers, 'seconds')),
  'first answer, processor s': cold('cpu').with(0, middle(firstAnswers, 'cpu')),
  'peak memory, MB': cold('peak'),
  'on disk, MB': tools.map(({ disk }) => disk),
});
for (const [name, samples] of Object.entries({ 'the same files': sameTrees, '20 files edited': otherTrees })) {
  if (samples.length === 0) continue;
  const share = (key) =>
    `${round(middle(samples, key))} s, ${round(middle(samples, key) / cold(key)[0])} of a cold index`;
  console.log(`a second worktree with ${name}: ${share('seconds')}; processor time ${share('cpu')}`);
}
if (values['cold-only'] || !isTypeScript) process.exit();

await repeat(runs * 2 + 1, async () => {
  for (const { edit, afterEdit, root, env, edited } of tools) {
    edit();
    const steps = await repeat(afterEdit.length, (at) => run(afterEdit[at], root, env));
    edited.push(steps.reduce((sum, { seconds }) => sum + seconds, 0));
  }
});

printTable({ 'edit, then answer, s': tools.map(({ edited }) => median(edited)) });

const { root } = ours;
const unchanged = await repeat(runs * 2 + 1, async () => (await run([...cograph, 'blast', file], root, QUIET)).seconds);
console.log(`blast of ${file} from the CLI, nothing changed: ${round(median(unchanged))} s`);
const server = await startBlastServer(root);
const sources = git(root, 'ls-files', '*.ts', '*.tsx').trim().split('\n');
const sample = (offset) =>
  repeat(300, (at) => server.ask(sources[(offset + Math.floor((at * sources.length) / 300)) % sources.length]));
await sample(1);
const warm = await sample(0);
console.log(
  `warm analyze_impact on 300 files: median ${round(median(warm))} ms, 95th percentile ${round(quantile(warm, 0.95))} ms`,
);
const edit = bodyEditor(join(root, file));
const afterEdit = await repeat(21, () => {
  edit();
  return server.ask(`${file}#${symbol}`);
});
console.log(
  `edit, then answer, in the server: median ${round(median(afterEdit))} ms, 95th percentile ${round(quantile(afterEdit, 0.95))} ms`,
);
await server.close();
