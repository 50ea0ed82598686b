import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { CONTEXT_SERVER, startCommand } from '#test/mcp.js';
import { compatServer, entity, names } from './servers.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const newPath = () => join(makeFolder(), 'memory.jsonl');

test('200 calls at once all land', async () => {
  const server = await compatServer('official');
  await Promise.all(range(200).map((index) => server.json('create_entities', { entities: [entity(`e${index}`)] })));
  expect(names(await server.json('read_graph'))).toHaveLength(200);
});

test('four processes that start on a new store lose nothing', async () => {
  const path = newPath();
  const servers = await Promise.all(range(4).map(() => compatServer('official', path)));
  await Promise.all(
    servers.map(async (server, writer) => {
      await server.json('create_entities', { entities: [entity('shared')] });
      for (const index of range(100)) {
        await server.json('add_observations', {
          observations: [{ entityName: 'shared', contents: [`${writer}-${index}`] }],
        });
      }
    }),
  );
  expect((await servers[0].json('read_graph')).entities[0].observations).toHaveLength(400);
});

test('SIGKILL in mid-write keeps every acknowledged call, and no half of another', async () => {
  const path = newPath();
  const acknowledged: string[] = [];
  for (const round of range(4)) {
    const server = await compatServer('official', path);
    const writes = range(40).map(async (call) => {
      const batch = range(50).map((index) => entity(`${round}-${call}-${index}`, ['text']));
      await server.json('create_entities', { entities: batch });
      acknowledged.push(...names(batch));
      if (call === 2 + round * 3) process.kill(server.pid, 'SIGKILL');
    });
    await Promise.allSettled(writes);
  }
  const survivor = await compatServer('official', path);
  const stored = names(await survivor.json('read_graph'));
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged.filter((name) => !stored.includes(name))).toEqual([]);
  expect(stored.length % 50).toBe(0);
  expect(names(await survivor.json('search_nodes', { query: 'text' }))).toEqual(stored);
});

// A limit on file size fails a write part of the way through, as a full disk does.
test.skipIf(process.platform === 'win32')('a full disk fails the call and loses nothing', async () => {
  const path = newPath();
  const limited = [
    '-c',
    'trap "" XFSZ; ulimit -f 1000; exec "$@"',
    'sh',
    process.execPath,
    CONTEXT_SERVER,
    '--compat',
    'official',
  ];
  const server = await startCommand('sh', limited, { env: { MEMORY_FILE_PATH: path } });
  const acknowledged: string[] = [];
  const failures: string[] = [];
  for (const index of range(60)) {
    const { isError, text } = await server.call('create_entities', {
      entities: [entity(`e${index}`, [`${index} `.repeat(10_000)])],
    });
    (isError ? failures : acknowledged).push(isError ? text : `e${index}`);
  }
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(failures[0]).toMatch(/could not be written.*free space/);
  expect(names(await server.json('read_graph'))).toEqual(acknowledged);
  await server.close();

  const roomy = await compatServer('official', path);
  await roomy.json('create_entities', { entities: [entity('later')] });
  expect(names(await roomy.json('read_graph'))).toEqual([...acknowledged, 'later']);
});
