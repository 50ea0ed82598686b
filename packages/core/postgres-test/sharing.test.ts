import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commitAll, git, makeFolder, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';
import { copyChanges, FOLDER, sharedText, textsOf, wallClock } from '../test/memory/team.js';
import { usePostgres } from './server.js';
import { cloneOf, converge, memberAt, newOrigin, notesOf, share, teamOf } from './team.js';

const postgres = usePostgres();

describe('what is shared', () => {
  test('a note arrives with its anchor, no file is written, and a second sync does nothing', async () => {
    const { url, name } = await postgres.database();
    const [ann, bob] = await teamOf(url, url);
    await ann.memory.add({ content: 'cartTotal is in cents' });
    expect(await ann.memory.teamStore()).toMatchObject({ state: 'ok', unsent: 1 });
    const { sent, files, teamStore } = await ann.memory.sync();
    expect(teamStore).toEqual({ address: `127.0.0.1:${postgres.port}/${name}`, received: 0, sent });
    expect([files, existsSync(join(ann.root, FOLDER))]).toEqual([[], false]);
    expect(await bob.memory.sync()).toMatchObject({ received: sent, sent: 0 });
    expect((await bob.project.blast('a.ts#cartTotal')).memories).toMatchObject([{ content: 'cartTotal is in cents' }]);
    for (const { memory } of [ann, bob]) {
      expect(await memory.sync()).toMatchObject({ received: 0, sent: 0 });
      expect(await memory.teamStore()).toMatchObject({ state: 'ok', unsent: 0 });
    }
  });

  test('personal notes, checkpoints and secrets stay home', async () => {
    const { url, text } = await postgres.database();
    const [ann] = await teamOf(url);
    const mine = await ann.memory.add({ content: 'I dislike walruses', personal: true, tags: ['walrus'] });
    await ann.memory.checkpoints.save('Halfway through the walrus', ['feed the walrus']);
    const secret = await ann.memory.add({ content: 'The walrus is at postgres://app:Xk29fLq8Zr7w@db.internal/app' });
    await ann.memory.add({ content: 'Prices are in cents' });
    expect((await ann.memory.sync()).heldBack).toMatchObject([{ id: secret.id }]);
    expect(await ann.memory.teamStore()).toMatchObject({ unsent: 0, heldBack: [{ id: secret.id }] });
    await ann.memory.forget(mine.id);
    await ann.memory.sync();
    expect(text()).toContain('Prices are in cents');
    expect(text()).not.toMatch(new RegExp(`walrus|checkpoint|${mine.id}|${secret.id}`));
  });

  test('a deletion takes the text from the server, and neither a replica nor an edit keeps it there', async () => {
    const { url, text } = await postgres.database();
    const [ann, bob, cat, dan] = await teamOf(url, url, url, url);
    const { id } = await share(ann, 'The walrus sleeps at noon');
    for (const { memory } of [bob, cat, dan]) await memory.sync();
    await bob.memory.update(id, { content: 'The walrus sleeps at one' });
    await bob.memory.sync();
    await cat.memory.update(id, { content: 'The walrus never sleeps' });
    await ann.memory.forget(id);
    await ann.memory.sync();
    expect(text()).not.toContain('walrus');
    await converge([dan, cat, bob, ann]);
    expect(text()).not.toContain('walrus');
    expect(await notesOf(dan)).toEqual([]);
    await share(dan, 'The walrus sleeps at noon');
    await converge([ann, bob, cat, dan]);
    expect(await notesOf(ann)).toEqual(['The walrus sleeps at noon']);
  });

  test.each(['UTF8', 'LATIN1'])('any text arrives as it was, in a database of %s', async (encoding) => {
    const { url } = await postgres.database(`OWNER team TEMPLATE template0 ENCODING '${encoding}'`);
    const [ann, bob] = await teamOf(url, url);
    const odd = [
      'a\0b',
      'a\0c',
      '\\u0000',
      '\'"{},\\ NULL $1',
      '日本語 🦭',
      'é',
      'e\u0301',
      '\ufeff\u2028x\r\n',
      '\uffff',
    ];
    const long = Array.from({ length: 9000 }, (_, at) => String.fromCodePoint(0x4e00 + ((at * 7919) % 20_000))).join(
      '',
    );
    const observations = [...odd, 'half \ud83e of a pair', long.repeat(100)];
    await ann.memory.graph.createEntities([...odd, long].map((name) => ({ name, tags: [name], observations: [name] })));
    await ann.memory.graph.createEntities([{ name: 'all', observations }]);
    await converge([ann, bob]);
    const texts = await textsOf(bob);
    expect(Object.keys(texts).sort()).toEqual([...odd, long, 'all'].sort());
    expect(texts.all).toEqual(observations.sort());
  });

  test('a dry run and a read-only member leave the database as it is', async () => {
    const { url, sql, text } = await postgres.database();
    const [ann, bob] = await teamOf(url, url);
    const reader = await memberAt(ann.root, url, { readOnly: true });
    await ann.memory.add({ content: 'From Ann' });
    expect((await ann.memory.sync({ dryRun: true })).sent).toBeGreaterThan(0);
    await reader.memory.sync();
    expect(await sql("SELECT FROM pg_namespace WHERE nspname = 'cograph'")).toEqual([]);
    await share(bob, 'From Bob');
    await reader.memory.sync();
    expect(await notesOf(ann)).toEqual(['From Ann', 'From Bob']);
    expect(text()).not.toContain('From Ann');
    await ann.memory.sync();
    expect(text()).toContain('From Ann');
  });

  test('a row that cannot be read is reported, and taken in once it can be', async () => {
    const { url, sql } = await postgres.database();
    const [ann, bob] = await teamOf(url, url);
    await share(ann, 'Prices are in cents');
    await sql(`UPDATE cograph.records SET body = replace(body, '"text"', '"later"')`);
    expect((await bob.memory.sync()).problems).toEqual([expect.stringContaining('is not a known field')]);
    await sql(`UPDATE cograph.records SET body = replace(body, '"later"', '"text"')`);
    expect((await bob.memory.sync()).problems).toEqual([]);
    expect(await notesOf(bob)).toEqual(['Prices are in cents']);
  });

  test('a clock that is decades ahead does not keep a later edit from winning', async () => {
    const { url } = await postgres.database();
    const [ann, bob] = await teamOf(url, url);
    const tick = wallClock();
    tick(30);
    await ann.memory.graph.createEntities([{ name: 'Cart', observations: ['wrong'] }]);
    await ann.memory.sync();
    tick();
    await bob.memory.sync();
    await bob.memory.graph.deleteObservations([{ entityName: 'Cart', observations: ['wrong'] }]);
    await converge([bob, ann]);
    expect(await textsOf(ann)).toEqual({ Cart: [] });
  });

  test('replicas converge after any edits, merges, syncs and restores', async () => {
    const database = await postgres.database();
    const team = await teamOf(database.url, database.url, database.url);
    await team[0].memory.sync();
    const kinds = fc.constantFrom('add', 'add', 'relate', 'delete', 'merge', 'sync', 'sync');
    const step = fc.tuple(fc.constantFrom(0, 1, 2), kinds, fc.nat(3), fc.nat(3));
    const runs = fc.sample(fc.array(step, { minLength: 25, maxLength: 25 }), { seed: seedOf(21), numRuns: 4 });
    for (const [run, steps] of runs.entries()) {
      const dump = run % 2 === 1 ? database.dump() : undefined;
      for (const [at, [who, kind, one, other]] of steps.entries()) {
        const { memory } = team[who];
        const [from, to] = [`${run} ${one}`, `${run} ${other}`];
        const known = await textsOf(team[who]);
        if (kind === 'add') await memory.graph.upsertEntity({ name: from, observations: [`step ${at}`] });
        else if (kind === 'delete') await memory.graph.deleteEntities([from]);
        else if (kind === 'sync') await memory.sync();
        else if (from === to || !known[from] || !known[to]) continue;
        else if (kind === 'relate') await memory.graph.createRelations([{ from, to, relationType: 'uses' }]);
        else await memory.maintenance.merge([from, to], to);
      }
      if (dump) database.restore(dump);
      await converge(team);
    }
    await converge([team[0], await memberAt(cloneOf(team[0].root), database.url)]);
  });
});

describe('beside change files', () => {
  test('a member who uses both carries notes and deletions each way', async () => {
    const { url, text } = await postgres.database();
    const [files, both, server] = await teamOf(undefined, url, url);
    const { id } = await share(files, 'From the walrus');
    await share(server, 'From the server');
    copyChanges(both, files);
    expect(await both.memory.sync()).not.toHaveProperty('leftToAuthors');
    copyChanges(files, both);
    await converge([files, both, server]);
    expect(await notesOf(files)).toEqual(['From the server', 'From the walrus']);

    await server.memory.forget(id);
    await converge([server, both]);
    copyChanges(files, both);
    await converge([files, both, server]);
    expect(await notesOf(files)).toEqual(['From the server']);
    expect(text()).not.toContain('walrus');
  });

  test('what went to one is still sent to the other, and files are written while the server is away', async () => {
    const { url, urlOf } = await postgres.database();
    const [ann] = await teamOf(url);
    await share(ann, 'First');
    await ann.memory.sync({ changeFiles: true });
    expect(sharedText(ann)).toContain('First');
    const refused = await memberAt(ann.root, urlOf({ password: 'wrong' }));
    await expect(share(refused, 'Second')).rejects.toThrow(/authentication failed.* commit \.cograph-memory/);
    expect(await ann.memory.teamStore()).toMatchObject({ unsent: 1 });
    expect((await ann.memory.sync()).teamStore?.sent).toBeGreaterThan(0);
  });
});

describe('which repository', () => {
  const longOrigin = () => {
    const origin = newOrigin();
    commitAll(origin);
    return origin;
  };
  /** The address is only ever read from git's config. */
  const from = (root: string, address: string) => {
    git(root, 'remote', 'set-url', 'origin', address);
    return root;
  };

  test('an origin, its clones and a shallow clone share, and another repository does not', async () => {
    const { url, sql } = await postgres.database();
    const origin = longOrigin();
    const team = await Promise.all(
      [origin, cloneOf(origin), cloneOf(origin, '--depth=1')].map((root) => memberAt(root, url)),
    );
    const stranger = await memberAt(newOrigin(), url);
    await stranger.memory.sync();
    expect(await sql('SELECT FROM cograph.names')).toEqual([]);
    for (const [at, member] of [...team, stranger].entries()) await share(member, `Note ${at}`);
    await converge(team);
    expect(await notesOf(team[0] as typeof stranger)).toEqual(['Note 0', 'Note 1', 'Note 2']);
    expect(await notesOf(stranger)).toEqual(['Note 3']);
  });

  test('what a shallow clone began joins the repository once a full clone knows both names', async () => {
    const { url, text } = await postgres.database();
    const origin = longOrigin();
    const shallow = await memberAt(from(cloneOf(origin, '--depth=1'), 'https://ci:walrus@git.invalid/Team/app'), url);
    const fork = await memberAt(from(cloneOf(origin), 'git@git.invalid:ann/app.git'), url);
    const full = await memberAt(from(cloneOf(origin), 'git@git.invalid:team/app.git'), url);
    const { id } = await share(shallow, 'From the shallow walrus');
    await share(fork, 'From the fork');
    await full.memory.sync();
    expect(await notesOf(full)).toEqual(['From the fork', 'From the shallow walrus']);
    await full.memory.forget(id);
    await converge([full, shallow, fork]);
    expect(await notesOf(shallow)).toEqual(['From the fork']);
    expect(text()).not.toContain('walrus');
  });

  test("neither another repository's address nor its history on a branch joins two", async () => {
    const { url } = await postgres.database();
    const app = await memberAt(from(cloneOf(newOrigin()), 'git@git.invalid:team/app.git'), url);
    const web = await memberAt(from(cloneOf(newOrigin()), 'git@git.invalid:team/web.git'), url);
    await share(app, 'Of the app');
    await share(web, 'Of the web');
    git(web.root, 'fetch', '-q', app.root, 'main');
    git(web.root, 'checkout', '-q', 'FETCH_HEAD');
    from(web.root, 'git@git.invalid:team/app.git');
    for (const { memory } of [web, app]) await memory.sync();
    expect([await notesOf(app), await notesOf(web)]).toEqual([['Of the app'], ['Of the web']]);
  });

  test('a name in cograph.json decides, even on a branch without it and outside git', async () => {
    const { url } = await postgres.database();
    const [template, shop] = await teamOf(url, url);
    const plain = await memberAt(makeFolder(), url);
    await expect(plain.memory.sync()).rejects.toThrow('name it under "repository"');
    for (const { root } of [shop, plain]) writeFiles(root, { 'cograph.json': '{ "repository": "Läden" }' });
    await share(template, 'Of the template');
    await share(shop, 'Of the shop');
    writeFiles(shop.root, { 'cograph.json': null });
    await converge([shop, plain]);
    expect(await notesOf(shop)).toEqual(['Of the shop']);
  });

  test("a sync takes in a linked repository's notes, and sends none of them", async () => {
    const { url, text } = await postgres.database();
    const [web] = await teamOf(url);
    const [api, teammate] = await teamOf(undefined, url);
    await web.project.link(api.root);
    await api.memory.add({ content: 'Not yet for the team' });
    await share(teammate, 'cartTotal is in cents');
    await web.memory.sync();
    expect(await notesOf(api)).toEqual(['Not yet for the team', 'cartTotal is in cents']);
    expect(await notesOf(web)).toEqual([]);
    expect(text()).not.toContain('Not yet');
  });
});
