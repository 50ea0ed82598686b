import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { contents } from './stores.js';
import { type Clone, clones, converge, FOLDER, sharedText, wallClock } from './team.js';

const YEAR = 365 * 86_400_000_000;

const describe = ({ memory }: Clone, description: string, name = 'Cart') =>
  memory.graph.upsertEntity({ name, description });

const sharedRecords = (clone: Clone) =>
  sharedText(clone)
    .split('\n')
    .flatMap((line) => (line.includes('"clock"') ? [JSON.parse(line)] : []));

const timelyRecords = (clone: Clone) => sharedRecords(clone).filter(({ clock }) => clock < Date.now() * 1000 + YEAR);

test.each([2, 11, 500, -11, -56])('a write under a clock %i years off harms no other', async (years) => {
  const [[ann, ben], tick] = [await clones(2), wallClock()];
  await ann.memory.add({ content: 'before' });
  tick(years);
  await ann.memory.add({ content: 'during' });
  tick();
  await ann.memory.add({ content: 'after' });
  await converge([ann, ben]);
  expect((await contents(ben.memory)).sort()).toEqual(['after', 'before', 'during']);
  expect(timelyRecords(ann)).toEqual(sharedRecords(ann));
  expect(sharedRecords(ann).filter(({ at }) => Date.parse(at) > Date.now())).toEqual([]);
});

test("an edit under a wrong clock beats what it replaced, and not a teammate's later one", async () => {
  const [[ann, ben], tick] = [await clones(2), wallClock()];
  for (const name of ['Cart', 'Shop']) await describe(ben, 'first', name);
  await converge([ann, ben]);
  tick(11);
  for (const name of ['Cart', 'Shop']) await describe(ann, 'ahead', name);
  tick();
  await describe(ben, 'later');
  tick();
  await converge([ann, ben]);
  expect((await contents(ann.memory)).sort()).toEqual(['Cart: later', 'Shop: ahead']);
});

test.each([
  [11, 0],
  [11, 1],
  [-11, 0],
])('a record shared under a clock %i years off can be edited and deleted (clone %i last)', async (years, last) => {
  const [team, tick] = [await clones(2), wallClock()];
  tick(years);
  await describe(team[0], 'wrong');
  await team[0].memory.sync();
  tick();
  await converge(team);
  await describe(team[1 - last], 'earlier');
  tick();
  await describe(team[last], 'later');
  await describe(team[last], 'unrelated', 'Shop');
  await converge(team);
  expect((await contents(team[0].memory)).sort()).toEqual(['Cart: later', 'Shop: unrelated']);
  const isShop = ({ owner }) => owner === 'Shop';
  expect(timelyRecords(team[0]).filter(isShop)).toEqual(sharedRecords(team[0]).filter(isShop));

  await team[1].memory.graph.deleteEntities(['Cart']);
  await converge(team);
  tick(12);
  await converge(team);
  expect(await contents(team[0].memory)).toEqual(['Shop: unrelated']);
});

test.each([-2, -11, -56])('a machine %i years behind takes everything in, and its edits count', async (years) => {
  const [[ann, ben], tick] = [await clones(2), wallClock('2029-01-01')];
  for (const name of ['Cart', 'Shop']) await describe(ann, 'first', name);
  await ann.memory.sync();
  tick(years);
  await converge([ann, ben]);
  await describe(ben, 'edited');
  await ben.memory.graph.deleteEntities(['Shop']);
  await ben.memory.sync();
  tick();
  await converge([ann, ben]);
  expect(await contents(ann.memory)).toEqual(['Cart: edited']);
});

test('a store whose clock was left in the future shares timely records', async () => {
  const [[ann, ben], tick] = [await clones(2), wallClock()];
  await describe(ann, 'followed the clock');
  const db = openDatabase((await ann.memory.health()).path);
  db.exec(`UPDATE records SET clock = clock + ${11 * YEAR};
    UPDATE settings SET value = value + ${11 * YEAR} WHERE name = 'clock'`);
  db.close();
  tick();
  await describe(ben, 'later');
  await describe(ann, 'new', 'Shop');
  await converge([ann, ben]);
  expect((await contents(ann.memory)).sort()).toEqual(['Cart: later', 'Shop: new']);
  expect(timelyRecords(ann)).toEqual(sharedRecords(ann));
});

test('change files from the future are read, lose to later edits, and are repeated for older readers', async () => {
  const [[ann, ben], tick] = [await clones(2), wallClock()];
  for (const name of ['Cart', 'Shop', 'Till']) await describe(ann, 'first', name);
  await converge([ann, ben]);
  tick();
  const stamp = { origin: 'cat#1', at: new Date().toISOString(), clock: Date.now() * 1000 + 11 * YEAR };
  const lines = [
    { format: 'cograph-memory-changes', version: 1 },
    ...['Cart', 'Shop', 'Till'].map((owner) => ({ kind: 'description', owner, value: 'ahead', ...stamp })),
  ];
  writeFiles(ann.root, { [`${FOLDER}/ahead.jsonl`]: lines.map((line) => JSON.stringify(line)).join('\n') });
  tick();
  await describe(ben, 'later');
  await ben.memory.graph.deleteEntities(['Till']);
  await converge([ann, ben]);
  expect((await contents(ann.memory)).sort()).toEqual(['Cart: later', 'Shop: ahead']);
  const seenByOlder = timelyRecords(ann)
    .filter(({ kind }) => kind === 'description')
    .sort((a, b) => a.clock - b.clock);
  expect(Object.fromEntries(seenByOlder.map(({ owner, value }) => [owner, value]))).toEqual({
    Cart: 'later',
    Shop: 'ahead',
  });
});
