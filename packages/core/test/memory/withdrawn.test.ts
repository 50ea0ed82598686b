// Git takes change files away: by a revert, a reset or a checkout. What was deleted must not be written back.
import { expect, test } from 'vitest';
import { commitAll, git, writeFiles } from '#test/folders.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { contents } from './stores.js';
import { type Clone, clones, FOLDER, publish, sharedText } from './team.js';

const KEY = `AKIA${'A1'.repeat(8)}`;

/** Makes one clone's branch equal to another's, as after a forced push too. */
function follow(into: Clone, from: Clone) {
  git(into.root, 'fetch', '-q', from.root, 'HEAD');
  git(into.root, 'reset', '-q', '--hard', 'FETCH_HEAD');
}

/** Ann's last commit shares a note and an entity, which Ben has taken in. */
async function afterSharing() {
  const [ann, ben] = await clones(2);
  const note = await ann.memory.add({ content: 'regretted note' });
  await ann.memory.graph.createEntities([{ name: 'Cart', observations: ['regretted fact'] }]);
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  return { ann, ben, note };
}

const UNDO = {
  'a revert': ['revert', '--no-edit', 'HEAD'],
  'a reset': ['reset', '--hard', 'HEAD~'],
  'a checkout': ['checkout', '-q', '-b', 'other', 'HEAD~'],
};

test.each(Object.entries(UNDO))('a deletion reaches the team after %s', async (_name, undo) => {
  const { ann, ben, note } = await afterSharing();
  await ann.memory.forget(note.id);
  await ann.memory.graph.deleteObservations([{ entityName: 'Cart', observations: ['regretted fact'] }]);
  git(ann.root, ...undo);
  follow(ben, ann);
  // Ben is quicker than Ann's tombstones.
  expect(await ben.memory.sync()).toMatchObject({ sent: 0, leftToAuthors: 7 });
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect(await contents(ben.memory)).toEqual(['Cart']);
  expect(sharedText(ben)).not.toContain('regretted');
});

test('a store with no note of what it shared finds that in git', async () => {
  const { ann, ben, note } = await afterSharing();
  const db = openDatabase((await ann.memory.health()).path);
  db.exec('DROP TABLE published');
  db.close();
  await ann.memory.forget(note.id);
  git(ann.root, ...UNDO['a reset']);
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect(await contents(ben.memory)).toEqual(['Cart: regretted fact']);
});

test('a deletion whose own commit is reverted is written again', async () => {
  const { ann, ben, note } = await afterSharing();
  await ann.memory.forget(note.id);
  await publish(ann);
  git(ann.root, ...UNDO['a revert']);
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect(await contents(ben.memory)).toEqual(['Cart: regretted fact']);
});

test.each([true, false])('what is made personal leaves the team (reverted: %s)', async (isReverted) => {
  const { ann, ben, note } = await afterSharing();
  await ann.memory.graph.deleteEntities([note.name, 'Cart']);
  await ann.memory.add({ content: 'regretted note', personal: true });
  await ann.memory.graph.createEntities([{ name: 'Cart', observations: ['regretted fact', 'mine'], personal: true }]);
  if (isReverted) git(ann.root, ...UNDO['a revert']);
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect(await contents(ben.memory)).toEqual([]);
  expect(sharedText(ben)).not.toContain(isReverted ? 'regretted' : 'mine');

  await ben.memory.graph.createEntities([{ name: 'Cart', observations: ['From Ben'] }]);
  await publish(ben);
  follow(ann, ben);
  expect(await ann.memory.sync()).toMatchObject({ sent: 0 });
  expect((await contents(ann.memory)).sort()).toEqual(['Cart: regretted fact\nmine', 'regretted note']);
});

test('a secret holds back no deletion, but a rewritten note keeps its text while git does', async () => {
  const { ann, ben, note } = await afterSharing();
  await ann.memory.update(note.id, { content: `now ${KEY}` });
  await ann.memory.graph.addObservations([{ entityName: 'Cart', contents: [KEY] }]);
  await ann.memory.graph.deleteObservations([{ entityName: 'Cart', observations: ['regretted fact'] }]);
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect((await contents(ben.memory)).sort()).toEqual(['Cart', 'regretted note']);

  git(ann.root, 'reset', '--hard', 'HEAD~2');
  await publish(ann);
  follow(ben, ann);
  await ben.memory.sync();
  expect(sharedText(ben) + (await contents(ben.memory))).not.toMatch(/regretted|AKIA/);
});

test('what nobody deleted is kept, and its author writes it again', async () => {
  const { ann, ben } = await afterSharing();
  git(ann.root, ...UNDO['a revert']);
  follow(ben, ann);
  await ben.memory.tags.add('Cart', ['wanted']);
  await ben.memory.sync();
  expect(await contents(ben.memory)).toHaveLength(2);
  expect(sharedText(ben)).toContain('regretted fact');
  expect(sharedText(ben)).not.toContain('regretted note');
  await ann.memory.sync();
  expect(sharedText(ann)).toContain('regretted note');
});

test('deleting the folder has everything written afresh, without deleted text', async () => {
  const { ben, note } = await afterSharing();
  await ben.memory.forget(note.id);
  writeFiles(ben.root, { [FOLDER]: null });
  await ben.memory.sync();
  commitAll(ben.root);
  expect(sharedText(ben)).toContain('regretted fact');
  expect(sharedText(ben)).not.toContain('regretted note');
  expect(await ben.memory.sync()).toMatchObject({ received: 0, sent: 0 });
});
