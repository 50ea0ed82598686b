import { expect, test } from 'vitest';
import { git, writeFiles } from '#test/folders.js';
import { secretIn } from '../../src/support/secrets/detect.js';
import { contents } from './stores.js';
import { type Clone, clones, FOLDER, publish, pull, sharedText, stateOf, TOTAL } from './team.js';

test('two clones add, edit and delete at once, and end up equal', async () => {
  const [ann, ben] = await clones(2);
  const [edited, deleted] = [
    await ann.memory.add({ content: 'cartTotal is in cents' }),
    await ann.memory.add({ content: 'doomed' }),
  ];
  await publish(ann);
  await pull(ben, ann);
  expect(await ben.memory.get(edited.id)).toMatchObject({ status: 'current', origin: expect.stringMatching(/^test#/) });

  await ann.memory.update(edited.id, { content: 'cartTotal is in euros' });
  await ann.memory.forget(deleted.id);
  await ann.memory.graph.upsertEntity({ name: 'Cart', description: 'From Ann', tags: ['a'] });
  await ben.memory.update(deleted.id, { content: 'edited, too late' });
  await ben.memory.graph.upsertEntity({ name: 'Cart', importance: 4, tags: ['b'] });
  for (const clone of [ann, ben]) await clone.memory.add({ content: 'both found this' });
  await publish(ann);
  await publish(ben);
  await pull(ann, ben);
  await pull(ben, ann);
  expect(await stateOf(ben)).toEqual(await stateOf(ann));
  expect(await contents(ann.memory)).toEqual(['both found this', 'Cart: From Ann', 'cartTotal is in euros']);
  expect((await ann.memory.graph.open(['Cart'])).entities).toMatchObject([{ importance: 4, tags: ['a', 'b'] }]);
  expect(await ann.memory.sync()).toMatchObject({ received: 0, sent: 0, files: [] });
  expect(git(ann.root, 'log', '--diff-filter=MD', '--format=%h', '--', FOLDER)).toBe('');
});

test("deleting an entity spares a teammate's own of that name, but not a copy of it", async () => {
  const [ann, ben] = await clones(2);
  const create = ({ memory }: Clone, name: string, text: string) =>
    memory.graph.createEntities([{ name, entityType: 'module', tags: ['shop'], observations: [text] }]);
  await create(ben, 'Cart', 'Never shared');
  await create(ben, 'Copy', 'Same');
  await create(ann, 'Cart', 'A mistake');
  await create(ann, 'Copy', 'Same');
  await publish(ann);
  await ann.memory.graph.deleteEntities(['Cart', 'Copy']);
  await publish(ann);
  await pull(ben, ann);
  await pull(ann, ben);
  expect(await contents(ben.memory)).toEqual(['Cart: Never shared']);
  expect((await ben.memory.graph.read()).entities).toMatchObject([{ entityType: 'module', tags: ['shop'] }]);
  expect(await stateOf(ann)).toEqual(await stateOf(ben));
});

test('restoring a backup does not delete what a teammate has made again since', async () => {
  const [ann, ben] = await clones(2);
  await ann.memory.graph.createEntities([{ name: 'Cart' }]);
  await publish(ann);
  await ann.memory.graph.deleteEntities(['Cart']);
  await publish(ann);
  await pull(ben, ann);
  await ben.memory.graph.createEntities([{ name: 'Cart', observations: ['From Ben'] }]);
  await publish(ben);
  await pull(ann, ben);
  await ann.memory.restore('latest');
  expect(await contents(ann.memory)).toEqual([]);
  await publish(ann);
  await pull(ben, ann);
  expect(await contents(ben.memory)).toEqual(['Cart: From Ben']);
  expect(await stateOf(ann)).toEqual(await stateOf(ben));
});

test('a missing change file deletes nothing, and a move is shared', async () => {
  const [ann, ben] = await clones(2);
  const { id } = await ann.memory.add({ content: 'cartTotal is in cents' });
  await ann.memory.sync();
  writeFiles(ann.root, { [FOLDER]: null, 'a.ts': '', 'b.ts': TOTAL.replace('cartTotal', 'sum2') });
  expect((await ann.memory.sync()).files).toHaveLength(1);
  writeFiles(ann.root, { 'b.ts': TOTAL.replace('cartTotal', 'sum2').replace('0', '1') });
  await publish(ann);
  await pull(ben, ann);
  expect((await ben.memory.get(id)).anchors).toMatchObject([{ path: 'b.ts', symbol: 'sum2', status: 'changed' }]);
});

test('checkpoints, personal notes and secrets stay at home', async () => {
  const [ann] = await clones(1);
  const key = `AKIA${'A1'.repeat(8)}`;
  await ann.memory.checkpoints.save('private checkpoint');
  const mine = await ann.memory.add({ content: 'private note', personal: true });
  await ann.memory.graph.createRelations([{ from: 'x', to: mine.name, relationType: 'private link' }]);
  await ann.memory.graph.createEntities([{ name: 'private and gone' }]);
  await ann.memory.graph.deleteEntities(['private and gone']);
  await ann.memory.add({ content: 'public' });
  const secret = await ann.memory.add({ content: `private key is\n${key}` });
  expect((await ann.memory.sync()).heldBack).toEqual([{ id: secret.id, looksLike: 'an access token' }]);
  expect(sharedText(ann)).toContain('public');
  expect(sharedText(ann)).not.toMatch(new RegExp(`private|${secret.id}`));
  await ann.memory.update(secret.id, { content: 'The key is in the vault' });
  expect((await ann.memory.sync()).heldBack).toEqual([]);
  expect(sharedText(ann)).toContain('vault');
  expect(sharedText(ann)).not.toContain(key);
});

test.each([
  ['postgres://app:s3cr3t@db/app', true],
  ['DB_PASSWORD="hunter2hunter2"', true],
  [`-----BEGIN RSA ${'PRIVATE'} KEY-----`, true],
  [`ghp_${'a'.repeat(36)}`, true],
  ['The token is refreshed every 15 minutes', false],
  ['password: process.env.PASSWORD2', false],
  ['postgres://user:password@localhost', false],
  ['risk-assessment-of-2024-changes in commit 3f2b8c1e3f2b8c1e3f2b8c1e3f2b8c1e3f2b8c1e', false],
])('%s looks like a secret: %s', (text, expected) => {
  expect(secretIn(text) !== undefined).toBe(expected);
});

test('a damaged or hostile change file is reported, and the rest is taken in', async () => {
  const [ann, ben] = await clones(2);
  await ann.memory.add({ content: 'good' });
  await ann.memory.sync();
  const stamp = { owner: 'x', clock: 1, origin: 'o', at: '2024-01-01' };
  const bad = [
    { ...stamp, kind: 'anchor', key: 'k', value: { path: '../../etc/passwd' } },
    { ...stamp, kind: 'observation', key: 'k', value: { text: 5 } },
    { ...stamp, kind: 'entity', value: {}, clock: 8e15 },
  ];
  const text = `\ufeff${sharedText(ann)}${bad.map((record) => JSON.stringify(record)).join('\n')}\n{"kind`.replaceAll(
    '\n',
    '\r\n',
  );
  writeFiles(ben.root, {
    [`${FOLDER}/a.jsonl`]: text,
    [`${FOLDER}/b.jsonl`]: '{"format":"cograph-memory-changes","version":2}',
  });
  const { problems } = await ben.memory.sync();
  expect(problems).toEqual(
    [/line 6.*path/, /line 7.*text/, /line 8.*clock/, /line 9/, /newer/].map((cause) => expect.stringMatching(cause)),
  );
  expect(await contents(ben.memory)).toEqual(['good']);
});
