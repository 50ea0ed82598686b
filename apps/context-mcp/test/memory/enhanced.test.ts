import { expect, test } from 'vitest';
import { compatServer, entity, names, relation } from './servers.js';

async function seeded() {
  const server = await compatServer('enhanced');
  await server.json('create_entities', {
    entities: [
      entity('Alice', ['writes Rust code', 'a keen cyclist'], {
        entityType: 'person',
        tags: ['Eng'],
        importance: 8,
        createdAt: '2024-01-10',
      }),
      entity('Bob', ['writes Python code'], {
        entityType: 'person',
        tags: ['ops'],
        importance: 2.5,
        createdAt: '2024-06-01',
      }),
      entity('Apollo Project', ['rocket code'], { entityType: 'project', createdAt: '2025-01-01' }),
    ],
  });
  await server.json('create_relations', {
    relations: [{ ...relation('Alice', 'Bob'), createdAt: '2024-07-01' }, relation('Alice', 'Apollo Project', 'leads')],
  });
  const found = async (tool: string, args: Record<string, unknown> = {}) => names(await server.json(tool, args));
  const error = async (tool: string, args: Record<string, unknown>) => {
    const { isError, text } = await server.call(tool, args);
    return isError ? text : 'no error';
  };
  return { ...server, found, error };
}

test('searches', async () => {
  const { tools, json, call, found, error } = await seeded();
  expect(tools).toHaveLength(47);
  expect((await json('open_nodes', { names: ['Alice'] })).relations).toEqual([]);
  expect(await found('search_nodes', { query: 'code', minImportance: 3 })).toEqual(['Alice']);
  expect(await found('search_nodes', { query: 'code', tags: ['OPS', 'none'] })).toEqual(['Bob']);
  expect(await found('search_nodes', { query: 'Alicd' })).toEqual([]);

  const early = await json('search_by_date_range', { startDate: '2024-01-10', endDate: '2024-06-01' });
  expect([names(early), early.relations]).toEqual([['Alice', 'Bob'], []]);
  expect((await json('search_by_date_range', { endDate: '2024-12-31', entityType: 'person' })).relations).toHaveLength(
    1,
  );
  expect(await error('search_by_date_range', { startDate: 'last week' })).toContain('startDate');

  const ranked = await json('search_nodes_ranked', { query: 'rust code', limit: 2 });
  expect(ranked).toHaveLength(2);
  expect(ranked[0]).toMatchObject({ entity: { name: 'Alice' }, matchedFields: { observations: ['writes Rust code'] } });
  expect(ranked[0].score).toBeGreaterThan(ranked[1].score);
  expect(await json('search_nodes_ranked', { query: 'code' })).toHaveLength(3);

  const boolean = (query: string) => found('boolean_search', { query });
  expect(await boolean('type:person not (rust OR tag:none)')).toEqual(['Bob']);
  expect(await boolean('rocket or rust and cyclist')).toEqual(['Alice', 'Apollo Project']);
  expect(await boolean('name:"apollo project"')).toEqual(['Apollo Project']);
  expect(await boolean('"observation:keen cyclist" unknown:eng')).toEqual(['Alice']);
  expect(await boolean('name:"keen cyclist"')).toEqual([]);
  expect(await boolean('code "or"')).toEqual([]);
  for (const query of ['', '(a', 'a)', 'a AND', '"a'])
    expect(await error('boolean_search', { query })).toMatch(/^query: /);

  expect(await found('fuzzy_search', { query: 'Alce' })).toEqual(['Alice']);
  expect(await found('fuzzy_search', { query: 'pythn' })).toEqual(['Bob']);
  expect(await found('fuzzy_search', { query: 'a banana' })).toEqual([]);
  expect(await found('fuzzy_search', { query: 'Alce', threshold: 0.9 })).toEqual([]);
  expect(await json('get_search_suggestions', { query: 'persn' })).toEqual(['person']);

  await json('create_entities', { entities: Array.from({ length: 60 }, (_, index) => entity(`bulk ${index}`)) });
  const capped = await call('search_nodes', { query: 'bulk' });
  expect(names(JSON.parse(capped.text))).toHaveLength(50);
  expect(capped.notes).toEqual([expect.stringMatching(/of 60.*offset 50/)]);
  expect(await found('search_nodes', { query: 'bulk', offset: 50 })).toHaveLength(10);
  expect(
    JSON.parse((await call('export_graph', { format: 'json', filter: { entityType: 'thing' } })).text).entities,
  ).toHaveLength(60);
});

test('saved searches', async () => {
  const { json, text, found, error } = await seeded();
  const search = { name: 'coders', query: 'rust OR python', searchType: 'boolean', minImportance: 1 };
  expect(await json('save_search', search)).toEqual({ ...search, createdAt: expect.any(String), useCount: 0 });
  expect(await error('save_search', search)).toContain('exists');
  expect(await found('execute_saved_search', { name: 'coders' })).toEqual(['Alice', 'Bob']);
  const updates = { name: 'typo', query: 'Alce', searchType: 'fuzzy' };
  expect(await json('update_saved_search', { name: 'coders', updates })).toMatchObject({ ...updates, useCount: 1 });
  expect(await found('execute_saved_search', { name: 'typo' })).toEqual(['Alice']);
  expect(await json('list_saved_searches')).toMatchObject([
    { name: 'typo', useCount: 2, lastUsed: expect.any(String) },
  ]);
  expect(await text('delete_saved_search', { name: 'typo' })).toContain('deleted');
  expect(await text('delete_saved_search', { name: 'typo' })).toContain('not found');
  expect(await error('execute_saved_search', { name: 'typo' })).toContain('no saved search');
});

test('tags, importance and aliases', async () => {
  const { json, text, found, error } = await seeded();
  expect(await json('add_tags', { entityName: 'Bob', tags: ['OPS', 'JS'] })).toEqual({
    entityName: 'Bob',
    addedTags: ['js'],
  });
  expect(await json('remove_tags', { entityName: 'Bob', tags: ['ops', 'absent'] })).toEqual({
    entityName: 'Bob',
    removedTags: ['ops'],
  });
  expect(await json('set_importance', { entityName: 'Bob', importance: 7.5 })).toEqual({
    entityName: 'Bob',
    importance: 7.5,
  });
  expect(await error('set_importance', { entityName: 'Bob', importance: 11 })).toContain('importance');
  expect(await error('add_tags', { entityName: 'Nobody', tags: [] })).toContain('not found');

  expect(await json('add_tag_alias', { alias: 'JS', canonical: 'JavaScript' })).toMatchObject({
    alias: 'js',
    canonical: 'javascript',
  });
  expect(await error('add_tag_alias', { alias: 'js', canonical: 'x' })).toContain('already');
  expect(await error('add_tag_alias', { alias: 'javascript', canonical: 'x' })).toContain('target');
  expect(await json('list_tag_aliases')).toHaveLength(1);
  expect(await json('get_aliases_for_tag', { canonicalTag: 'JavaScript' })).toEqual(['js']);
  expect(await json('resolve_tag', { tag: 'JS' })).toEqual({ tag: 'JS', resolved: 'javascript' });
  expect(await json('add_tags_to_multiple_entities', { entityNames: ['Alice', 'Nobody'], tags: ['js'] })).toEqual([
    { entityName: 'Alice', addedTags: ['javascript'] },
  ]);
  expect(await found('search_nodes', { query: '', tags: ['js'] })).toEqual(['Alice', 'Bob']);
  expect(await found('boolean_search', { query: 'tag:javascript' })).toEqual(['Alice', 'Bob']);
  expect(await text('remove_tag_alias', { alias: 'js' })).toContain('removed');

  expect(await json('replace_tag', { oldTag: 'eng', newTag: 'javascript' })).toEqual({
    affectedEntities: ['Alice'],
    count: 1,
  });
  expect(await json('merge_tags', { tag1: 'js', tag2: 'javascript', targetTag: 'web' })).toMatchObject({ count: 2 });
  const { entities } = await json('open_nodes', { names: ['Alice', 'Bob'] });
  expect(entities).toMatchObject([{ tags: ['web'] }, { tags: ['web'] }]);
  expect(entities[0].lastModified > entities[0].createdAt).toBe(true);
});

test('hierarchy', async () => {
  const { json, found, error } = await seeded();
  expect(await json('set_entity_parent', { entityName: 'Alice', parentName: 'Apollo Project' })).toMatchObject({
    parentId: 'Apollo Project',
  });
  expect(await json('move_entity', { entityName: 'Bob', newParentName: 'Alice' })).toMatchObject({ parentId: 'Alice' });
  expect(await error('set_entity_parent', { entityName: 'Apollo Project', parentName: 'Bob' })).toContain('cycle');
  expect(
    await error('create_entities', {
      entities: [entity('x', [], { parentId: 'y' }), entity('y', [], { parentId: 'x' })],
    }),
  ).toContain('cycle');
  expect(await found('get_children', { entityName: 'Apollo Project' })).toEqual(['Alice']);
  expect(await json('get_parent', { entityName: 'Bob' })).toMatchObject({ name: 'Alice' });
  expect(await found('get_ancestors', { entityName: 'Bob' })).toEqual(['Alice', 'Apollo Project']);
  expect(await found('get_descendants', { entityName: 'Apollo Project' })).toEqual(['Alice', 'Bob']);
  expect(await json('get_subtree', { entityName: 'Alice' })).toMatchObject({
    entities: [{ name: 'Alice' }, { name: 'Bob' }],
    relations: [relation('Alice', 'Bob')],
  });
  expect(await json('get_entity_depth', { entityName: 'Bob' })).toEqual({ entityName: 'Bob', depth: 2 });
  expect(await found('get_root_entities')).toEqual(['Apollo Project']);
  expect(await json('move_entity', { entityName: 'Alice', newParentName: null })).not.toHaveProperty('parentId');
  await json('create_entities', { entities: [entity('Orphan', [], { parentId: 'Gone' })] });
  await error('delete_entities', { entityNames: ['Alice'] });
  expect(await json('get_parent', { entityName: 'Bob' })).toBeNull();
  expect(await found('get_root_entities')).toEqual(['Bob', 'Apollo Project', 'Orphan']);
});

test('statistics and validation', async () => {
  const { json } = await seeded();
  expect(await json('get_graph_stats')).toMatchObject({
    totalEntities: 3,
    totalRelations: 2,
    entityTypesCounts: { person: 2, project: 1 },
    relationTypesCounts: { knows: 1, leads: 1 },
    oldestEntity: { name: 'Alice', date: '2024-01-10T00:00:00.000Z' },
    oldestRelation: relation('Alice', 'Bob'),
    entityDateRange: { latest: '2025-01-01T00:00:00.000Z' },
  });
  expect(await json('validate_graph')).toMatchObject({ isValid: true, issues: [], warnings: [] });
  await json('create_entities', { entities: [entity('Alone')] });
  await json('create_relations', { relations: [relation('Bob', 'Ghost')] });
  expect(await json('validate_graph')).toMatchObject({
    isValid: false,
    issues: [{ type: 'orphaned_relation', details: { missingEntity: 'Ghost' } }],
    warnings: [{ type: 'isolated_entity' }, { type: 'empty_observations' }],
    summary: { totalErrors: 1, totalWarnings: 2, orphanedRelationsCount: 1, entitiesWithoutRelationsCount: 1 },
  });
});

test('duplicates are found and compressed', async () => {
  const { json, found } = await seeded();
  await json('create_entities', {
    entities: [entity('alice ', ['writes Rust code', 'a keen cyclist', 'new'], { entityType: 'person' })],
  });
  await json('create_relations', { relations: [relation('alice ', 'Bob')] });
  expect(await json('find_duplicates')).toEqual([['Alice', 'alice ']]);
  expect(await json('find_duplicates', { threshold: 0.99 })).toEqual([]);
  const counts = { duplicatesFound: 2, entitiesMerged: 1, observationsCompressed: 2, relationsConsolidated: 1 };
  expect(await json('compress_graph', { dryRun: true })).toMatchObject(counts);
  expect(await found('read_graph')).toHaveLength(4);
  const result = await json('compress_graph');
  expect(result).toMatchObject({ ...counts, mergedEntities: [{ kept: 'Alice', merged: ['alice '] }] });
  expect(result.spaceFreed).toBeGreaterThan(0);
  expect(await found('search_nodes', { query: 'new' })).toEqual(['Alice']);
});

test.each([undefined, 'Alice', 'Bob', 'Both'])('a merge into %s loses nothing', async (targetName) => {
  const { json, found, error } = await seeded();
  await json('set_entity_parent', { entityName: 'Apollo Project', parentName: 'Bob' });
  expect(await error('merge_entities', { entityNames: ['Alice', 'Bob'], targetName: 'Apollo Project' })).toContain(
    'another entity',
  );
  expect(await error('merge_entities', { entityNames: ['Alice', 'Alice'] })).toContain('two different');
  const name = targetName ?? 'Alice';
  const merged = await json('merge_entities', { entityNames: ['Alice', 'Bob', 'Alice'], targetName });
  expect(merged).toMatchObject({ name, importance: 8, createdAt: '2024-01-10T00:00:00.000Z' });
  expect([merged.observations.length, merged.tags.sort()]).toEqual([3, ['eng', 'ops']]);
  const graph = await json('read_graph');
  expect(names(graph).sort()).toEqual([name, 'Apollo Project'].sort());
  expect(graph.relations.map(({ from, to }) => `${from} > ${to}`).sort()).toEqual(
    [`${name} > ${name}`, `${name} > Apollo Project`].sort(),
  );
  expect(await found('get_children', { entityName: name })).toEqual(['Apollo Project']);
});

test('archived entities are hidden, and come back whole', async () => {
  const { json, found, error } = await seeded();
  const before = await json('read_graph');
  expect(await json('archive_entities', {})).toEqual({ archived: 0, entityNames: [] });
  expect((await json('archive_entities', { olderThan: '2024-02-01', dryRun: true })).entityNames).toEqual(['Alice']);
  expect(await json('archive_entities', { importanceLessThan: 3 })).toEqual({
    archived: 2,
    entityNames: ['Bob', 'Apollo Project'],
  });
  expect(await json('read_graph')).toMatchObject({ entities: [{ name: 'Alice' }], relations: [] });
  expect(await found('search_nodes', { query: 'python' })).toEqual([]);
  expect(await error('add_tags', { entityName: 'Bob', tags: ['x'] })).toContain('archived');
  const { inArchive } = await json('archive_entities', { restore: [] });
  expect((await json('archive_entities', { restore: inArchive })).restored).toEqual(['Bob', 'Apollo Project']);
  expect(await json('read_graph')).toEqual(before);
});

test('import strategies', async () => {
  const { json } = await seeded();
  const data = JSON.stringify({
    entities: [entity('Bob', ['sings'], { tags: ['music'], importance: 9 }), entity('Carol')],
    relations: [relation('Alice', 'Bob'), relation('Bob', 'Carol'), relation('Bob', 'Ghost')],
  });
  const run = (options: object) => json('import_graph', { format: 'json', data, ...options });
  const bob = async () => (await json('open_nodes', { names: ['Bob'] })).entities[0];
  const before = await json('read_graph');
  expect(await run({ dryRun: true })).toEqual({
    entitiesAdded: 1,
    entitiesSkipped: 1,
    entitiesUpdated: 0,
    relationsAdded: 1,
    relationsSkipped: 1,
    errors: [expect.stringContaining('Ghost')],
  });
  expect((await run({ mergeStrategy: 'fail' })).errors).toHaveLength(3);
  expect(await run({ data: '{"entities": [' })).toMatchObject({
    entitiesAdded: 0,
    errors: [expect.stringContaining('JSON')],
  });
  expect(await json('read_graph')).toEqual(before);

  expect(await run({ mergeStrategy: 'merge' })).toMatchObject({ entitiesAdded: 1, entitiesUpdated: 1 });
  expect(await bob()).toMatchObject({
    entityType: 'person',
    observations: ['writes Python code', 'sings'],
    tags: ['ops', 'music'],
    importance: 9,
  });
  expect(await run({ mergeStrategy: 'replace' })).toMatchObject({ entitiesUpdated: 2 });
  expect(await bob()).toMatchObject({ entityType: 'thing', observations: ['sings'], tags: ['music'] });
});
