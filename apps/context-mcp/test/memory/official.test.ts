import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ResourceUpdatedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { startServer } from '#test/mcp.js';
import { seedOf } from '#test/seeds.js';
import { compatServer, entity } from './servers.js';

const OFFICIAL = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-memory/dist/index.js');
const RESOURCE = 'memory://knowledge-graph';

const officialServer = () =>
  startServer(OFFICIAL, [], { env: { MEMORY_FILE_PATH: join(makeFolder(), 'memory.jsonl') } });

const NAMES = [
  'Ada',
  'ada',
  'Bob',
  '',
  ' ',
  'Zoë',
  '東京タワー',
  'a"b',
  '50%_x',
  '__proto__',
  'İstanbul',
  'a\0b',
  '😀😀😀',
];
const name = fc.constantFrom(...NAMES);
const text = fc.constantFrom(
  'likes tea',
  'likes tea ',
  'Likes Tea',
  '',
  'two\nlines',
  'ΟΔΟΣ',
  'x*y OR z',
  '\ud83d',
  'a\x1fb',
);
const type = fc.constantFrom('person', 'Place', '');
const query = fc.oneof(
  name,
  text.filter((one) => one.isWellFormed()),
  fc.constantFrom('a', 'AD', 'TEA', 'ea l', 'son', '東京', 'οδος', '%', '"', '\x1f', 'nothing'),
);

// A repeat within one call is where we depart on purpose, so each list is free of them.
const distinct = <T>(item: fc.Arbitrary<T>, selector: (value: T) => string = JSON.stringify) =>
  fc.uniqueArray(item, { maxLength: 4, selector });
const texts = distinct(text);
const relations = distinct(fc.record({ from: name, to: name, relationType: type }));
const call = (tool: string, args: Record<string, fc.Arbitrary<unknown>>, weight = 1) => ({
  arbitrary: fc.tuple(fc.constant(tool), fc.record(args, { noNullPrototype: true })),
  weight,
});

const anyCall = fc.oneof(
  call(
    'create_entities',
    { entities: distinct(fc.record({ name, entityType: type, observations: texts, tags: texts }), (one) => one.name) },
    3,
  ),
  call('create_relations', { relations }, 3),
  call(
    'add_observations',
    { observations: fc.array(fc.record({ entityName: name, contents: texts }), { maxLength: 2 }) },
    2,
  ),
  call('delete_entities', { entityNames: distinct(name) }),
  call('delete_observations', { deletions: distinct(fc.record({ entityName: name, observations: texts })) }),
  call('delete_relations', { relations }),
  call('read_graph', {}),
  call('search_nodes', { query }, 4),
  call('open_nodes', { names: fc.array(name, { maxLength: 4 }) }, 2),
  call('create_entities', {
    entities: fc.constantFrom(undefined, 'Ada', [{ name: 'Ada' }], [{ ...entity('Ada'), observations: [1] }]),
  }),
);

test.each([1, 2])('random calls give what the official server gives (seed %i)', async (seed) => {
  const [theirs, ours] = await Promise.all([officialServer(), compatServer('official')]);
  for (const [tool, args] of fc.sample(anyCall, { seed: seedOf(seed), numRuns: 400 })) {
    const [expected, actual] = await Promise.all([theirs.call(tool, args), ours.call(tool, args)]);
    const step = `${tool} ${JSON.stringify(args)}`;
    expect(actual.isError, step).toBe(expected.isError);
    if (expected.isError) continue;
    if (tool.startsWith('delete')) expect(actual.structured, step).toEqual({ success: true, message: actual.text });
    else expect(actual, step).toEqual(expected);
  }
  expect((await ours.client.readResource({ uri: RESOURCE })).contents).toEqual(
    (await theirs.client.readResource({ uri: RESOURCE })).contents,
  );
});

test('the listing has the official tools, hints and required arguments', async () => {
  const [theirs, ours] = await Promise.all([officialServer(), compatServer('official')]);
  const outline = ({ tools }: typeof ours) =>
    tools.map(({ name, annotations, inputSchema, outputSchema }) => [
      name,
      annotations?.readOnlyHint,
      annotations?.destructiveHint ?? false,
      inputSchema.required ?? [],
      outputSchema?.required,
    ]);
  expect(outline(ours)).toEqual(outline(theirs));
  expect(ours.client.getServerVersion()?.name).toBe('memory-server');
});

test('a repeat within one call is stored once', async () => {
  const server = await compatServer('official');
  expect(await server.json('create_entities', { entities: [entity('A', ['x', 'x']), entity('A', ['y'])] })).toEqual([
    entity('A', ['x']),
  ]);
  const [added] = await server.json('add_observations', { observations: [{ entityName: 'A', contents: ['z', 'z'] }] });
  expect(added.addedObservations).toEqual(['z']);
  const link = { from: 'A', to: 'A', relationType: 'is' };
  expect(await server.json('create_relations', { relations: [link, link] })).toEqual([link]);
});

test('a subscriber hears of a write', async () => {
  const server = await compatServer('official');
  const heard = vi.fn();
  server.client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => heard(params.uri));
  await server.client.subscribeResource({ uri: RESOURCE });
  await server.call('create_entities', { entities: [entity('A')] });
  await vi.waitFor(() => expect(heard).toHaveBeenCalledWith(RESOURCE));
});
