import { COMPAT_SERVERS } from '@cograph/tools';
import { expect, test } from 'vitest';
import { makeRepo } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';

test.each([
  ['blast', BLAST_SERVER, []],
  ['context', CONTEXT_SERVER, []],
  ...COMPAT_SERVERS.map((name) => [`context as ${name}`, CONTEXT_SERVER, ['--compat', name]]),
])('no tool of %s lists a union of types, at any depth', async (_name, script, flags) => {
  const { tools } = await startServer(script, ['--toolsets', 'all', ...flags]);
  expect(tools.length).toBeGreaterThan(3);
  const withUnion = tools.filter((tool) => /"(type|anyOf|oneOf)":\[/.test(JSON.stringify(tool)));
  expect(withUnion.map(({ name }) => name)).toEqual([]);
});

test.each([
  ['set_entity_parent', 'parentName'],
  ['move_entity', 'newParentName'],
])('%s detaches for null or an empty string, and not for a missing argument', async (tool, argument) => {
  const server = await startServer(CONTEXT_SERVER, ['--toolsets', 'all', '--root', makeRepo()]);
  const entities = ['child', 'parent'].map((name) => ({ name, entityType: 'thing', observations: [] }));
  await server.text('create_entities', { entities });
  for (const none of [null, '']) {
    await server.text(tool, { entityName: 'child', [argument]: 'parent' });
    expect((await server.call(tool, { entityName: 'child' })).isError).toBe(true);
    expect(await server.json('get_parent', { entityName: 'child' })).toMatchObject({ name: 'parent' });
    await server.text(tool, { entityName: 'child', [argument]: none });
    expect(await server.json('get_parent', { entityName: 'child' })).toBeNull();
  }
});
