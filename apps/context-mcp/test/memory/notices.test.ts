import { expect, test } from 'vitest';
import { makeRepo } from '#test/folders.js';
import { CONTEXT_SERVER, startServer } from '#test/mcp.js';

const start = () => startServer(CONTEXT_SERVER, ['--root', makeRepo({ 'a.ts': 'export {};' }), '--toolsets', 'all']);

test('an answer says what was not saved or not found', async () => {
  const { call, text } = await start();
  const create = (...names: string[]) => call('create_entities', { entities: names.map((name) => ({ name })) });
  expect((await create('A')).notes).toEqual([]);
  expect((await create('A', 'B')).notes).toEqual([expect.stringMatching(/saved for \["A"].*add_observations/)]);
  expect(await text('graph_record_session', { topic: 'Plan', related_paths: ['a.ts', 'new.ts'] })).toContain(
    'Anchored to a.ts. It counts as stale while the project lacks new.ts.',
  );
});

test('any confidence passes, and an empty type filters nothing', async () => {
  const { json } = await start();
  await json('create_entities', { entities: [{ name: 'A' }] });
  const relations = [{ from: 'A', to: 'A', confidence: 80 }];
  expect(await json('create_relations', { relations })).toMatchObject(relations);
  expect((await json('search_by_date_range', { entityType: '' })).entities).toHaveLength(1);
});
