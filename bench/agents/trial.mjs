// Lets a model find the files of a real commit, through the lean tools or by grep, and counts what it reads.
//   prepare <trial> <checkouts>     a clone for each task in the folder <trial>, at the commit's parent
//   tools <trial> <task>            the lean instructions and listing, as an editor would give them
//   lean|grep <trial> <task> …      one call, which is logged: see ARMS
//   score <trial>
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { appPath } from '../support/timing.mjs';

const TASKS = JSON.parse(readFileSync(new URL('./tasks.json', import.meta.url), 'utf8'));
const BLAST_TOOLS = ['impact', 'diff', 'callers', 'routes', 'tables', 'unused'];
/** Editors cut a tool's output at about this length. */
const MAX_OUTPUT = 30_000;
const NOT_SCORED = /\.md$|\/docs\/|(?:^|\/)proto\/gen\/|\/types\/proto\//;

const [command, trial, name, ...call] = process.argv.slice(2);
const logOf = (task, arm) => join(trial, `${task}.${arm}.jsonl`);

function git(root, ...args) {
  const { stdout, stderr } = spawnSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return stdout + stderr;
}

async function withServer(app, root, use) {
  const client = new Client({ name: 'trial', version: '0' });
  const args = [appPath(app), '--root', root, '--toolsets', 'lean'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  try {
    return await use(client);
  } finally {
    await client.close();
  }
}

const callTool = (root, tool, json = '{}') =>
  withServer(BLAST_TOOLS.includes(tool) ? 'blast-mcp' : 'context-mcp', root, async (client) => {
    const { content } = await client.callTool({ name: tool, arguments: JSON.parse(json) }, undefined, { timeout: 6e5 });
    return content.map(({ text }) => text).join('\n');
  });

const BOTH = {
  open(root, path, from = 1, to = Number.POSITIVE_INFINITY) {
    if (!existsSync(join(root, path))) return 'No such file.';
    const lines = readFileSync(join(root, path), 'utf8').split('\n');
    return lines.flatMap((line, at) => (at + 1 >= from && at < to ? `${at + 1}\t${line}` : [])).join('\n');
  },
  patch: (root) => git(root, 'diff', 'HEAD'),
  answer: () => '',
};
const ARMS = {
  grep: {
    ...BOTH,
    grep: (root, ...args) => git(root, 'grep', '-I', ...args),
    files: (root, ...globs) => git(root, 'ls-files', '--', ...globs),
  },
  lean: { ...BOTH, tool: callTool },
};

function prepare(checkouts) {
  mkdirSync(trial, { recursive: true });
  for (const { name: task, repository, commit, applied = [] } of TASKS) {
    const [source, root] = [join(checkouts, repository), join(trial, task)];
    git(trial, 'clone', '-q', '--shared', '--no-checkout', source, root);
    git(root, 'checkout', '-q', '--detach', `${commit}^`);
    if (applied.length > 0) git(root, 'restore', '--source', commit, '--', ...applied);
    const changed = git(source, 'diff', '--name-only', '--no-renames', '--diff-filter=MD', `${commit}^`, commit);
    const truth = changed.split('\n').filter((path) => path && !NOT_SCORED.test(path) && !applied.includes(path));
    writeFileSync(join(trial, `${task}.truth.json`), JSON.stringify(truth));
  }
}

function score() {
  for (const { name: task, kind } of TASKS) {
    const truth = JSON.parse(readFileSync(join(trial, `${task}.truth.json`), 'utf8'));
    const cells = Object.keys(ARMS).map((arm) => {
      const log = readFileSync(logOf(task, arm), 'utf8').trim().split('\n').map(JSON.parse);
      const calls = log.filter(({ verb }) => verb !== 'answer');
      const answer = log.findLast(({ verb }) => verb === 'answer').args;
      const missed = truth.filter((path) => !answer.includes(path));
      const extra = answer.filter((path) => !truth.includes(path) && !NOT_SCORED.test(path));
      const characters = calls.reduce((sum, { length }) => sum + length, 0);
      return { arm, calls: calls.length, characters, missed, extra: extra.length };
    });
    console.log(JSON.stringify({ task, kind, files: truth.length, cells }));
  }
}

if (command === 'prepare') prepare(name);
else if (command === 'score') score();
else if (command === 'tools') {
  for (const app of ['context-mcp', 'blast-mcp'])
    await withServer(app, join(trial, name), async (client) => {
      console.log(client.getInstructions(), JSON.stringify((await client.listTools()).tools));
    });
} else {
  const [verb, ...args] = call;
  const run = ARMS[command]?.[verb];
  if (!run) throw new Error(`Give one of: ${Object.keys(ARMS[command] ?? ARMS).join(', ')}.`);
  const output = (await run(join(trial, name), ...args)).slice(0, MAX_OUTPUT);
  appendFileSync(logOf(name, command), `${JSON.stringify({ verb, args, length: output.length, output })}\n`);
  console.log(output);
}
