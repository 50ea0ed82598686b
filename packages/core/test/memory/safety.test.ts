import { closeSync, existsSync, openSync, readFileSync, rmSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { commitAll, git, makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { listBackups } from '../../src/memory/records/backups.js';
import { connect } from '../../src/memory/records/connection.js';
import { MIGRATIONS } from '../../src/memory/records/schema.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { contents, newMemory } from './stores.js';

const CODE = { 'app/a.ts': 'export function firstThing() { return 1; }' };

afterEach(() => vi.useRealTimers());

async function closedStore() {
  const memory = newMemory();
  await memory.add({ content: 'precious' });
  const { path } = await memory.health();
  memory.close();
  return { memory, path };
}

function runSql(path: string, sql: string) {
  const db = openDatabase(path);
  db.exec(sql);
  db.close();
}

test('subfolders and worktrees share one memory, which outlives the index and git clean', async () => {
  const root = makeRepo(CODE);
  const { memory } = await openAt(join(root, 'app'));
  expect((await memory.add({ content: 'Mind firstThing' })).anchors).toMatchObject([{ path: 'a.ts' }]);
  const worktree = join(makeFolder(), 'other');
  git(root, 'worktree', 'add', '-q', worktree);
  if (process.platform !== 'win32') git(root, 'clean', '-xdfq');
  for (const folder of [root, worktree]) {
    const { memories } = await (await openAt(folder)).memory.list();
    expect(memories).toMatchObject([
      { status: 'current', origin: null, anchors: [{ path: 'app/a.ts', symbol: 'firstThing' }] },
    ]);
  }
  expect((await memory.health()).path).toBe(join(root, '.git', 'cograph', 'memory.sqlite'));
});

test('memory from before git is merged in once, also in a running process', async () => {
  const top = makeFolder(CODE);
  const { memory } = await openAt(join(top, 'app'));
  const { id } = await memory.add({ content: 'short-lived' });
  await memory.add({ content: 'Mind firstThing' });
  git(top, 'init', '-q');
  commitAll(top);
  expect(git(top, 'ls-files')).toBe('app/a.ts\n');
  await memory.forget(id);
  memory.close();
  expect((await memory.list()).memories).toHaveLength(1);
  expect((await (await openAt(top)).memory.list()).memories).toMatchObject([
    { status: 'current', origin: null, anchors: [{ path: 'app/a.ts' }] },
  ]);
});

test('reading creates no database and no index', async () => {
  const root = makeRepo(CODE);
  const { memory } = await openAt(root);
  expect(await memory.anchoredAt([{ path: 'app/a.ts' }])).toEqual([]);
  expect(await memory.recall('thing')).toEqual({ memories: [], notices: [] });
  expect(await memory.importText('{"entities":[{"name":"a"}]}', { dryRun: true })).toMatchObject({ entitiesAdded: 1 });
  expect([(await memory.counts()).entities, (await memory.health()).state]).toEqual([0, 'absent']);
  expect([memory.exists(), existsSync(join(root, '.cograph'))]).toEqual([false, false]);
});

test.each([
  ['overwritten', (path: string) => writeFileSync(path, 'not a database, and long enough to be read as one'.repeat(9))],
  ['cut off', (path: string) => truncateSync(path, 20_000)],
  [
    'damaged within',
    (path: string) => {
      const file = openSync(path, 'r+');
      writeSync(file, Buffer.alloc(4096, 7), 0, 4096, 4096 * 2);
      closeSync(file);
    },
  ],
])('a database that is %s is reported, left alone and can be restored', async (_how, damage) => {
  const { memory, path } = await closedStore();
  damage(path);
  const bytes = readFileSync(path);
  await expect(memory.add({ content: 'more' })).rejects.toMatchObject({ code: 'MEMORY_DAMAGED' });
  expect((await memory.health()).state).toBe('damaged');
  expect(readFileSync(path).equals(bytes)).toBe(true);
  const { setAside } = await memory.restore('latest');
  expect(readFileSync(setAside as string).equals(bytes)).toBe(true);
  expect((await memory.list()).memories).toMatchObject([{ content: 'precious', origin: null }]);
});

test('a newer format is reported and left alone', async () => {
  const { memory, path } = await closedStore();
  runSql(path, 'PRAGMA user_version = 99');
  const bytes = readFileSync(path);
  for (const call of [() => memory.list(), () => memory.add({ content: 'x' }), () => memory.restore('latest')]) {
    await expect(call()).rejects.toMatchObject({ code: 'MEMORY_TOO_NEW' });
  }
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('a database that has gone is reported, and its backup brings it back', async () => {
  const root = makeRepo();
  const onWarning = vi.fn();
  const { memory } = await openAt(root, { onWarning });
  await memory.add({ content: 'precious' });
  memory.close();
  rmSync(join(root, '.git', 'cograph'), { recursive: true });
  expect(await contents(memory)).toEqual([]);
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('memory restore'));
  await memory.restore('latest');
  expect(await contents(memory)).toEqual(['precious']);
});

test('a migration is backed up first, and one that fails changes nothing', async () => {
  const { memory, path } = await closedStore();
  expect(() => connect(path, undefined, [...MIGRATIONS, 'DELETE FROM records; not sql'])).toThrow();
  expect(await contents(memory)).toEqual(['precious']);
  connect(path, undefined, [...MIGRATIONS, 'CREATE TABLE later (x)']).db.close();
  expect(listBackups(path).map(({ reason }) => reason)).toEqual(['migration', 'migration', 'daily']);
  await expect(memory.list()).rejects.toMatchObject({ code: 'MEMORY_TOO_NEW' });
});

test('the text index is rebuilt when it was made with other terms', async () => {
  const { memory, path } = await closedStore();
  runSql(
    path,
    "UPDATE settings SET value = 'old' WHERE name = 'catalog'; INSERT INTO catalog_terms (catalog_terms) VALUES ('delete-all')",
  );
  expect((await memory.recall('precious')).memories).toHaveLength(1);
});

test('backups are daily and before risky calls, a few are kept, and a restore can be undone', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const memory = newMemory();
  const reasons = async () => (await memory.backups()).map(({ reason }) => reason);
  for (let hour = 0; hour < 8 * 24; hour += 6) {
    await memory.add({ content: `hour ${hour}` });
    if (hour === 24) expect(await reasons()).toEqual(['daily', 'daily']);
    vi.advanceTimersByTime(6 * 3_600_000);
  }
  expect(await reasons()).toEqual(Array(5).fill('daily'));
  const before = await memory.graph.read();
  await memory.maintenance.compress();
  const [backup] = await memory.backups();
  await memory.importText('{"entities":[{"name":"imported"}]}');
  await memory.graph.deleteEntities(before.entities.slice(0, 3).map(({ name }) => name));
  expect(await reasons()).toEqual(expect.arrayContaining(['compression', 'import']));

  const after = await contents(memory);
  vi.advanceTimersByTime(1000);
  await memory.restore(backup.id);
  expect(await memory.graph.read()).toEqual(before);
  await memory.restore('latest');
  expect(await contents(memory)).toEqual(after);
});

test.each([
  ['数据库', '连接数据库失败'],
  ['再起動', 'サーバーを再起動する'],
  ['cafe creme', 'Café crème'],
  ['"rate-limit" api/v2 (NEAR', 'The rate limit of api/v2'],
])('recall finds %s', async (topic, content) => {
  const memory = newMemory();
  await memory.add({ content });
  await memory.add({ content: 'something else' });
  expect((await memory.recall(topic)).memories).toMatchObject([{ content }]);
});
