import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { compatServer, names } from './servers.js';

test('insights', async () => {
  const { tools, json, text } = await compatServer('agentmemory', makeFolder());
  expect(tools).toHaveLength(12);
  await json('upsert_entity', { name: 'Cache', tags: [' Perf '], description: 'LRU', entity_type: null });
  expect(
    await json('upsert_entity', { name: 'Cache', entity_type: 'Module', tags: ['perf', 'core'], description: null }),
  ).toEqual({
    name: 'Cache',
    entity_type: 'Module',
    tags: ['perf', 'core'],
    description: 'LRU',
    observations: [],
  });

  const contents = [
    { text: 'hello', tags: ['b', 'A'] },
    { text: ' hello ', tags: ['a', 'b'] },
    'plain',
    { kind: 'snippet', code: 'x = 1', language: 'Python' },
  ];
  const [{ entity_name, added }] = await json('add_insights', { observations: [{ entity_name: 'New', contents }] });
  expect([entity_name, added.length, added[0].slice(0, 12)]).toEqual(['New', 3, 'a9c27418bb23']);
  expect(await json('add_insights', { observations: [{ entity_name: 'New', contents }] })).toEqual([
    { entity_name: 'New', added: [] },
  ]);

  expect(
    await json('create_relations', {
      relations: [
        { from_: 'New', to: 'Made', confidence: 0.5 },
        { from: 'New', to: 'Made' },
      ],
    }),
  ).toEqual([{ from: 'New', to: 'Made', relation_type: 'related', confidence: 0.5, source: null }]);
  const graph = await json('read_graph');
  expect(graph.entities[2]).toMatchObject({ name: 'Made', entity_type: 'Concept' });
  expect(graph.entities[1].observations[0]).toMatchObject({
    kind: 'note',
    text: 'hello',
    code: null,
    metadata: {},
    hash: added[0],
  });

  const snippets = await json('search_insights', { query: 'X =', kinds: ['snippet'], language: 'python' });
  expect(snippets).toMatchObject({ entities: [{ name: 'New', observations: [{ code: 'x = 1' }] }], relations: [] });
  expect(names(await json('search_insights', { query: 'cache' }))).toEqual([]);
  expect(names(await json('search_insights', { tags: ['PERF', 'a'] }))).toEqual(['Cache', 'New']);

  expect(await text('export_markdown')).toMatch(
    /## Cache\n.*## Made\n.*## New\n.*### NOTE\n.*### SNIPPET\n\n```Python\nx = 1\n```/s,
  );
  expect(await json('compact_store')).toEqual({
    entities: 3,
    relations: 1,
    log_bytes_before: expect.any(Number),
    log_bytes_after: 0,
  });
  expect(await json('search_insights', { query: 'X =', kinds: ['snippet'] })).toEqual(snippets);
});

test('sessions, errors and fixes', async () => {
  const { json } = await compatServer('agentmemory', makeFolder());
  const { session_id, session_entity } = await json('start_session', {
    feature: 'Auth',
    description: 'Log in',
    tags: ['web'],
  });
  expect(session_entity).toBe(`session:${session_id}`);
  const { hash } = await json('log_event', { session_id, kind: 'command', code: 'pytest', metadata: { exit: 1 } });
  expect(await json('end_session', { session_id, success: true, summary: 'Done' })).toEqual({ session_entity });

  const report = {
    feature: 'auth',
    exception_type: 'ValueError',
    message: 'bad é',
    traceback: 'Traceback',
    file: 'a.py',
    line: 3,
    tags: ['Input'],
  };
  const error = await json('record_error', report);
  expect(error).toEqual({
    error_entity: 'error:b465eb946ef4',
    fingerprint: expect.stringMatching(/^b465eb946ef4[\da-f]{52}$/),
  });
  const { pattern_entity } = await json('record_fix', {
    error_entity: error.error_entity,
    description: 'Validate',
    code: 'check()',
  });
  expect(pattern_entity).toMatch(/^fix-pattern-[\da-f]{8}$/);

  expect(await json('read_graph')).toMatchObject({
    entities: [
      { name: 'Auth', entity_type: 'Feature', description: 'Log in' },
      {
        entity_type: 'Session',
        tags: ['auth', 'web'],
        observations: [
          { hash, language: 'python', metadata: { exit: 1 } },
          { text: 'Done', tags: ['summary', 'session-end'] },
        ],
      },
      {
        entity_type: 'Error',
        tags: ['python', 'error', 'input'],
        observations: [
          { kind: 'error', text: 'ValueError: bad é', source: 'a.py', metadata: { traceback: 'Traceback', line: 3 } },
        ],
      },
      { name: 'auth', entity_type: 'Feature' },
      {
        entity_type: 'Pattern',
        tags: ['python', 'fix'],
        observations: [{ kind: 'snippet', code: 'check()', tags: ['fix', 'solution'] }],
      },
    ],
    relations: [
      { relation_type: 'implements' },
      { relation_type: 'encounters' },
      { relation_type: 'fixed_by', to: pattern_entity },
    ],
  });
});
