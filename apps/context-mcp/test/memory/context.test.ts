import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { CONTEXT_SERVER, startServer } from '#test/mcp.js';
import { compatServer, entity, fullServer, names, relation } from './servers.js';

const idIn = (text: string) => /\(id: ([\da-f-]{36})\)/.exec(text)?.[1] ?? '';

test('learnings are saved once, recalled, rewritten and forgotten', async () => {
  const { text, call } = await fullServer();
  const id = idIn(await text('save_learning', { content: 'Deploys need a green smoke run', tags: ['Ops'] }));
  expect(await text('save_learning', { content: ' Deploys need a  green smoke run' })).toBe(
    `Already knew this learning (id: ${id}).`,
  );
  await text('save_learning', { content: 'The cache is flushed at midnight' });
  expect(await text('recall', { topic: 'how do we deploy' })).toMatch(
    /^- \[0\.\d\d\] Deploys need a green smoke run \(.*tags: Ops.*\)$/,
  );
  expect(await text('recall', { topic: 'what is the recipe for pancakes' })).toBe('No memory matches this topic.');
  expect(await text('audit_memories')).toMatch(/^Checked 2 memories.*matches no indexed code/s);

  expect(
    await text('update_learning', { id: id.slice(0, 6), action: 'rewrite', content: 'Deploys need two approvals' }),
  ).toContain(id);
  expect(await text('recall', { topic: 'smoke' })).toContain('No memory');
  expect(idIn(await text('save_learning', { content: 'Deploys need two approvals' }))).toBe(id);
  expect(idIn(await text('save_learning', { content: 'Deploys need a green smoke run' }))).not.toBe(id);
  expect(await text('update_learning', { id, action: 'forget' })).toContain('two approvals');
  expect(await call('update_learning', { id })).toMatchObject({
    isError: true,
    text: expect.stringContaining('No memory has the id'),
  });
  expect(await call('save_learning', { content: ' ' })).toMatchObject({
    isError: true,
    text: 'content: must not be empty.',
  });
});

test('recall finds what any tool wrote', async () => {
  const { text, json } = await fullServer();
  expect(await text('get_checkpoint')).toContain('No checkpoint');
  await text('save_checkpoint', { summary: 'first' });
  await text('save_checkpoint', { summary: 'Halfway through the walrus', open_tasks: ['Feed it'] });
  expect(await text('get_checkpoint')).toMatch(/Halfway through the walrus\nOpen tasks:\n- Feed it$/);
  await json('create_entities', { entities: [entity('Zoo', ['keeps a giraffe'])] });
  await json('add_insights', { observations: [{ entity_name: 'Pond', contents: [{ code: 'feedOtter()' }] }] });
  const session = await text('graph_record_session', {
    topic: 'Badger work',
    decisions: ['Use a heron'],
    bugs: ['The lynx escapes'],
    related_paths: ['a.ts', 'b.ts'],
  });
  expect(session).toMatch(/Anchored to .*a\.ts.*Warning: There is no b\.ts/s);
  const { error_entity } = await json('record_error', {
    feature: 'pen',
    exception_type: 'Error',
    message: 'no zebra',
    traceback: '',
  });
  await json('record_fix', { error_entity, description: 'Add a camel' });
  for (const animal of ['walrus', 'giraffe', 'otter', 'badger', 'heron', 'lynx', 'zebra', 'camel']) {
    expect((await text('recall', { topic: animal })).toLowerCase()).toMatch(new RegExp(`^- .*${animal}.*$`));
  }
});

test('the nine tools take every spelling, and fall back on words and typos', async () => {
  const { json, call } = await fullServer();
  await json('create_entities', {
    entities: [{ name: 'Payment Service', entity_type: 'service', description: 'Takes cards', importance: 1.5 }],
  });
  await json('add_insights', {
    observations: [{ entity_name: 'Payment Service', contents: [{ kind: 'command', code: 'make pay' }] }],
  });
  const dangling = await call('create_relations', {
    relations: [{ from_: 'Payment Service', to: 'Bank', relation_type: 'calls' }],
  });
  expect(dangling.notes).toEqual([expect.stringContaining('"Bank"')]);
  const clash = await call('create_relations', { relations: [{ ...relation('a', 'b'), relation_type: 'other' }] });
  expect(clash).toMatchObject({ isError: true, text: expect.stringContaining('contradict') });
  expect(await json('read_graph')).toMatchObject({
    entities: [
      {
        entityType: 'service',
        description: 'Takes cards',
        observations: ['make pay'],
        insights: [{ kind: 'command' }],
      },
    ],
    relations: [relation('Payment Service', 'Bank', 'calls')],
  });
  expect((await call('search_nodes', { query: 'payment' })).notes).toEqual([]);
  expect((await call('search_nodes', { query: 'card payments' })).notes).toEqual([expect.stringContaining('by words')]);
  expect(names(await json('search_nodes', { query: 'paymnet service' }))).toEqual(['Payment Service']);
  expect(names(await json('search_nodes', { query: 'shipping' }))).toEqual([]);
});

test('bad input names its field, and nothing of the call is kept', async () => {
  const { json, call } = await fullServer();
  const failure = async (more: object) =>
    (await call('create_entities', { entities: [entity('Good'), entity('Bad', [], more)] })).text;
  expect(await failure({ importance: 11 })).toContain('entities[1].importance');
  expect(await failure({ createdAt: '2024-02-30' })).toContain('entities[1].createdAt');
  expect(await failure({ parentId: 7 })).toContain('entities[1].parentId');
  expect(await failure({ observations: ['x'.repeat(1_000_001)] })).toMatch(/entities\[1\].observations\[0\].*limit/);
  expect((await call('recall', { topic: 'x '.repeat(1_000_000) })).text).toMatch(/^topic: .*limit/);
  expect(names(await json('read_graph'))).toEqual([]);
});

test('a graph too large for one reply comes in pages, with every record once', async () => {
  const { call } = await compatServer('official');
  const big = '"\\'.repeat(100_000);
  const all = Array.from({ length: 24 }, (_, index) => `e${index}`);
  for (const name of all) await call('create_entities', { entities: [entity(name, [big])] });
  await call('create_relations', { relations: [...all.map((name) => relation(name, 'e0')), relation('ghost', 'e0')] });
  const pages = [];
  for (let offset = 0; offset !== undefined; ) {
    const { structured, notes } = await call('read_graph', { offset });
    pages.push(structured);
    offset = structured.nextOffset;
    if (offset) expect([structured.total, notes]).toEqual([24, [expect.stringContaining(`offset ${offset}`)]]);
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap(names)).toEqual(all);
  expect(pages.flatMap(({ relations }) => relations)).toHaveLength(25);

  for (const name of all)
    await call('add_observations', { observations: [{ entityName: 'e0', contents: [name + big] }] });
  expect((await call('open_nodes', { names: ['e0'] })).notes).toEqual([expect.stringContaining('cut short')]);
});

test("another server's file is taken in once and never changed", async () => {
  const old = `${JSON.stringify({ type: 'entity', ...entity('Old', ['kept']) })}\n{"type":"ent`;
  const folder = makeFolder({ 'memory.jsonl': old });
  const first = await compatServer('official', join(folder, 'memory.jsonl'));
  expect(await first.json('read_graph')).toEqual({ entities: [entity('Old', ['kept'])], relations: [] });
  await first.call('delete_entities', { entityNames: ['Old'] });
  await first.call('create_entities', { entities: [entity('New')] });
  await first.close();
  expect(first.stderr()).toContain('line 2');

  const second = await startServer(CONTEXT_SERVER, [
    '--memory-file-path',
    join(folder, 'memory.jsonl'),
    '--root',
    makeFolder(),
  ]);
  expect(names(await second.json('read_graph'))).toEqual(['New']);
  expect(readFileSync(join(folder, 'memory.jsonl'), 'utf8')).toBe(old);
  expect(readdirSync(folder)).toContain('memory.cograph.sqlite');
});

test('--compat needs no project, and keeps memory in ~/.mcp', async () => {
  const home = makeFolder();
  const server = await startServer(CONTEXT_SERVER, ['--compat', 'agentmemory'], {
    cwd: home,
    env: { HOME: home, USERPROFILE: home },
  });
  await server.json('upsert_entity', { name: 'A' });
  expect(readdirSync(join(home, '.mcp'))).toContain('cograph-memory.sqlite');
  await expect(startServer(CONTEXT_SERVER, ['--compat', 'other'])).rejects.toThrow('--compat takes official');
});

test('--read-only refuses writes, and reading creates nothing', async () => {
  const root = makeFolder();
  const server = await startServer(CONTEXT_SERVER, ['--root', root, '--read-only']);
  expect((await server.call('save_learning', { content: 'x' })).text).toContain('--read-only');
  expect(await server.json('search_nodes', { query: 'x' })).toEqual({ entities: [], relations: [] });
  expect(readdirSync(root, { recursive: true }).filter((name) => name.includes('memory'))).toEqual([]);
});
