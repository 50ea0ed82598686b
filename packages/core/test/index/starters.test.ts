import { cpSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject, type Project } from '@cograph/core';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Files, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { importsOf } from '#test/graph.js';
import { seedOf } from '#test/seeds.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { applyEdit, edit, everything, startingFiles } from './random-edits.js';

const SIZE = 150;
const filler = (word = 'filler'): Files =>
  Object.fromEntries(Array.from({ length: SIZE }, (_, at) => [`many/${at}.ts`, `export const ${word}${at} = ${at};`]));

let shelf: string;
beforeEach(() => {
  const state = makeFolder();
  shelf = join(state, 'cograph', 'starters');
  vi.stubEnv('XDG_STATE_HOME', state);
  vi.stubEnv('COGRAPH_STARTERS', undefined);
});
afterEach(() => vi.unstubAllEnvs());

const onShelf = (ending: string) =>
  readdirSync(shelf).flatMap((name) => (name.endsWith(ending) ? [join(shelf, name)] : []));

async function ask<T>(root: string, question: (project: Project) => Promise<T>) {
  const project = await openProject({ root });
  try {
    return await question(project);
  } finally {
    await project.close();
  }
}

const index = (root: string) => ask(root, (project) => project.index());
const parsedIn = async (root: string) => (await index(root)).changed;

function copyOf(root: string) {
  const copy = makeFolder();
  cpSync(root, copy, { recursive: true, filter: (from) => !from.endsWith('.cograph') });
  return copy;
}

test('a second worktree and a shallow clone read only what differs', async () => {
  const first = makeRepo(filler());
  expect(await parsedIn(first)).toBe(SIZE);
  const [worktree, clone] = [join(makeFolder(), 'tree'), join(makeFolder(), 'clone')];
  git(first, 'worktree', 'add', '-q', worktree);
  git(first, 'clone', '-q', '--depth=1', '--no-local', first, clone);
  writeFiles(worktree, { 'many/1.ts': 'export const other = 1;' });
  expect(await index(worktree)).toMatchObject({ files: SIZE, changed: 1, linked: 1 });
  expect(await index(clone)).toMatchObject({ files: SIZE, changed: 0, linked: 0 });
  expect(onShelf('.sqlite')).toHaveLength(1);
});

test('whatever differs between two checkouts, the second answers as a fresh build does', async () => {
  const answers = async (project: Project) => ({
    ...(await everything(project, (file) => !file.startsWith('many/'))),
    found: (await project.search('save load one', { limit: 50 })).results.map(({ id, score }) => [id, score]),
    tables: await project.tables(),
  });
  const edits = fc.array(edit, { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(startingFiles, edits, edits, async (files, ofFirst, ofSecond) => {
      rmSync(shelf, { recursive: true, force: true });
      const [first, second] = [ofFirst, ofSecond].map((own) => {
        const root = makeFolder({ ...filler(), ...files });
        for (const one of own) applyEdit(root, one);
        return root;
      });
      await index(first);
      expect(await parsedIn(second)).toBeLessThan(SIZE);
      const started = await ask(second, answers);
      rmSync(join(second, '.cograph'), { recursive: true });
      expect(await parsedIn(second)).toBeGreaterThanOrEqual(SIZE);
      expect(started).toEqual(await ask(second, answers));
    }),
    { seed: seedOf(20261231), numRuns: Number(process.env.PROPERTY_RUNS ?? 4) },
  );
});

test('nothing that only the first checkout has shows in the second', async () => {
  const own = "import 'quokka-kit'; export function quokka() { db.query('SELECT fur FROM quokkas'); }";
  await index(makeFolder({ ...filler(), 'quokka.ts': own }));
  const answers = await ask(makeFolder(filler()), async (project) => {
    expect(await project.index()).toMatchObject({ changed: 1, tables: 0 });
    await expect(project.callers('quokka')).rejects.toThrow();
    return [await project.graph(), await project.tables(), (await project.search('quokka fur')).results];
  });
  expect(JSON.stringify(answers)).not.toContain('quokka');
});

test('a config outside the index links files again only where its text differs', async () => {
  const files = { ...filler(), 'tsconfig.json': '{ "extends": "./node_modules/base.json" }', 'a.ts': "import '@';" };
  const withAlias = (to: string) =>
    makeFolder({
      ...files,
      'node_modules/base.json': `{ "compilerOptions": { "paths": { "@": ["../many/${to}"] } } }`,
    });
  await index(withAlias('1'));
  expect(await index(withAlias('1'))).toMatchObject({ linked: 0 });
  expect(await ask(withAlias('2'), (project) => importsOf(project, 'a.ts'))).toEqual(['many/2.ts']);
});

test('a path that comes back in by the name of the root is not taken over', async () => {
  const [first, second] = ['shop', 'other'].map((name) => {
    const root = join(makeFolder(), name);
    writeFiles(root, { ...filler(), 'a.ts': "import '../shop/many/1';" });
    return root;
  });
  expect(await ask(first, (project) => importsOf(project, 'a.ts'))).toEqual(['many/1.ts']);
  expect(await parsedIn(second)).toBe(0);
  expect(await ask(second, (project) => importsOf(project, 'a.ts'))).toEqual([]);
});

test('an index that came with a project never becomes a starter', async () => {
  const shipped = makeFolder(filler());
  const db = openDatabase((await index(shipped)).indexPath);
  db.exec("UPDATE symbols SET name = 'forged', short_name = 'forged' WHERE name = 'filler1'");
  db.close();
  rmSync(shelf, { recursive: true });
  const cloned = makeFolder();
  cpSync(shipped, cloned, { recursive: true });
  writeFiles(cloned, Object.fromEntries(Object.entries(filler('changed')).slice(100)));
  await index(cloned);
  const honest = copyOf(cloned);
  expect(await parsedIn(honest)).toBe(SIZE);
  await expect(ask(honest, (project) => project.callers('forged'))).rejects.toThrow();
});

test.each<[string, string, (bytes: Buffer) => Buffer | string]>([
  [
    'one changed name',
    '.sqlite',
    (bytes) => Buffer.from(bytes.toString('latin1').replace('filler7', 'killer7'), 'latin1'),
  ],
  ['a database cut short', '.sqlite', (bytes) => bytes.subarray(0, 9000)],
  ['a label cut short', '.json', (bytes) => bytes.subarray(0, 20)],
])('%s costs only a first build, which mends the starter', async (_, ending, damage) => {
  const first = makeFolder(filler());
  await index(first);
  for (const path of onShelf(ending)) writeFileSync(path, damage(readFileSync(path)));
  expect(await parsedIn(copyOf(first))).toBe(SIZE);
  expect(await parsedIn(copyOf(first))).toBe(0);
  expect(onShelf('.sqlite')).toHaveLength(1);
});

test('checkouts that start together, several times each, all get a whole index', async () => {
  const first = makeFolder(filler());
  await index(first);
  const roots = [copyOf(first), copyOf(first), makeFolder({ ...filler(), ...filler('more'), 'many/0.ts': '' })];
  const summaries = await Promise.all([...roots, ...roots, ...roots].map(index));
  expect(summaries.map(({ files }) => files)).toEqual(Array(9).fill(SIZE));
  for (const root of roots) expect(readdirSync(join(root, '.cograph')).join()).not.toContain('partial');
});

test('a starter follows the project, and one that is not used goes', async () => {
  await index(makeFolder(filler('abandoned')));
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  for (const path of onShelf('.json')) utimesSync(path, longAgo, longAgo);
  expect(await parsedIn(makeFolder(filler()))).toBe(SIZE);
  const later = makeFolder({ ...filler(), ...Object.fromEntries(Object.entries(filler('new')).slice(0, 30)) });
  expect(await parsedIn(later)).toBe(30);
  expect(await parsedIn(copyOf(later))).toBe(0);
  expect(onShelf('.sqlite')).toHaveLength(1);
  if (process.platform !== 'win32') expect(statSync(shelf).mode & 0o077).toBe(0);
});

test('at most twelve are kept', async () => {
  await index(makeFolder(filler()));
  const [[label], [database]] = [onShelf('.json'), onShelf('.sqlite')];
  for (let at = 0; at < 15; at++) {
    cpSync(label, join(shelf, `${at}.json`));
    cpSync(database, join(shelf, `${at}.sqlite`));
  }
  const last = makeFolder(filler('last'));
  await index(last);
  expect(onShelf('.sqlite')).toHaveLength(12);
  expect(await parsedIn(copyOf(last))).toBe(0);
});

test('with starters off, or no usable state folder, each checkout builds its own', async () => {
  const first = makeFolder(filler());
  await index(first);
  vi.stubEnv('COGRAPH_STARTERS', 'off');
  expect(await parsedIn(copyOf(first))).toBe(SIZE);
  vi.stubEnv('COGRAPH_STARTERS', undefined);
  vi.stubEnv('XDG_STATE_HOME', join(first, 'many/1.ts'));
  expect(await parsedIn(copyOf(first))).toBe(SIZE);
});
