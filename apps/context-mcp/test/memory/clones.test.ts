import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cograph } from '#test/cli.js';
import { git, makeFolder, makeRepo } from '#test/folders.js';
import { CONTEXT_SERVER, startServer } from '#test/mcp.js';
import { entity, names } from './servers.js';

function cloneOf(upstream: string) {
  const root = join(makeFolder(), 'app');
  git(upstream, 'clone', '-q', upstream, root);
  return root;
}

const serve = (root: string) => startServer(CONTEXT_SERVER, ['--root', root]);

test('what two killed servers acknowledged outlives their clone, and a new clone says so', async () => {
  const upstream = makeRepo({ 'killed.txt': '' });
  const root = cloneOf(upstream);
  const acknowledged: string[] = [];
  const writers = [3, 11].map(async (killedAt) => {
    const server = await serve(root);
    const writes = Array.from({ length: 40 }, async (_, call) => {
      await server.json('create_entities', { entities: [entity(`${killedAt}-${call}`)] });
      acknowledged.push(`${killedAt}-${call}`);
      if (call === killedAt) process.kill(server.pid, 'SIGKILL');
    });
    await Promise.allSettled(writes);
    await server.close();
  });
  await Promise.all(writers);
  rmSync(root, { recursive: true, maxRetries: 5 });

  const fresh = cloneOf(upstream);
  const server = await serve(fresh);
  const notice = [expect.stringContaining('`cograph memory restore latest`')];
  expect((await server.call('recall', { topic: 'anything' })).notes).toEqual(notice);
  expect((await server.call('read_graph')).structured).toMatchObject({ notes: notice });
  expect(cograph(fresh, ['memory', 'list']).stderr).toContain('is waiting');
  expect(cograph(fresh, ['memory', 'restore', 'latest'])).toMatchObject({ status: 0, stderr: '' });
  const { text, notes } = await server.call('read_graph');
  expect(acknowledged.length).toBeGreaterThanOrEqual(16);
  expect(names(JSON.parse(text))).toEqual(expect.arrayContaining(acknowledged));
  expect(notes).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a server whose project has moved saves nothing, and says why', async () => {
  const root = cloneOf(makeRepo({ 'a.ts': 'export function firstThing() {}' }));
  const server = await serve(root);
  await server.text('save_learning', { content: 'Mind firstThing' });
  renameSync(root, `${root}-moved`);
  const answer = await server.call('save_learning', { content: 'firstThing goes astray' });
  expect(answer).toMatchObject({ isError: true, text: expect.stringContaining('moved or deleted') });
  expect(existsSync(root)).toBe(false);
});
