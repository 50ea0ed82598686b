// Whole paths, wrappers and what a route means for an answer. Express and fetch stand in for all frameworks here.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { dependentsOf, routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const SERVER = {
  'package.json': '{ "main": "server/app.ts", "dependencies": { "express": "5" } }',
  'server/paths.ts': "export const API = '/api';\nexport const Paths = { users: `${API}/users` };",
  'server/handlers.ts':
    'export function show() {}\nexport function remove() {}\nexport function me() {}\nexport function guard() {}\nexport function health() {}',
  'server/users.ts': `import { Router } from 'express';
import { guard, me, remove, show } from './handlers';
export const users = Router();
users.use(guard);
users.get('/me', me).get('/:id', show);
export function addRemoval(router: Router) { router.delete('/:id', remove); }`,
  'server/app.ts': `import express from 'express';
import { health } from './handlers';
import { Paths } from './paths';
import { addRemoval, users } from './users';
export const app = express();
addRemoval(users);
app.use(Paths.users, users);
app.get('/health', health);`,
};

test('a path is put together from constants, mounts and routers that are passed around', async () => {
  expect(await routesOf(await projectOf(SERVER))).toEqual([
    'GET /api/users/me me',
    'DELETE /api/users/{id} remove',
    'GET /api/users/{id} show',
    'GET /health health',
  ]);
});

test('each router that one function makes is another, with what that function gave it', async () => {
  const project = await projectOf({
    ...SERVER,
    'server/users.ts': '',
    'server/app.ts': `import express from 'express';
import { guard, health, me, show } from './handlers';
function createRouter() { const router = express.Router(); router.use(guard); return router; }
function createUsers() { const router = createRouter(); router.get('/me', me); return router; }
const app = express();
const status = createRouter();
status.get('/health', health);
app.use('/status', status);
app.use('/users', createUsers().get('/:id', show));`,
  });
  expect(await routesOf(project)).toEqual(['GET /status/health health', 'GET /users/me me', 'GET /users/{id} show']);
  expect((await project.blast('guard')).routes).toHaveLength(3);
});

const CLIENT = `export class Client {
  base: string;
  constructor(options = {}) { this.base = options.base || '/api'; }
  send(path, method) { let url; if (path.startsWith('http')) { url = path; } else { url = this.base + path; } return fetch(url, { method }); }
  get = (path) => this.send(path, 'GET');
  drop(path) { return this.send(path, 'DELETE'); }
}
export const client = new Client();
export function useApi() { const load = (path) => client.get(path); return { load }; }
export const useLoad = () => useCallback(async (url) => client.get(url), []);
export abstract class Resource { abstract route: string; one(id) { return client.get(\`\${this.route}/\${id}\`); } }`;

test.each([
  ['fetch', 'fetch(`/api/users/${id}?full=1`)', 'GET /api/users/{id} show < web/page.ts page'],
  ['a method', "fetch('/api/users/' + id, { method: 'delete' })", 'DELETE /api/users/{id} remove < web/page.ts page'],
  [
    'a word ahead of a parameter',
    "fetch('http://localhost:3000/api/users/me')",
    'GET /api/users/me me < web/page.ts page',
  ],
  ['a base from a setting', 'fetch(`${process.env.API}/health`)', 'GET /health health < web/page.ts page'],
  ['a tail', 'fetch(`${process.env.API}/users/me`)', 'GET /api/users/me me < web/page.ts page?'],
  [
    'a base that may be another site',
    "fetch(`${JSON.parse(id).site ?? 'https://example.com'}/health`)",
    'GET /health health < web/page.ts page?',
  ],
  ['a wrapper', 'client.drop(`/users/${id}`)', 'DELETE /api/users/{id} remove < web/page.ts page'],
  ['a hook around it', "{ const { load } = useApi(); load('/users/me'); }", 'GET /api/users/me me < web/page.ts page'],
  ['a callback that a hook keeps', "useLoad()('/users/me')", 'GET /api/users/me me < web/page.ts page'],
  ['a subclass', 'new Users().one(id)', 'GET /api/users/{id} show < web/page.ts page'],
])('a request is followed through %s', async (_, code, expected) => {
  const project = await projectOf({
    ...SERVER,
    'web/client.ts': CLIENT,
    'web/page.ts': `import { client, Resource, useApi, useLoad } from './client';\nclass Users extends Resource { route = '/users'; }\nexport const page = (id) => ${code};`,
  });
  const linked = (await routesOf(project)).map((route) => route.replace(/ < web\/client[^<]*?(?= <|$)/, ''));
  expect(linked.filter((route) => route.includes('<'))).toEqual([expected]);
});

test('a request that no route serves is listed, and one to another site is not', async () => {
  const page = "fetch(`/api/teams/${id}`, { method: 'POST' });\nfetch('https://example.com/health');";
  const { routes, unmatched } = await (await projectOf({ ...SERVER, 'web/page.ts': page })).routes();
  expect(unmatched).toEqual([{ path: 'web/page.ts', line: 1, method: 'POST', url: '/api/teams/{}' }]);
  expect(routes.flatMap(({ clients }) => clients)).toEqual([]);
});

test('a test reaches the routes that it requests, and all of them only where its URL cannot be read', async () => {
  const request = (url) => `import { app } from './server/app';\napp.listen();\ntest('a', () => fetch(${url}));`;
  const project = await projectOf({
    ...SERVER,
    'show.test.ts': request("'/api/users/1'"),
    'health.test.ts': request("'/health'"),
    'any.test.ts': request('urlOf(1)'),
  });
  expect(await project.tests(['show'])).toMatchObject({
    tests: ['any.test.ts', 'show.test.ts'],
    complete: true,
    unknowns: [],
  });
  expect((await project.tests(['guard'])).tests).toEqual(['any.test.ts', 'show.test.ts']);
  expect(await dependentsOf(project, 'show')).toEqual(['server/users.ts', 'show.test.ts']);
  expect((await project.blast('guard')).routes.map(({ path }) => path).sort()).toEqual([
    '/api/users/me',
    '/api/users/{id}',
    '/api/users/{id}',
  ]);
  expect(await project.callers('remove')).toMatchObject({
    complete: false,
    unknowns: [{ code: 'route_without_client' }],
  });
});

test('two services that serve one path stay apart', async () => {
  const service = (name) => ({
    [`${name}/app.ts`]: "import express from 'express';\nfunction health() {}\nexpress().get('/health', health);",
    [`${name}/probe.ts`]: "fetch('/health');",
  });
  const project = await projectOf({
    ...service('orders'),
    ...service('stock'),
    'ops.ts': "fetch('http://stock:80/health');",
  });
  expect(await routesOf(project)).toEqual([
    'GET /health health < orders/probe.ts',
    'GET /health health < ops.ts < stock/probe.ts',
  ]);
});

test('after any edits the routes and their clients equal a fresh build', async () => {
  const files = {
    ...SERVER,
    'web/client.ts': CLIENT,
    'web/page.ts': "import { client } from './client';\nexport const page = () => client.get('/users/me');",
  };
  const edits = [
    ['server/paths.ts', "'/api'", "'/v2'"],
    ['server/app.ts', 'addRemoval(users);', ''],
    ['server/app.ts', 'export const app', '\n\nexport const app'],
    ['server/users.ts', "'/me'", "'/self'"],
    ['server/handlers.ts', 'function me', 'function self'],
    ['server/handlers.ts', 'export function show', '\n\nexport function show'],
    ['web/client.ts', "'/api'", "'/v2'"],
    ['web/client.ts', "'GET'", "'DELETE'"],
    ['web/client.ts', 'return fetch(url, { method });', 'return this.get(url);'],
    ['web/page.ts', '/users/me', '/users/7'],
    ['web/client.ts', files['web/client.ts'], ''],
  ];
  const project = await projectOf(files);
  const stateOf = async (one) => [await one.routes(), (await one.blast('server/handlers.ts')).dependents];
  await fc.assert(
    fc.asyncProperty(fc.subarray(edits, { maxLength: 4 }), async (some) => {
      const edited = { ...files };
      for (const [path, before, after] of some) edited[path] = edited[path].replace(before, after);
      writeFiles(project.root, edited);
      expect(await stateOf(project)).toEqual(await stateOf(await openAt(makeFolder(edited))));
    }),
    { seed: seedOf(16), numRuns: 30 },
  );
});

test('a route that is reached only through a call by name is possible, and no such call crosses a request', async () => {
  const project = await projectOf({
    ...SERVER,
    'server/store.ts': 'export class Store { load() {} }',
    'server/handlers.ts': `import { Store } from './store';
export function show() { new Store().load(); }
export function me(anything) { anything.load(); }
export function health(anything) { anything.refresh(); }
export function guard() {}
export function remove() {}`,
    'web/page.ts': "export class Page { refresh() { fetch('/api/users/7'); } }",
  });
  const { routes } = await project.blast('Store.load');
  expect(routes.map(({ path, confidence }) => `${path} ${confidence}`)).toEqual([
    '/api/users/{id} exact',
    '/api/users/me possible',
  ]);
});

test("a wrapper in a test's base class is no request of its own", async () => {
  const project = await projectOf({
    ...SERVER,
    'test/base.ts': 'export class Suite { load(url) { return fetch(url); } }',
    'test/show.test.ts': "import { Suite } from './base';\ntest('a', () => new Suite().load('/api/users/1'));",
    'test/health.test.ts': "import { Suite } from './base';\ntest('a', () => new Suite().load('/health'));",
  });
  expect((await project.tests(['show'])).tests).toEqual(['test/show.test.ts']);
});
