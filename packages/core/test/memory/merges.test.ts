import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { contents, newMemory, outline } from './stores.js';
import { type Clone, clones, converge, copyChanges, FOLDER, sharedText, textsOf, wallClock } from './team.js';

/** Each entity has an observation of its own, and one that all have. */
async function teamWith(names: string, count = 2) {
  const team = await clones(count);
  await team[0].memory.graph.createEntities(
    [...names].map((name) => ({ name, entityType: 'module', observations: ['all', name.toLowerCase()] })),
  );
  await converge(team);
  return team;
}

const merge = ({ memory }: Clone, names: string, target?: string) => memory.maintenance.merge([...names], target);

const observe = ({ memory }: Clone, entityName: string, text: string) =>
  memory.graph.addObservations([{ entityName, contents: [text] }]);

test.each([
  ['opposite merges', ['AB', 'BA'], { A: ['a', 'all', 'b'], C: ['all', 'c'] }],
  ['a circle of three', ['AB', 'BC', 'CA'], { A: ['a', 'all', 'b', 'c'] }],
  ['a chain', ['BC', 'AB'], { A: ['a', 'all', 'b', 'c'] }],
  ['the same merge twice', ['AB', 'AB'], { A: ['a', 'all', 'b'], C: ['all', 'c'] }],
  ['one entity merged two ways', ['AC', 'BC'], { A: ['a', 'all', 'c'], B: ['all', 'b', 'c'] }],
])('%s', async (_name, merges, expected) => {
  const team = await teamWith('ABC', 3);
  for (const [index, names] of merges.entries()) await merge(team[index], names);
  await converge(team);
  expect(await textsOf(team[2])).toEqual(expected);
  expect((await team[2].memory.graph.open(['A'])).entities).toMatchObject([{ entityType: 'module' }]);
});

test('whatever is written under the old name follows it, through a later rename too', async () => {
  const [ann, ben] = await teamWith('ABCD');
  await merge(ann, 'AB');
  await merge(ann, 'AD', 'New');
  await ben.memory.graph.upsertEntity({
    name: 'B',
    observations: ['late'],
    tags: ['t'],
    importance: 7,
    description: 'd',
  });
  await ben.memory.graph.createRelations([
    { from: 'B', to: 'C', relationType: 'uses' },
    { from: 'C', to: 'B', relationType: 'feeds' },
  ]);
  await ben.memory.hierarchy.setParent('C', 'B');
  await ben.memory.update('B', { anchors: ['a.ts#cartTotal'] });
  await converge([ann, ben]);
  expect(await textsOf(ann)).toEqual({ New: ['a', 'all', 'b', 'd', 'late'], C: ['all', 'c'] });
  expect((await ann.memory.graph.read()).entities).toMatchObject([
    { name: 'C', parentId: 'New' },
    { name: 'New', tags: ['t'], importance: 7, description: 'd' },
  ]);
  expect((await outline(ann.memory)).relations).toEqual([
    ['New', 'uses', 'C'],
    ['C', 'feeds', 'New'],
  ]);
  expect((await ann.memory.get('New')).anchors).toMatchObject([{ symbol: 'cartTotal', status: 'current' }]);
  await expect(observe(ben, 'B', 'x')).rejects.toThrow('"B" not found: it was merged into "New"');
});

test.each<[string, (clone: Clone) => Promise<unknown>, object]>([
  ['deletes the survivor', ({ memory }) => memory.graph.deleteEntities(['A']), { B: ['all', 'b'] }],
  ['deletes the other', ({ memory }) => memory.graph.deleteEntities(['B']), { A: ['a', 'all', 'b'] }],
  ['deletes both', ({ memory }) => memory.graph.deleteEntities(['A', 'B']), {}],
  [
    "deletes the other's observations",
    ({ memory }) => memory.graph.deleteObservations([{ entityName: 'B', observations: ['b', 'all'] }]),
    { A: ['a', 'all'] },
  ],
  [
    'archives the other',
    async ({ memory }) => {
      await memory.tags.add('B', ['old']);
      await memory.maintenance.archive({ tags: ['old'] });
    },
    { A: ['a', 'all', 'b'] },
  ],
  [
    'makes the other again',
    async ({ memory }) => {
      await memory.graph.deleteEntities(['B']);
      await memory.graph.createEntities([{ name: 'B', observations: ['new'] }]);
    },
    { A: ['a', 'all', 'b'], B: ['new'] },
  ],
])('one merges while another %s', async (_name, edit, expected) => {
  for (const isMergeFirst of [true, false]) {
    const [ann, ben] = await teamWith('AB');
    if (isMergeFirst) await merge(ann, 'AB');
    await edit(ben);
    if (!isMergeFirst) await merge(ann, 'AB');
    await converge([ann, ben]);
    expect(await textsOf(ann)).toEqual(expected);
  }
});

test('deleting the survivor after seeing the merge deletes both', async () => {
  const [ann, ben] = await teamWith('AB');
  await merge(ann, 'AB');
  await converge([ann, ben]);
  await ben.memory.graph.deleteEntities(['A']);
  await converge([ann, ben]);
  expect(await textsOf(ann)).toEqual({});
});

test('a late observation that was deleted does not return with a slower clone', async () => {
  const [ann, ben, cat] = await teamWith('AB', 3);
  await merge(ann, 'AB');
  await observe(ben, 'B', 'late');
  for (const { memory } of [ann, ben]) await memory.sync();
  for (const from of [ann, ben]) copyChanges(cat, from);
  await converge([ann, ben]);
  await ann.memory.graph.deleteObservations([{ entityName: 'A', observations: ['late'] }]);
  await converge([ann, ben, cat]);
  expect(await textsOf(cat)).toEqual({ A: ['a', 'all', 'b'] });
});

test('a redirect outlives a rewrite of the note that holds it', async () => {
  const [ann, ben] = await clones(2);
  const [kept, gone] = [await ann.memory.add({ content: 'one' }), await ann.memory.add({ content: 'two' })];
  await converge([ann, ben]);
  await ann.memory.maintenance.merge([kept.name, gone.name]);
  await ann.memory.update(kept.id, { content: 'both' });
  await observe(ben, gone.name, 'late');
  await converge([ann, ben]);
  expect(await textsOf(ann)).toEqual({ [kept.name]: ['both', 'late'] });
});

test('a merge waits whole while its survivor is held back', async () => {
  const [ann, ben] = await teamWith('AB');
  await observe(ann, 'A', `AKIA${'A1'.repeat(8)}`);
  await merge(ann, 'AB');
  expect(await ann.memory.sync()).toMatchObject({ sent: 0, heldBack: [{}] });
  await ann.memory.graph.deleteObservations([{ entityName: 'A', observations: [`AKIA${'A1'.repeat(8)}`] }]);
  await converge([ann, ben]);
  expect(await textsOf(ben)).toEqual({ A: ['a', 'all', 'b'] });
});

test('a name that was merged away before it was shared stays at home', async () => {
  const [ann] = await teamWith('A', 1);
  await ann.memory.graph.createEntities([{ name: 'private name', observations: ['b'] }]);
  await ann.memory.maintenance.merge(['A', 'private name']);
  await ann.memory.sync();
  expect(sharedText(ann)).not.toContain('private');
});

test('deleting an entity that was never shared spares an older one of that name', async () => {
  const [[ann, ben], tick] = [await clones(2), wallClock()];
  await ben.memory.graph.createEntities([{ name: 'Cart', entityType: 'module', observations: ['From Ben'] }]);
  tick();
  await ann.memory.graph.createEntities([{ name: 'Cart' }]);
  await ann.memory.graph.deleteEntities(['Cart']);
  await converge([ann, ben]);
  expect((await outline(ann.memory)).entities).toEqual([['Cart', 'module', 'From Ben']]);
});

test('a newer entity of a deleted name keeps its type', async () => {
  const [[ann, ben], tick] = [await teamWith('A'), wallClock('2100-01-01')];
  await ben.memory.graph.deleteEntities(['A']);
  await ben.memory.graph.createEntities([{ name: 'A', entityType: 'newer' }]);
  tick();
  await ann.memory.graph.upsertEntity({ name: 'A', entityType: 'doomed' });
  await ann.memory.graph.deleteEntities(['A']);
  await converge([ann, ben]);
  expect((await outline(ann.memory)).entities).toEqual([['A', 'newer']]);
});

test('the observations of the first come first', async () => {
  const memory = newMemory();
  await memory.graph.createEntities([
    { name: 'A', observations: ['all', 'a'] },
    { name: 'B', observations: ['b', 'all'] },
  ]);
  await memory.maintenance.merge(['A', 'B']);
  expect(await contents(memory)).toEqual(['A: all\na\nb']);
});

// Written by cograph 0.1.0, whose merges leave no redirect. `base` makes A, B and C as `teamWith` does.
const UNMARKED = new URL('./unmarked-merges/', import.meta.url);

test.each([
  [['b-into-a', 'a-into-b'], { A: ['a', 'all', 'b'], C: ['all', 'c'] }],
  [['b-into-a', 'late-on-b'], { A: ['a', 'all', 'b', 'late'], C: ['all', 'c'] }],
  [['b-into-a-into-c', 'late-on-b'], { C: ['a', 'all', 'b', 'c', 'late'] }],
  [['b-into-a', 'delete-a'], { B: ['all', 'b'], C: ['all', 'c'] }],
  [['delete-b', 'late-on-b'], { A: ['a', 'all'], C: ['all', 'c'] }],
])('merges without a redirect are recognised: %j', async (files, expected) => {
  const team = await clones(2);
  for (const [index, file] of files.entries()) addFiles(team[index], ['base', file]);
  await converge(team);
  expect(await textsOf(team[0])).toEqual(expected);
  expect((await team[0].memory.graph.read()).entities.map(({ entityType }) => entityType)).not.toContain('');
});

test.each(['AB', 'BA'])('a merge of %s meets one without a redirect', async (names) => {
  const [ann, ben] = await clones(2);
  addFiles(ann, ['base']);
  await ann.memory.sync();
  await merge(ann, names);
  addFiles(ben, ['base', 'b-into-a']);
  await converge([ann, ben]);
  expect(await textsOf(ben)).toEqual({ A: ['a', 'all', 'b'], C: ['all', 'c'] });
});

function addFiles({ root }: Clone, names: string[]) {
  for (const name of names)
    writeFiles(root, { [`${FOLDER}/${name}.jsonl`]: readFileSync(new URL(`${name}.jsonl`, UNMARKED)) });
}
