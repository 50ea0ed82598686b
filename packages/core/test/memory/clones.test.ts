import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolder } from '@cograph/core/internal';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { git, makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { contents, newMemory } from './stores.js';

beforeEach(() => void vi.stubEnv('XDG_STATE_HOME', makeFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const remove = (folder: string) => rmSync(folder, { recursive: true });
const mirrors = () => join(stateFolder(), 'backups', 'mirrors');

function cloneOf(upstream: string, root = join(makeFolder(), 'app')) {
  git(upstream, 'clone', '-q', upstream, root);
  return root;
}

async function memoryWith(root: string, ...notes: string[]) {
  const warnings: string[] = [];
  const { memory } = await openAt(root, { onWarning: (warning: string) => warnings.push(warning) });
  for (const content of notes) await memory.add({ content });
  return { ...memory, warnings };
}

/** Saves the notes, and then deletes the clone. */
async function lose(root: string, ...notes: string[]) {
  (await memoryWith(root, ...notes)).close();
  remove(root);
}

describe.skipIf(process.platform === 'win32')('under a running process', () => {
  const refusal = { code: 'INVALID_ROOT' };

  test.each([
    ['in git', () => cloneOf(makeRepo())],
    ['outside git', () => join(makeFolder({ 'app/a.txt': '' }), 'app')],
  ])('a project %s that is moved is refused, not made again, and works once it is back', async (_where, make) => {
    const root = make();
    const memory = await memoryWith(root, 'before');
    renameSync(root, `${root}-moved`);
    await expect(memory.add({ content: 'astray' })).rejects.toMatchObject(refusal);
    await expect(memory.recall('before')).rejects.toMatchObject(refusal);
    expect(existsSync(root)).toBe(false);

    mkdirSync(root);
    await expect(memory.checkpoints.save('astray')).rejects.toMatchObject(refusal);
    expect(readdirSync(root)).toEqual([]);

    remove(root);
    renameSync(`${root}-moved`, root);
    await memory.add({ content: 'after' });
    expect(await contents(memory)).toEqual(['after', 'before']);
  });

  test("a deleted project is not made again for the first write, or for another server's file in it", async () => {
    const root = cloneOf(makeRepo());
    const projects = [await openAt(root), await openAt(root, { memoryFilePath: join(root, 'notes', 'memory.jsonl') })];
    remove(root);
    for (const { memory } of projects) await expect(memory.add({ content: 'astray' })).rejects.toMatchObject(refusal);
    expect(existsSync(root)).toBe(false);
  });

  test('another project in its place is refused, and a new clone of the same one is used', async () => {
    const upstream = makeRepo();
    const root = cloneOf(upstream);
    const memory = await memoryWith(root, 'before');
    renameSync(root, `${root}-old`);
    cloneOf(makeRepo({ other: '' }), root);
    await expect(memory.add({ content: 'astray' })).rejects.toMatchObject(refusal);
    remove(root);
    cloneOf(upstream, root);
    await memory.add({ content: 'after' });
    expect(memory.warnings).toEqual([expect.stringContaining('memory restore latest')]);
    expect(await contents(await memoryWith(root))).toEqual(['after']);
  });
});

describe('a clone that is deleted', () => {
  test.each(['the same path', 'another path', 'another path, from another remote'])(
    'comes back whole at %s',
    async (where) => {
      const upstream = makeRepo({ 'a.ts': 'export function firstThing() { return 1; }' });
      const root = cloneOf(upstream);
      const [one, other] = [await memoryWith(root, 'one'), await memoryWith(root, 'Mind firstThing')];
      await one.add({ content: 'mine', personal: true });
      await other.forget((await one.add({ content: 'forgotten' })).id);
      await other.checkpoints.save('half way', ['the rest']);
      const before = await one.export('json');
      for (const memory of [one, other]) memory.close();
      remove(root);

      const source = where.endsWith('remote') ? cloneOf(upstream) : upstream;
      const fresh = await memoryWith(cloneOf(source, where === 'the same path' ? root : undefined));
      expect(await contents(fresh)).toEqual([]);
      expect(fresh.warnings).toEqual([expect.stringContaining('is waiting')]);
      expect((await fresh.health()).waiting).toBe(fresh.warnings[0]);
      await fresh.restore('latest');
      expect(await fresh.export('json')).toBe(before);
      expect(await fresh.waitingBackup()).toBeUndefined();
    },
  );

  test('is added to what the new clone has saved, and that survives in its turn', async () => {
    const upstream = makeRepo();
    const root = cloneOf(upstream);
    await lose(root, 'one', 'two');
    const second = await memoryWith(cloneOf(upstream, root), 'three');
    expect(await second.restore('latest')).toMatchObject({ merged: true });
    second.close();
    remove(root);
    const third = await memoryWith(cloneOf(upstream, root));
    expect((await third.restore('latest')).waiting).toBeUndefined();
    const { memories } = await third.list();
    expect(memories).toMatchObject(['three', 'two', 'one'].map((content) => ({ content, origin: null })));
  });

  test('is not offered to another project or while it exists, and stops being mentioned after a week', async () => {
    const upstream = makeRepo({ a: '' });
    const root = cloneOf(upstream);
    (await memoryWith(root, 'one')).close();
    const sibling = await memoryWith(cloneOf(upstream), 'two');
    expect(await sibling.waitingBackup()).toBeUndefined();
    remove(root);
    expect(await (await memoryWith(cloneOf(makeRepo({ b: '' })))).backups()).toEqual([]);
    expect(await sibling.waitingBackup()).toContain(root);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * 86_400_000 });
    expect(await sibling.waitingBackup()).toBeUndefined();
    await sibling.restore((await sibling.backups()).find(({ reason }) => reason === 'mirror').id);
    expect(await contents(sibling)).toEqual(['two', 'one']);
  });

  test('keeps its writes apart from those of a copy, and takes them along when it was moved', async () => {
    const upstream = makeRepo();
    const root = cloneOf(upstream);
    (await memoryWith(root, 'one')).close();
    cpSync(root, `${root}-copy`, { recursive: true });
    await memoryWith(`${root}-copy`, 'only in the copy');
    renameSync(root, `${root}-moved`);
    await lose(`${root}-moved`, 'two');
    const fresh = await memoryWith(cloneOf(upstream));
    expect((await fresh.restore('latest')).waiting).toBeUndefined();
    expect(await contents(fresh)).toEqual(['two', 'one']);
  });

  test.each([
    ['deleted', () => remove(mirrors())],
    ['damaged', () => readdirSync(mirrors()).map((name) => writeFileSync(join(mirrors(), name), 'junk'.repeat(999)))],
  ])('comes back whole though its mirror was once %s', async (_how, harm) => {
    const upstream = makeRepo();
    const root = cloneOf(upstream);
    (await memoryWith(root, 'one', 'two')).close();
    harm();
    await lose(root, 'three');
    const fresh = await memoryWith(cloneOf(upstream, root));
    await fresh.restore('latest');
    expect(await contents(fresh)).toEqual(['three', 'two', 'one']);
  });
});

test('a write that cannot be mirrored succeeds with a warning, and the mirror catches up', async () => {
  const root = makeRepo();
  const state = process.env.XDG_STATE_HOME;
  (await memoryWith(root, 'one')).close();
  vi.stubEnv('XDG_STATE_HOME', join(makeFolder({ file: '' }), 'file'));
  const unmirrored = await memoryWith(root, 'two');
  expect(unmirrored.warnings[0]).toContain('could not be backed up');
  unmirrored.close();
  vi.stubEnv('XDG_STATE_HOME', state);
  const memory = await memoryWith(root, 'three');
  memory.close();
  writeFileSync((await memory.health()).path, 'junk'.repeat(999));
  await memory.restore('latest');
  expect(await contents(memory)).toEqual(['three', 'two', 'one']);
});

test('an older copy of the database does not overwrite the mirror of the newer one', async () => {
  const root = makeRepo();
  const [folder, copy] = [join(root, '.git', 'cograph'), makeFolder()];
  (await memoryWith(root, 'one')).close();
  cpSync(folder, copy, { recursive: true });
  (await memoryWith(root, 'two')).close();
  cpSync(copy, folder, { recursive: true });
  const memory = await memoryWith(root, 'three');
  await memory.restore('latest');
  expect(await contents(memory)).toEqual(['three', 'two', 'one']);
});

test('a store that is reached by two paths has one mirror', async () => {
  const [folder, link] = [makeFolder(), join(makeFolder(), 'link')];
  symlinkSync(folder, link, 'junction');
  for (const [index, path] of [folder, link, folder].entries()) await newMemory(path).add({ content: `note ${index}` });
  expect(readdirSync(mirrors()).filter((name) => name.endsWith('.json'))).toHaveLength(1);
});
