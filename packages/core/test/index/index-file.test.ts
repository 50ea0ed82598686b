import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { makeFolder, writeFiles } from '#test/folders.js';
import { dependentsOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { openDatabase } from '../../src/support/sqlite.js';

const PAIR = { 'a.ts': 'export function a() {}', 'b.ts': "import { a } from './a'; export const b = () => a();" };
const onWindows = process.platform === 'win32';

async function indexedAndClosed(files = PAIR) {
  const root = makeFolder(files);
  const project = await openAt(root);
  const { indexPath } = await project.index();
  await project.close();
  return { root, indexPath };
}

test.each(['malformedInput', 'no such table'])('a target named "%s" does not cost the index', async (target) => {
  const project = await projectOf(PAIR);
  await project.index();
  await expect(project.blast(target)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(fs.readdirSync(join(project.root, '.cograph')).join()).not.toContain('damaged');
});

test('an index that has lost a table is rebuilt', async () => {
  const { root, indexPath } = await indexedAndClosed();
  const db = openDatabase(indexPath);
  db.exec('DROP TABLE links');
  db.close();
  expect(await dependentsOf(await openAt(root), 'a.ts')).toEqual(['b.ts']);
});

test('a damaged index that cannot be renamed gives way to a spare, until it can', async () => {
  const { root, indexPath } = await indexedAndClosed();
  fs.writeFileSync(indexPath, 'not a database'.repeat(999));
  fs.mkdirSync(`${indexPath}.damaged`);
  const project = await openAt(root);
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
  expect((await project.index()).indexPath).toContain('-spare');
  fs.rmdirSync(`${indexPath}.damaged`);
  expect(await (await openAt(root)).index()).toMatchObject({ indexPath, files: 2 });
});

describe('indexes of other builds', () => {
  function age(root, name, days) {
    const time = new Date(Date.now() - days * 86_400_000);
    const folder = join(root, '.cograph');
    for (const file of fs.readdirSync(folder)) if (file.startsWith(name)) fs.utimesSync(join(folder, file), time, time);
  }

  async function othersAfterOpening(root) {
    const own = basename((await (await openAt(root)).index()).indexPath, '.sqlite');
    return fs.readdirSync(join(root, '.cograph')).filter((name) => !name.startsWith(own) && name !== '.gitignore');
  }

  test('go after a week, and nothing else does', async () => {
    const names = ['index-v1.sqlite', 'index-v1.lock', 'index-v1.sqlite.damaged', 'index-notes.txt', 'memory.sqlite'];
    const root = makeFolder({ ...PAIR, ...Object.fromEntries(names.map((name) => [`.cograph/${name}`, 'old'])) });
    age(root, '', 8);
    expect(await othersAfterOpening(root)).toEqual(['index-notes.txt', 'memory.sqlite']);
  });

  test('do not pile up within the week', async () => {
    const root = makeFolder(PAIR);
    for (const days of [1, 2, 3, 4]) {
      writeFiles(root, { [`.cograph/index-${days}.sqlite`]: '' });
      age(root, `index-${days}`, days);
    }
    expect(await othersAfterOpening(root)).toEqual(['index-1.sqlite', 'index-2.sqlite']);
  });

  test('stay for as long as an idle server has them open', async () => {
    const root = makeFolder({ ...PAIR, '.cograph/index-v1.sqlite': '' });
    const db = openDatabase(join(root, '.cograph/index-v1.sqlite'));
    onTestFinished(() => db.close());
    db.exec('PRAGMA journal_mode = WAL; CREATE TABLE files (path)');
    age(root, 'index-v1', 30);
    expect(await othersAfterOpening(root)).toContain('index-v1.sqlite');
  });
});

describe.skipIf(onWindows).each([false, true])('with watch %s, a root', (watch) => {
  test('that was moved is refused and not made again, and serves once it is back', async () => {
    const root = join(makeFolder(), 'project');
    writeFiles(root, PAIR);
    const project = await openAt(root, { watch });
    await project.index();
    fs.renameSync(root, `${root}-moved`);
    const refusal = { code: 'INVALID_ROOT', message: expect.stringContaining('moved or deleted') };
    await expect(project.graph()).rejects.toMatchObject(refusal);
    await expect(project.index()).rejects.toMatchObject(refusal);
    expect(fs.existsSync(root)).toBe(false);
    fs.renameSync(`${root}-moved`, root);
    expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
  });

  test('that is deleted during an update gives no answer', async () => {
    const project = await projectOf(PAIR, { watch });
    const onProgress = () => fs.rmSync(project.root, { recursive: true, force: true });
    await expect(project.index({ onProgress })).rejects.toMatchObject({ code: 'INVALID_ROOT' });
    expect(fs.existsSync(project.root)).toBe(false);
  });
});

test.skipIf(onWindows).each([
  ['.cograph', ''],
  ['.cograph/.gitignore', 'new'],
  ['.cograph/watch', ''],
])('nothing is written through a symlink at %s', async (link, target) => {
  const [root, outside] = [makeFolder(PAIR), makeFolder()];
  if (link !== '.cograph') fs.mkdirSync(join(root, '.cograph'));
  fs.symlinkSync(join(outside, target), join(root, link));
  const warnings = [];
  const project = await openAt(root, { watch: true, onWarning: (message) => warnings.push(message) });
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
  await project.close();
  expect(fs.readdirSync(outside)).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('is a symlink')]);
});

test.each([
  ['a grammar', 'tree-sitter-python', 'a.py', 'def a(): pass', 1],
  ['the compiler', 'typescript.js', 'a.ts', 'export function a() {}', 1],
  ['a grammar, with worker threads at work,', 'tree-sitter-python', 'a.py', 'def a(): pass', 200],
])('%s that does not load is an error, and is not held against the files', async (_, module, name, text, count) => {
  const root = makeFolder(Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}/${name}`, text])));
  const tools = makeFolder({
    'hide.cjs': `const Module = require('node:module');
      const resolve = Module._resolveFilename;
      Module._resolveFilename = (name, ...rest) => resolve(name.includes('${module}') ? 'not-installed' : name, ...rest);`,
  });
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(join(tools, 'hide.cjs'))}` };
  const broken = spawnSync(process.execPath, [CLI, 'blast', `f0/${name}`], { cwd: root, env, encoding: 'utf8' });
  expect(broken).toMatchObject({ status: 1, stderr: expect.stringMatching(/parser did not load.*install it again/) });
  expect(await (await openAt(root)).index()).toMatchObject({ symbols: count, skipped: [] });
});
