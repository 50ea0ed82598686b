import { cpSync, existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const PATIENTLY = { timeout: 30_000, interval: 10 };
const SOURCE = {
  'src/a.ts': 'export const a = () => 1;',
  'src/b.ts': "import { a } from './a';\nexport const b = () => a();",
};

/** Opens a watched project, and leaves the watcher time to take over from scanning. */
async function watched(root: string) {
  const reports = [];
  const project = await openAt(root, { watch: true, onProgress: (progress) => reports.push(progress) });
  await project.graph();
  await delay(300);
  return { project, reports };
}

async function freshGraph(root: string) {
  const copy = makeFolder();
  cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith('.cograph') });
  const project = await openProject({ root: copy });
  return project.graph().finally(() => project.close());
}

test('a query sent straight after a write sees it', async () => {
  const root = makeRepo(SOURCE);
  const { project } = await watched(root);
  for (let round = 0; round < 40; round++) {
    writeFiles(root, { 'src/c.ts': `import './${'ab'[round % 2]}';` });
    const { imports } = await project.graph();
    expect(imports.filter(({ from }) => from === 'src/c.ts').map(({ to }) => to)).toEqual([
      `src/${'ab'[round % 2]}.ts`,
    ]);
  }
});

test('an edit reaches the index with no query, in a new folder too', async () => {
  const root = makeRepo(SOURCE);
  const { project, reports } = await watched(root);
  for (const path of ['src/a.ts', 'new/deep/c.ts', 'new/deep/c.ts']) {
    const before = reports.length;
    writeFiles(root, { [path]: `export const edit${before} = 1;` });
    await expect.poll(() => reports.length, PATIENTLY).toBeGreaterThan(before);
    expect((await project.index()).changed).toBe(0);
    await delay(200);
  }
});

test('two quick checkouts leave the graph of the last', async () => {
  const root = makeRepo(SOURCE);
  git(root, 'checkout', '-qb', 'other');
  writeFiles(root, { src: null, 'lib/x.ts': "import './y';", 'lib/y.ts': '' });
  commitAll(root);
  const { project } = await watched(root);
  for (const branches of [
    ['main', 'other'],
    ['other', 'main'],
    ['other', 'main', 'other'],
  ]) {
    for (const branch of branches) git(root, 'checkout', '-q', branch);
    expect(await project.graph()).toEqual(await freshGraph(root));
    await delay(150);
  }
});

test.skipIf(process.platform === 'win32')('a symlinked file follows its target', async () => {
  const root = makeRepo(SOURCE);
  symlinkSync('b.ts', join(root, 'src/link.ts'));
  const { project } = await watched(root);
  writeFiles(root, { 'src/b.ts': 'export const b = 2;' });
  expect(await project.graph()).toEqual(await freshGraph(root));
});

test('after any series of changes, a watched graph equals a fresh one', async () => {
  const folder = fc.constantFrom('src', 'src/deep', 'lib', 'lib/src');
  const file = fc.tuple(folder, fc.constantFrom('a', 'b', 'c')).map(([where, name]) => `${where}/${name}.ts`);
  const write = (files) => (root: string) => writeFiles(root, files);
  const move =
    ([from, to]) =>
    (root: string) => {
      if (!existsSync(join(root, from)) || existsSync(join(root, to)) || to.startsWith(from)) return;
      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, from), join(root, to));
    };
  const change = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(file, fc.constantFrom('a', 'b', 'c'))
        .map(([path, to]) => write({ [path]: `import './${to}';` })),
    },
    fc.oneof(file, folder).map((path) => write({ [path]: null })),
    fc.oneof(fc.tuple(file, file), fc.tuple(folder, folder)).map(move),
    folder.map((path) => (root: string) => void mkdirSync(join(root, path), { recursive: true })),
    fc.constantFrom('', 'lib/', 'c.ts').map((rule) => write({ '.gitignore': rule })),
    fc.constantFrom([], ['deep/']).map((ignore) => write({ 'cograph.json': JSON.stringify({ ignore }) })),
  );
  const steps = fc.tuple(fc.array(change, { minLength: 1, maxLength: 3 }), fc.constantFrom(0, 0, 120));

  for (const make of [makeRepo, makeFolder]) {
    const root = make({ ...SOURCE, 'keep.ts': '' });
    const { project } = await watched(root);
    for (const [changes, pauseMs] of fc.sample(steps, { seed: seedOf(8), numRuns: 40 })) {
      for (const apply of changes) apply(root);
      expect(await project.graph()).toEqual(await freshGraph(root));
      await delay(pauseMs);
    }
  }
});

test('a call that waits behind an update hears its progress', async () => {
  const project = await openAt(makeFolder({ 'a.ts': 'export const a = 1;' }));
  const phases = [];
  await Promise.all([project.index(), project.blast('a.ts', { onProgress: ({ phase }) => phases.push(phase) })]);
  expect(phases).toContain('parsing');
});
