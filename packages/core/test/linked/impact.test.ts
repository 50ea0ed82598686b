import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { API, brokenIn, CLIENT, chainOf, manifest, placesIn, server, WEB } from './support.js';

const system = () => chainOf({ api: API, client: CLIENT, web: WEB });
const edit = (root: string, path: string, from: string, to: string) =>
  writeFiles(root, { [path]: readFileSync(join(root, path), 'utf8').replace(from, to) });

test('a handler reaches the screens that use it, through a client’s package, and no others', async () => {
  const { api, client, web } = await system();
  const blast = await api.blast('query.ts#query');
  expect(placesIn(blast)).toEqual([
    'client/src/client.ts:4 Client.users',
    'web/src/users.ts:3 usersScreen',
    'web/src/main.ts:2 main',
  ]);
  expect(blast.elsewhere.map(({ repository, depth, via }) => [repository, depth, via])).toEqual([
    [client.root, 2, 'requests GET /api/users in api'],
    [web.root, 3, 'calls src/client.ts#Client.users in client'],
    [web.root, 4, 'calls src/users.ts#usersScreen'],
  ]);
  expect(blast.routes).toMatchObject([{ path: '/api/users', clients: [], elsewhere: [{ path: 'src/client.ts' }] }]);
  expect(blast).toMatchObject({ complete: true, unknowns: [] });
  expect(placesIn(await api.blast('query.ts#query', { depth: 2 }))).toHaveLength(1);
  expect(placesIn(await api.blast('handlers.ts'))).toContain('web/src/teams.ts:3 teamsScreen');
});

test('the old keys keep meaning this root, and the risk counts the rest', async () => {
  const { api, client } = await system();
  const linked = await api.blast('handlers.ts#listUsers');
  await api.unlink(client.root);
  const alone = await api.blast('handlers.ts#listUsers');
  expect(alone).toMatchObject({ elsewhere: [], linked: [], complete: false });
  for (const key of ['dependents', 'totals', 'tests', 'nearby', 'memories'] as const)
    expect(linked[key]).toEqual(alone[key]);
  expect(linked.risk.score).toBeGreaterThan(alone.risk.score);
  expect(linked.risk.reasons).toContain('2 source files in web depend on it');
});

test('a method that nobody calls does not reach every user of its class', async () => {
  const { client } = await system();
  expect(placesIn(await client.blast('src/client.ts#Client.ping'))).toEqual([]);
  expect(placesIn(await client.blast('src/client.ts#Client.constructor'))).toContain('web/src/api.ts:2 api');
});

test('every side is fresh, in a server too', async () => {
  const { api, web } = await system();
  const watching = await openAt(api.root, { watch: true });
  for (const project of [api, watching]) await project.blast('handlers.ts#listTeams');
  writeFiles(web.root, {
    'src/teams.ts': null,
    'src/new.ts': "import { api } from './api';\nexport const f = () => api.teams();",
  });
  for (const project of [api, watching]) {
    const answers = await Promise.all([project.blast('handlers.ts#listTeams'), project.blast('route:GET /api/teams')]);
    for (const answer of answers)
      expect(placesIn(answer)).toEqual(['client/src/client.ts:5 Client.teams', 'web/src/new.ts:2 f']);
  }
});

test('callers lists the lines one step away, with their source', async () => {
  const { api, client, web } = await system();
  writeFiles(web.root, {
    'src/loose.ts': "import { api } from './api';\nexport const f = (any) => [api, any.users()];",
  });
  const callers = await client.callers('Client.users', { source: true });
  expect(placesIn(callers)).toEqual(['web/src/users.ts:3 usersScreen', 'web/src/loose.ts:2 f?']);
  expect(callers).toMatchObject({ callers: [], complete: true });
  expect(callers.elsewhere[0]?.source).toBe('return api.users();');
  expect(placesIn(await client.callers('User.name'))).toEqual(['web/src/row.ts:3 row']);
  const ofRoute = await api.callers('route:GET /api/users');
  expect([placesIn(ofRoute), ofRoute.complete]).toEqual([['client/src/client.ts:4 Client.users'], true]);
});

test('a cycle of links ends, and brings the root’s own tests in', async () => {
  const { api, web } = await system();
  await web.link(api.root);
  writeFiles(api.root, {
    'users.test.ts': "import { Client } from '@acme/client';\nnew Client('').users();\n",
    'teams.test.ts': "import { Client } from '@acme/client';\nnew Client('').teams();\n",
    'query.ts': "import { Client } from '@acme/client';\nexport function query() { return new Client('').users(); }\n",
  });
  const blast = await api.blast('handlers.ts#listUsers');
  expect(blast.dependents).toContainEqual(
    expect.objectContaining({
      path: 'users.test.ts',
      depth: 2,
      via: 'calls ../client/src/client.ts#Client.users (line 2)',
    }),
  );
  expect(blast.elsewhere.some(({ repository }) => repository === api.root)).toBe(false);
  expect([blast.tests, (await api.tests(['handlers.ts#listUsers'])).tests]).toEqual([
    ['users.test.ts'],
    ['users.test.ts'],
  ]);
});

test('two applications that share a library do not serve each other’s requests', async () => {
  const other = { 'page.ts': "export const load = () => fetch('/api/users');" };
  const { api } = await chainOf({ api: API, library: { 'a.ts': '' }, other });
  expect(placesIn(await api.blast('handlers.ts#listUsers'))).toEqual([]);
});

test('a link that has gone, or cannot be read, makes the answers that it bears on incomplete', async () => {
  const { api, client, web } = await system();
  await api.blast('query.ts');
  renameSync(web.root, `${web.root}-moved`);
  const lost = { path: '../web', code: 'lost_link', reason: expect.stringContaining('cograph unlink ../web') };
  for (const answer of [await client.blast('User'), await client.callers('User'), await api.blast('query.ts')])
    expect(answer).toMatchObject({ complete: false, unknowns: [lost] });
  expect((await client.blast('User')).risk.level).not.toBe('low');
  expect(await client.diff()).toMatchObject({ complete: true });
  writeFiles(api.root, { 'own.ts': 'function own() {}\nown();\nexport {};\n' });
  expect(await api.blast('own.ts#own')).toMatchObject({ complete: true });

  renameSync(`${web.root}-moved`, web.root);
  writeFiles(web.root, { 'cograph.json': '{ "ignore": ' });
  expect((await client.blast('User')).unknowns).toMatchObject([
    { ...lost, reason: expect.stringContaining('cograph.json') },
  ]);
  expect((await client.checkLinks())[1]?.problem).toContain('cannot be read');
  writeFiles(web.root, { 'cograph.json': null });
  expect(await client.blast('User')).toMatchObject({ complete: true });
});

test('a linked index that is damaged is built again', async () => {
  const { client, web } = await system();
  const { indexPath } = await web.index();
  await web.close();
  const db = openDatabase(indexPath);
  db.exec("UPDATE facts SET surface = '{'");
  db.close();
  expect(placesIn(await client.callers('Client.users'))).toEqual(['web/src/users.ts:3 usersScreen']);
});

test('a file elsewhere that cannot be parsed, or an import without source, is an unknown', async () => {
  const { client, web } = await system();
  writeFiles(web.root, {
    'src/x.ts': "import { made } from '@acme/client/generated';\nmade();\n",
    'src/y.ts': 'const = ;',
  });
  expect((await client.blast('Client.users')).unknowns).toMatchObject([
    { path: '../web/src/x.ts', code: 'unresolved_import' },
  ]);
  writeFiles(web.root, { 'src/x.ts': "import { Client from '@acme/client';\n" });
  expect((await client.callers('Client.users')).unknowns).toMatchObject([
    { path: '../web/src/x.ts', code: 'syntax_error' },
  ]);
});

test('a diff lists the lines elsewhere that it breaks, and goes on from them', async () => {
  const { client, web } = await system();
  edit(client.root, 'src/client.ts', 'async users()', 'async people()');
  edit(client.root, 'src/client.ts', 'async teams()', 'async teams(page: number)');
  const diff = await client.diff();
  expect(brokenIn(diff)).toEqual([
    expect.stringMatching(/^src\/teams.ts:3 `Client.teams` .*page/),
    'src/users.ts:3 `Client.users` was renamed to `people`',
  ]);
  expect(placesIn(diff)).toContain('web/src/main.ts:2 main');
  expect(diff.broken).toEqual([]);
  expect(diff.risk.level).toMatch(/high|critical/);
  expect(await client.broken()).toMatchObject([
    { repository: web.root, path: 'src/teams.ts' },
    { repository: web.root },
  ]);
});

test('an export that is taken away breaks its importers, and an edit of a body nobody', async () => {
  const { client } = await system();
  edit(client.root, 'src/client.ts', '/api/teams', '/api/teams?all');
  expect([brokenIn(await client.diff()), placesIn(await client.diff())]).toEqual([
    [],
    ['web/src/teams.ts:3 teamsScreen'],
  ]);
  edit(client.root, 'src/index.ts', "export type { User } from './user';", '');
  expect(brokenIn(await client.diff())).toContain('src/row.ts:1 `User` is no longer exported by src/index.ts');
});

test('a route that moves breaks the request, and reaches the screens behind it', async () => {
  const { api } = await system();
  writeFiles(api.root, { 'server.ts': server('/api/people') });
  const diff = await api.diff();
  expect(brokenIn(diff)).toEqual(['src/client.ts:4 requests GET /api/users, which is now GET /api/people']);
  expect(placesIn(diff)).toContain('web/src/users.ts:3 usersScreen');
});

test('unused leaves out what is used elsewhere, and is sure of no export while a link is gone', async () => {
  const library = {
    'package.json': manifest({ name: '@acme/kit', private: true, main: 'src/main.ts' }),
    'src/main.ts': "import { cut } from './text';\ncut();\n",
    'src/text.ts':
      'function trim() {}\nexport function pad() { trim(); }\nexport function cut() {}\nexport function dead() {}\nfunction own() {}\n',
    'src/dates.ts': 'export function today() {}\n',
  };
  const app = {
    'main.ts':
      "import { pad } from '@acme/kit/src/text';\nimport { today } from '@acme/kit/src/dates';\npad(today());\n",
  };
  const projects = await chainOf({ library, app });
  const findings = async () =>
    (await projects.library.unused()).unused.map(({ path, symbol, confidence }) => `${path}#${symbol} ${confidence}`);
  expect(await findings()).toEqual(['src/text.ts#dead exact', 'src/text.ts#own exact']);
  renameSync(projects.app.root, `${projects.app.root}-moved`);
  expect((await findings()).filter((finding) => finding.endsWith('exact'))).toEqual(['src/text.ts#own exact']);
  expect((await projects.library.unused()).unknowns).toMatchObject([{ code: 'lost_link' }]);
  await projects.library.unlink(projects.app.root);
  expect(await findings()).toEqual(expect.arrayContaining(['src/dates.ts# exact', 'src/text.ts#pad exact']));
});

test('an answer has the notes on the code that it crosses into, and writes none', async () => {
  const { client, web } = await system();
  await web.memory.add({ content: 'It shows only the first page', anchors: ['src/users.ts#usersScreen'] });
  await web.memory.add({ content: 'Of another screen', anchors: ['src/teams.ts'] });
  const { path } = await web.memory.health();
  await web.close();
  edit(web.root, 'src/users.ts', 'api.users()', '[api.users()]');
  const before = readFileSync(path);
  const { linked, memories } = await client.blast('Client.users');
  expect(linked).toMatchObject([
    { repository: web.root, memories: [{ content: 'It shows only the first page', status: 'changed' }] },
  ]);
  expect([memories, readFileSync(path).equals(before)]).toEqual([[], true]);

  writeFileSync(path, 'not a database, though long enough to be taken for one');
  const warnings: string[] = [];
  const again = await openAt(client.root, { onWarning: (message: string) => warnings.push(message) });
  expect((await again.blast('Client.users')).linked).toMatchObject([{ memories: [] }]);
  expect(warnings).toEqual([expect.stringContaining(`The memories of ${web.root} are left out`)]);
});
