// What needs no server. The rest is in `postgres-test`.
import { expect, test } from 'vitest';
import { makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';

test.each([
  ['mysql://ann:walrus@127.0.0.1/db', 'must look like'],
  ['host=127.0.0.1 password=walrus', 'must look like'],
  ['postgres://ann:12/walrus@127.0.0.1/db', 'must look like'],
  ['postgres://ann:12?walrus@127.0.0.1/db', 'has a parameter'],
  ['postgres://ann:walrus%zz@127.0.0.1/db', 'stands for no character'],
  ['postgres://127.0.0.1/db?password=a&walrus', 'has a parameter'],
  ['postgres://ann:walrus@127.0.0.1/db?sslmode=walrus', 'sslmode must be one of'],
  ['postgres://ann:walrus@127.0.0.1/db?sslmode=require&sslrootcert=system', 'needs sslmode=verify-full'],
  ['postgres://ann:walrus@127.0.0.1:99999/db', 'port must be a number'],
  ['postgres://ann:walrus@/db', 'must name one host'],
  ['${env:COGRAPH_MEMORY_URL}', 'unexpanded'],
])('%s is refused without being quoted, and memory goes on', async (url, problem) => {
  const { memory } = await openAt(makeFolder(), { teamStore: { url } });
  await memory.add({ content: 'Prices are in cents' });
  const error = await memory.sync().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'INVALID_CONFIG', message: expect.stringContaining(problem) });
  expect(error.stack).not.toContain('walrus');
  expect(await memory.teamStore()).toMatchObject({ state: 'unusable', problem: error.message });
});

test('a background sync says once that its URL is bad', async () => {
  const warnings: string[] = [];
  const onWarning = (warning: string) => warnings.push(warning);
  const project = await openAt(makeFolder(), { teamStore: { url: 'walrus', background: true }, onWarning });
  await expect.poll(() => warnings, { timeout: 60_000 }).toEqual([expect.stringContaining('must look like')]);
  await project.close();
});

test('without a URL there is no team store, and change files are written', async () => {
  const { memory } = await openAt(makeRepo(), { teamStore: { url: '', background: true } });
  await memory.add({ content: 'Prices are in cents' });
  expect(await memory.teamStore()).toBeUndefined();
  expect((await memory.sync()).files).toHaveLength(1);
});
