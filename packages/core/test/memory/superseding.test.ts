import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { likenessOf } from '../../src/memory/notes/likeness.js';
import { contents } from './stores.js';
import { clones, publish, pull, sharedText, TOTAL } from './team.js';

const CODE = { 'a.ts': TOTAL, 'b.ts': 'export function taxTotal() { return 1; }' };

test.each([
  ['cartTotal is in cents', 'cartTotal is in euros', 'contradicts'],
  ['cartTotal must accept empty lists', "cartTotal doesn't accept an empty list", 'contradicts'],
  ['cartTotal retries 3 times', 'cartTotal retries 5 times before it gives up', 'contradicts'],
  ['Call cartTotal before the discount is applied', 'Apply the discount, and call cartTotal after', 'contradicts'],
  ['cartTotal returns cents, not euros', 'Note that cartTotal returns its sum in cents and not euros', 'repeats'],
  ['cartTotal is slow', 'cartTotal is pure', undefined],
  ['cartTotal is in cents', 'cartTotal must never be called from a worker', undefined],
  ['cartTotal ignores shipping for gift cards', 'cartTotal is cached for each session', undefined],
])('%j and %j: %s', (a, b, relation) => {
  expect(likenessOf(a, b, ['cartTotal'])?.relation).toBe(relation);
  expect(likenessOf(b, a, ['cartTotal'])?.relation).toBe(relation);
});

test('a note is saved, and shown the notes and statements on its own code that it clashes with', async () => {
  const { memory } = await projectOf({ ...CODE, 'AGENTS.md': '`cartTotal` is in dollars.' });
  const old = await memory.add({ content: 'cartTotal is in cents' });
  await memory.add({ content: 'taxTotal is in cents' });
  const { similar, created } = await memory.add({ content: 'cartTotal is in euros' });
  expect(created).toBe(true);
  expect(similar).toMatchObject([{ id: old.id, relation: 'contradicts' }, { name: 'AGENTS.md:1' }]);
  expect(await contents(memory)).toHaveLength(3);
});

test('a superseded note stops turning up, is kept, and can be brought back', async () => {
  const project = await projectOf(CODE);
  const { memory } = project;
  const old = await memory.add({ content: 'cartTotal is in cents' });
  const note = await memory.add({ content: 'Money is in euros, not cents', supersedes: old.id.slice(0, 8) });
  expect(note).toMatchObject({ superseded: [old.id], similar: [], anchors: [{ symbol: 'cartTotal' }] });
  for (const { memories } of [await project.blast('a.ts'), await memory.recall('cents'), await memory.list()])
    expect(memories.map(({ id }) => id)).toEqual([note.id]);
  expect(await memory.get(old.id)).toMatchObject({ content: old.content, supersededBy: note.id });
  expect((await memory.list({ superseded: true })).memories).toMatchObject([{ id: old.id }]);
  await expect(memory.update(old.id)).rejects.toThrow(`superseded by ${note.id}`);

  await memory.add({ content: old.content, supersedes: [note.id] });
  expect(await contents(memory)).toEqual([old.content]);
  await memory.forget(note.id);
  expect((await memory.list({ superseded: true })).total).toBe(0);
});

test('what cannot be superseded is refused, and nothing is saved', async () => {
  const { memory } = await projectOf(CODE);
  const { id, content } = await memory.add({ content: 'cartTotal is in cents' });
  await memory.graph.upsertEntity({ name: 'Cart' });
  await expect(memory.add({ content: 'new', supersedes: 'ffffffff' })).rejects.toThrow('No memory has the id');
  await expect(memory.add({ content, supersedes: id })).rejects.toThrow('cannot supersede itself');
  await expect(memory.add({ content: 'new', supersedes: 'Cart' })).rejects.toThrow('is not a learning');
  await expect(memory.add({ content: 'new', personal: true, supersedes: id })).rejects.toThrow('is shared');
  expect(await contents(memory)).toEqual(['Cart', content]);
});

test('it survives a sync, an export and an import, in records that the first release knows', async () => {
  const [ann, ben] = await clones(2);
  const old = await ann.memory.add({ content: 'cartTotal is in cents' });
  const before = await ann.memory.export('json');
  await publish(ann);
  await pull(ben, ann);
  const note = await ben.memory.add({ content: 'cartTotal is in euros' });
  await ben.memory.update(note.id, { supersedes: old.id });
  await publish(ben);
  await pull(ann, ben);
  const { memory: imported } = await projectOf(CODE);
  await imported.importText(await ben.memory.export('json'));
  await imported.importText(before);
  for (const memory of [ann.memory, imported]) {
    expect(await contents(memory)).toEqual([note.content]);
    expect(await memory.get(old.id)).toMatchObject({ content: old.content, supersededBy: note.id });
  }
  const kinds = new Set(sharedText(ann).match(/(?<=^\{"kind":")\w+/gm));
  expect([...kinds].sort().join(' ')).toBe('anchor archived entity lookup observation relation sighting type');
});
