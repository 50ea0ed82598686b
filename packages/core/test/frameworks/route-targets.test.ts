import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { callersOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const FILES = {
  'package.json': '{ "main": "server/app.ts", "dependencies": { "express": "5", "cors": "2" } }',
  'server/app.ts': `import cors from 'cors';
    import express from 'express';
    import { drop, myself, one, page } from './handlers';
    const app = express();
    const api = express.Router();
    app.use('/api', api);
    api.get('/users/:id', one);
    api.get('/people/:id', one);
    api.get('/users/me', myself);
    api.delete('/users/:id', drop);
    api.options('/ping', cors);
    app.get('/:slug', page);`,
  'server/handlers.ts': `export function one() { return process.env.REGION; }

    export function myself() { return 2; }

    export function drop() { return 3; }

    export function page() { return 4; }`,
  'web/client.ts': `export const loadUser = (id) => fetch('/api/users/' + id);
    export const loadPerson = (id) => fetch('/api/people/' + id);
    export const ping = () => fetch('/api/ping', { method: 'OPTIONS' });
    export const lost = () => fetch('/api/teams/1/users', { method: 'POST' });`,
  'web/user.test.ts': "import { loadUser } from './client'; loadUser(1);",
  'web/me.test.ts': "fetch('/api/users/me');",
};

test('a route is named by its pattern in any spelling, or by a URL', async () => {
  const project = await projectOf(FILES);
  const handlerOf = async (route: string) => (await project.blast(`route:${route}`)).target.replace(/.*#/, '');
  for (const url of ['/api/users/{id}', '/api/users/:userId', '/api/users/<int:pk>', 'api/users/42/'])
    expect(await handlerOf(`GET ${url}`), url).toBe('one');
  expect(await handlerOf('get https://example.com/api/users/42?full=1')).toBe('one');
  expect(await handlerOf('/api/users/me')).toBe('myself');
  expect(await handlerOf('DELETE /api/users/me')).toBe('drop');
  expect((await project.tests(['route:/api/users/me'])).tests).toEqual(['web/me.test.ts']);
  expect((await project.effects('route:/api/people/1')).effects).toMatchObject([{ kind: 'environment' }]);
});

test('the callers of a route are not the clients of its handler’s other routes', async () => {
  const project = await projectOf(FILES);
  const callers = await callersOf(project, 'route:GET /api/users/7');
  expect(callers).toContain('web/client.ts loadUser');
  expect(callers).not.toContain('web/client.ts loadPerson');
  expect(await callersOf(project, 'route:/api/ping')).toEqual(['web/client.ts ping']);
  expect((await project.blast('route:/api/ping')).dependents.map(({ path }) => path)).toContain('web/client.ts');
});

test.each([
  ['route:/api/users/42', 'AMBIGUOUS', /route:DELETE \/api\/users\/{id}\n {2}route:GET \/api\/users\/{id}/],
  ['route:GET /api/user/42', 'NOT_FOUND', /Did you mean: .*route:GET \/api\/users\/{id}/],
  ['route:PUT /api/people/42', 'NOT_FOUND', /Did you mean: route:GET \/api\/people\/{id}/],
  ['route:GET', 'INVALID_INPUT', /route:GET \/users/],
  ['route:', 'INVALID_INPUT', /route:GET \/users/],
])('%s is refused', async (target, code, message) => {
  await expect((await projectOf(FILES)).blast(target)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('one path in two services is told apart by its handlers', async () => {
  const service = "import express from 'express'; function health() {} express().get('/health', health);";
  const project = await projectOf({ 'a/app.ts': service, 'b/app.ts': service });
  await expect(project.blast('route:GET /health')).rejects.toThrow('a/app.ts#health\n  b/app.ts#health');
});

test('routes are filtered by a part of a path or a handler, or by a URL', async () => {
  const project = await projectOf(FILES);
  const listed = async (filter: string) =>
    (await project.routes(filter)).routes.map(({ method, path }) => `${method} ${path}`);
  expect(await listed('/api/users/42')).toEqual(['DELETE /api/users/{id}', 'GET /api/users/{id}']);
  expect(await listed('GET users')).toEqual(['GET /api/users/me', 'GET /api/users/{id}']);
  expect(await listed('DELETE')).toEqual(['DELETE /api/users/{id}']);
  expect(await listed('MYSELF')).toEqual(['GET /api/users/me']);
  expect((await project.routes('POST teams')).unmatched).toHaveLength(1);
  expect((await project.routes('GET teams')).unmatched).toEqual([]);
});

test('a search for a URL finds its handler, which has none of its words', async () => {
  const project = await projectOf(FILES);
  const first = async (query: string) => (await project.search(query)).results[0]?.id;
  expect(await first('/api/users/me')).toBe('server/handlers.ts#myself');
  expect(await first('DELETE /api/users/42')).toBe('server/handlers.ts#drop');
  expect(await first('why is `GET /api/people/{id}` slow?')).toBe('server/handlers.ts#one');
  expect(await first('/loadPerson')).toBe('web/client.ts#loadPerson');
});

test('a memory on a route hangs on its handler, and stays there when the path changes', async () => {
  const root = makeFolder(FILES);
  const project = await openAt(root);
  await project.memory.add({ content: 'Only soft deletes', anchors: ['route:DELETE /api/users/{id}'] });
  writeFiles(root, { 'server/app.ts': FILES['server/app.ts'].replace("'/api'", "'/v2'") });
  expect((await project.blast('route:DELETE /v2/users/1')).memories).toMatchObject([
    { status: 'current', anchors: [{ path: 'server/handlers.ts', symbol: 'drop' }] },
  ]);
  await expect(project.memory.add({ content: 'Lost', anchors: ['route:PUT /no/where'] })).rejects.toThrow('No route');
});
