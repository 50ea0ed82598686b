import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { textsOf } from '../test/memory/team.js';
import { holding, isCommit, relayTo } from './relay.js';
import { usePostgres } from './server.js';
import { cloneOf, converge, memberAt, newOrigin, notesOf, share, teamOf } from './team.js';

const postgres = usePostgres();
const WRITER = fileURLToPath(new URL('./writer.mjs', import.meta.url));

test('a transaction that commits late is not skipped, and no reader waits for it', async () => {
  const { url, urlOf, sql } = await postgres.database();
  const slow = await holding(postgres.port, isCommit);
  const [late, quick, reader] = await teamOf(urlOf(slow), url, url);
  await share(reader, 'First');
  const syncs = [share(late, 'Began early')];
  await slow.reached;
  syncs.push(share(quick, 'Began later'));
  await expect.poll(() => sql('SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1);
  expect(await reader.memory.sync()).toMatchObject({ received: 0 });
  slow.release();
  await Promise.all(syncs);
  for (const member of [reader, late, quick]) {
    await member.memory.sync();
    expect(await notesOf(member)).toEqual(['Began early', 'Began later', 'First']);
  }
});

test.each(['lose', 'deafen'] as const)('a connection may be cut at any message: %s', async (fate) => {
  const { url, urlOf, sql } = await postgres.database();
  let left = 0;
  const port = await relayTo(postgres.port, () => (left-- === 0 ? fate : 'pass'));
  const [ann, bob] = await teamOf(`${urlOf({ port })}?sslmode=disable`, url);
  await ann.memory.add({ content: 'Prices are in cents' });
  let cuts = 0;
  // The first cuts fall in the making of the schema, and the last in the commit.
  for (let isDone = false; !isDone; cuts++) {
    left = cuts;
    await sql('DROP SCHEMA IF EXISTS cograph CASCADE');
    isDone = await ann.memory.sync().then(
      () => true,
      (error) => {
        expect(error.code, error.message).toBe('BACKEND_UNAVAILABLE');
        return false;
      },
    );
    await bob.memory.sync();
    expect([0, 4]).toContain((await sql('SELECT FROM cograph.records')).length);
  }
  expect(cuts).toBeGreaterThan(20);
  await converge([ann, bob]);
  expect(await notesOf(bob)).toEqual(['Prices are in cents']);
});

test('after a restore from an older dump, any replica brings back notes and deletions', async () => {
  const { url, dump, restore, text } = await postgres.database();
  const [ann, bob, cat] = await teamOf(url, url, url);
  const { id } = await share(ann, 'The walrus is gone');
  await cat.memory.sync();
  const older = dump();
  await share(ann, 'After the dump');
  await ann.memory.forget(id);
  await converge([ann, bob]);
  restore(older);
  // The server passes Bob's position again before he looks, and Ann never comes back.
  for (const count of [1, 2, 3]) await share(cat, `Since ${count}`);
  expect(await bob.memory.teamStore()).toMatchObject({ unsent: 2 });
  await converge([bob, cat]);
  expect(await notesOf(cat)).toEqual(['After the dump', 'Since 1', 'Since 2', 'Since 3']);
  expect(text()).not.toContain('walrus');
});

test("a write that is ahead of its writer's cursor is missed when a restore takes it", async () => {
  const { url, urlOf, dump, restore } = await postgres.database();
  const slow = await holding(postgres.port, (message) => message.includes('READ COMMITTED'));
  const [ann, bob] = await teamOf(urlOf(slow), url);
  await share(bob, 'First');
  const sharing = share(ann, 'From Ann');
  await slow.reached;
  await share(bob, 'In between');
  const older = dump();
  slow.release();
  await sharing;
  restore(older);
  await converge([ann, bob]);
  expect(await notesOf(bob)).toEqual(['First', 'From Ann', 'In between']);
});

test('a restore between reading and writing starts the sync again', async () => {
  const { url, urlOf, dump, restore, text } = await postgres.database();
  const slow = await holding(postgres.port, (message) => message.includes('READ COMMITTED'));
  const [ann, bob] = await teamOf(urlOf(slow), url);
  await share(bob, 'First');
  const older = dump();
  await share(bob, 'After the dump');
  const sharing = share(ann, 'From Ann');
  await slow.reached;
  restore(older);
  slow.release();
  await sharing;
  for (const note of ['After the dump', 'From Ann']) expect(text()).toContain(note);
});

test('a half-restored or newer database is left alone', async () => {
  const { url, sql, text } = await postgres.database();
  const [ann] = await teamOf(url);
  await ann.memory.sync();
  await sql('UPDATE cograph.version SET format = 99');
  await expect(share(ann, 'Too early')).rejects.toMatchObject({ code: 'MEMORY_TOO_NEW' });
  await sql('DELETE FROM cograph.version');
  await expect(ann.memory.sync()).rejects.toThrow('is being restored');
  expect(text()).not.toContain('Too early');
});

test('a sync that waits for the server can be cancelled, and reads go on meanwhile', async () => {
  const { urlOf } = await postgres.database();
  const slow = await holding(postgres.port, isCommit);
  const [ann] = await teamOf(urlOf(slow));
  await ann.memory.add({ content: 'Prices are in cents' });
  const cancel = new AbortController();
  const syncing = ann.memory.sync({ signal: cancel.signal });
  await slow.reached;
  expect(await notesOf(ann)).toEqual(['Prices are in cents']);
  cancel.abort();
  await expect(syncing).rejects.toMatchObject({ code: 'ABORTED' });
  expect(await ann.memory.teamStore()).toMatchObject({ unsent: 1 });
});

test('20 clients that find an empty database at once make one schema and one repository', async () => {
  const { url, sql } = await postgres.database();
  const team = await teamOf(...Array.from({ length: 20 }, () => url));
  for (const [at, { memory }] of team.entries()) await memory.graph.createEntities([{ name: `Entity ${at}` }]);
  await Promise.all(team.map(({ memory }) => memory.sync()));
  expect(await sql('SELECT format FROM cograph.version')).toEqual([{ format: 1 }]);
  expect(await sql('SELECT count(DISTINCT owner)::int FROM cograph.records GROUP BY repository')).toEqual([
    { count: 20 },
  ]);
});

test('20 writing processes lose nothing to kills, cuts, a crash and a restore', async () => {
  const database = await postgres.database();
  let [commits, cuts] = [0, 0];
  const port = await relayTo(postgres.port, (message, hasWritten) => {
    if (!isCommit(message, hasWritten) || ++commits % 5 > 0) return 'pass';
    return cuts++ % 2 === 0 ? 'lose' : 'deafen';
  });
  const origin = newOrigin();
  const roots = Array.from({ length: 20 }, () => cloneOf(origin));
  const acknowledged = { saved: [] as string[], sent: [] as string[] };
  let [started, complaints] = [0, ''];
  const start = (root: string) => {
    const env = { ...process.env, COGRAPH_MEMORY_URL: database.urlOf({ port }) };
    const child = spawn(process.execPath, [WRITER, root, `writer ${started++}`], { env });
    const closed = once(child, 'close');
    child.stderr.on('data', (text) => {
      complaints += text;
    });
    createInterface(child.stdout).on('line', (line) =>
      acknowledged[line.startsWith('saved') ? 'saved' : 'sent'].push(line.replace(/^\w+ /, '')),
    );
    const kill = async () => {
      child.kill('SIGKILL');
      await closed;
    };
    onTestFinished(kill);
    return kill;
  };
  const moreSent = async (count: number) => {
    const goal = acknowledged.sent.length + count;
    await expect.poll(() => complaints || acknowledged.sent.length >= goal, { timeout: 200_000 }).toBe(true);
  };
  const writers = roots.map(start);
  await moreSent(20);
  const older = database.dump();
  for (const [at, root] of roots.slice(0, 5).entries()) {
    await writers[at]?.();
    writers[at] = start(root);
  }
  await moreSent(15);

  await postgres.kill();
  const beforeCrash = [...acknowledged.sent];
  await postgres.start();
  expect(await database.sql('SELECT FROM cograph.version')).toHaveLength(1);
  const held = database.text();
  expect(beforeCrash.filter((name) => !held.includes(`"${name}"`))).toEqual([]);
  await moreSent(15);

  // As an administrator would, since a restore needs every table to itself.
  await postgres.sql('postgres', `ALTER DATABASE ${database.name} CONNECTION LIMIT 0`);
  await postgres.sql('postgres', "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'team'");
  database.restore(older);
  await postgres.sql('postgres', `ALTER DATABASE ${database.name} CONNECTION LIMIT -1`);
  await moreSent(15);
  await Promise.all(writers.map((kill) => kill()));

  expect(cuts).toBeGreaterThan(5);
  const team = await Promise.all([...roots, cloneOf(origin)].map((root) => memberAt(root, database.url)));
  await converge(team);
  const texts = await textsOf(await memberAt(roots[0] ?? '', undefined));
  expect(acknowledged.saved.filter((name) => texts[name]?.[0] !== name)).toEqual([]);
});
