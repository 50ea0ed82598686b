import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, cograph, cographJson } from '#test/cli.js';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { dependentsOf } from '#test/graph.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const BUSY = fileURLToPath(new URL('./busy-process.mjs', import.meta.url));
const HUB = { 'hub.ts': 'export function hub() {}' };
const USER = "import { hub } from './hub'; export const use = () => hub();";
const many = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, at) => file(at)));

test('eight processes query, index and write while files change and some are killed', async () => {
  const root = makeRepo({ ...HUB, 'steady.ts': USER });
  const outputs = [];
  let errors = '';
  const start = (slot) => {
    const child = spawn(process.execPath, [BUSY, root, `p${outputs.length}-${slot % 2}`]);
    const position = outputs.push('') - 1;
    child.stdout.on('data', (chunk) => {
      outputs[position] += chunk;
    });
    child.stderr.on('data', (chunk) => {
      errors += chunk;
    });
    onTestFinished(() => child.kill('SIGKILL'));
    return { child, closed: once(child, 'close') };
  };
  const kill = ({ child, closed }) => child.kill('SIGKILL') && closed;
  const acknowledged = () => outputs.flatMap((output) => output.split('\n').slice(0, -1));
  const running = Array.from({ length: 8 }, (_, slot) => start(slot));
  const users = new Set(['steady.ts']);
  const steps = fc.sample(fc.tuple(fc.nat(7), fc.constantFrom(USER, 'export {};', null)), {
    seed: seedOf(8),
    numRuns: 40,
  });
  for (const [step, [slot, text]] of steps.entries()) {
    const path = `file${slot}.ts`;
    writeFiles(root, { [path]: text });
    if (text === USER) users.add(path);
    else users.delete(path);
    for (const before = acknowledged().length; acknowledged().length === before && !errors; ) await sleep(5);
    if (step % 8 !== 7) continue;
    await kill(running[slot]);
    running[slot] = start(slot);
  }
  await Promise.all(running.map(kill));

  expect(errors).toBe('');
  const project = await openAt(root);
  expect(await dependentsOf(project, 'hub.ts')).toEqual([...users].sort());
  const { memories } = await project.memory.list({ limit: 10_000 });
  expect(memories.map(({ content }) => content)).toEqual(expect.arrayContaining(acknowledged()));
});

// The tree is looked at again because of what an update found, and not because of how long it took.
test.each([
  { files: 3, at: 1 },
  { files: 14, at: 12 },
  { files: 200, at: 50 },
])('a branch switch at file $at of $files gives the answer for the new branch', async ({ files, at: moment }) => {
  const root = makeRepo({ ...HUB, ...many(files, (at) => [`old${at}.ts`, USER]) });
  git(root, 'checkout', '-qb', 'other');
  writeFiles(root, { ...many(files, (at) => [`old${at}.ts`, at % 2 ? null : 'export {};']), 'new.ts': USER });
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  let switched = false;
  const onProgress = ({ done }) => {
    switched ||= done === moment && git(root, 'checkout', '-q', 'other') === '';
  };
  expect(await dependentsOf(await openAt(root), 'hub.ts', { onProgress })).toEqual(['new.ts']);
  expect(switched).toBe(true);
});

// A limit on file size fails a write part of the way through, as a full disk does.
test.skipIf(process.platform === 'win32')('a full disk is an error, and the next run is whole', () => {
  const root = makeFolder({
    ...HUB,
    ...many(140, (at) => [`user${at}.ts`, `${USER}\n${`export const a${at} = () => hub();\n`.repeat(200)}`]),
  });
  const full = spawnSync(
    'sh',
    ['-c', 'trap "" XFSZ; ulimit -f 700; exec "$@"', 'sh', process.execPath, CLI, 'blast', 'hub.ts'],
    { cwd: root, encoding: 'utf8' },
  );
  expect(full).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Check that the disk has room'),
  });
  expect(cographJson(root, 'blast', 'hub.ts').dependents).toHaveLength(140);
});

test('a 50 MB file, 10,000 brackets, 5,000 re-exports and a huge target fit a small heap', () => {
  const root = makeFolder({
    ...many(5000, (at) => [`chain/link${at}.ts`, `export * from './link${at + 1}';`]),
    'chain/link5000.ts': HUB['hub.ts'],
    'user.ts': USER.replace('./hub', './chain/link0'),
    'huge.ts': Buffer.alloc(50 * 2 ** 20, '//\n'),
    'deep.ts': `f${'(\n'.repeat(10_000)}${')\n'.repeat(10_000)}`,
  });
  const env = { NODE_OPTIONS: '--max-old-space-size=300' };
  const { dependents, unknowns } = JSON.parse(cograph(root, ['blast', 'hub', '--json'], { env }).stdout);
  expect(dependents.map(({ path }) => path)).toEqual(['user.ts']);
  expect(unknowns.map(({ path }) => path)).toEqual(['huge.ts']);
  expect(cograph(root, ['blast', 'x'.repeat(20_000)], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('at most'),
  });
});
