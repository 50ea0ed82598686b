import { expect, test } from 'vitest';
import { routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const HANDLERS = ['list', 'show', 'save', 'guard'].map((name) => `export function ${name}() {}`).join('\n');
const IMPORT = "import { guard, list, save, show } from './handlers';";

async function serverOf(dependency: string, files: Record<string, string>) {
  const manifest = JSON.stringify({ dependencies: { [dependency]: '1' } });
  const project = await projectOf({ 'package.json': manifest, 'handlers.ts': HANDLERS, ...files });
  const guarded = (await project.blast('handlers.ts#guard')).routes.map(({ method, path }) => `${method} ${path}`);
  return { project, routes: (await routesOf(project)).sort(), guarded: guarded.sort() };
}

test('Express: route chains, lists, and a table of routers', async () => {
  const { routes, guarded } = await serverOf('express', {
    'users.ts': `import express from 'express';${IMPORT}
export const users = express.Router();
users.route('/:id').get(show).put([guard, save]);
users.route('/').post((req, res) => res.end());
export const teams = express.Router().get(['/', '/all'], list);`,
    'app.ts': `import express, { type Request } from 'express';${IMPORT}
import { teams, users } from './users';
const app = express();
app.use(express.json());
[{ path: '/users', router: users }, { path: '/teams', router: teams }].forEach((row) => app.use(row.path, row.router));
app.get('env');
app.locals.cache.get('/key', list);
export const host = (req: Request) => req.get('/host', list);`,
  });
  expect(routes).toEqual([
    'GET /teams list',
    'GET /teams/all list',
    'GET /users/{id} show',
    'POST /users POST /',
    'PUT /users/{id} save',
  ]);
  expect(guarded).toEqual(['PUT /users/{id}']);
});

test('Express: CommonJS, and parameters without types', async () => {
  const { routes } = await serverOf('express', {
    'notes.js': `const router = require('express').Router();
const handlers = require('./handlers');
router.get('/', handlers.list);
module.exports = router;`,
    'setup.js': `module.exports = function (app) {
  app.use('/notes', require('./notes'));
  app.delete('/session', function (req, res) { res.end(); });
};`,
    'client.js': "exports.load = (server, body) => server.post('/notes', { body });",
    'app.js': `const express = require('express');
const app = express();
const v1 = express.Router();
require('./setup')(v1);
app.use('/v1', v1);`,
  });
  expect(routes).toEqual(['DELETE /v1/session DELETE /session', 'GET /v1/notes list']);
});

test('Koa: prefixes, nested routers, mounted applications and named routes', async () => {
  const { routes, guarded } = await serverOf('koa', {
    'users.ts': `import Router from '@koa/router';${IMPORT}
export const users = new Router({ prefix: '/users' });
users.use(guard);
users.get('user', '/:id', show).del('/:id', save);
export const files = new Router();
files.prefix('/files');
files.register('files.list', ['get', 'post'], [list]);`,
    'app.ts': `import Koa from 'koa';
import mount from 'koa-mount';
import Router from 'koa-router';
import { files, users } from './users';
const api = new Koa();
const router = new Router();
router.use('/v1', users.routes(), users.allowedMethods());
router.post('auth.info', async (ctx) => {});
api.use(router.routes()).use(files.middleware());
export function start(app: Koa = new Koa()) { app.use(mount('/api', api)); }`,
  });
  expect(routes).toEqual([
    'DELETE /api/v1/users/{id} save',
    'GET /api/files/files.list list',
    'GET /api/v1/users/{id} show',
    'POST /api/auth.info POST /auth.info',
    'POST /api/files/files.list list',
  ]);
  expect(guarded).toEqual(['DELETE /api/v1/users/{id}', 'GET /api/v1/users/{id}']);
});

test('Fastify: plug-ins, options and hooks', async () => {
  const { routes, guarded } = await serverOf('fastify', {
    'users.ts': `import type { FastifyPluginAsync } from 'fastify';${IMPORT}
const users: FastifyPluginAsync = async (f) => {
  f.get('/', { schema: {} }, list);
  f.route({ method: ['PUT', 'PATCH'], url: '/:id', preHandler: [guard], handler: save });
  f.get('/:id', { async handler() {} });
};
export default users;`,
    'auth.ts': `import fp from 'fastify-plugin';${IMPORT}
export default fp(async (fastify) => { fastify.addHook('onRequest', guard); fastify.get('/me', show); });`,
    'app.ts': `import Fastify from 'fastify';${IMPORT}
import auth from './auth';
const app = Fastify();
app.register(import('./users'), { prefix: '/users' });
app.register(async (admin) => {
  admin.register(auth, { prefix: '/ignored' });
  admin.post('/reset', save);
}, { prefix: '/admin' });`,
  });
  expect(routes).toEqual([
    'GET /admin/me show',
    'GET /users list',
    'GET /users/{id} GET /:id',
    'PATCH /users/{id} save',
    'POST /admin/reset save',
    'PUT /users/{id} save',
  ]);
  expect(guarded).toEqual(['GET /admin/me', 'PATCH /users/{id}', 'POST /admin/reset', 'PUT /users/{id}']);
});

test('Hono: chains, base paths and middleware below a path', async () => {
  const { routes, guarded } = await serverOf('hono', {
    'books.ts': `import { Hono } from 'hono';${IMPORT}
export const books = new Hono().basePath('/books').get('/', list).get('/:id', show).put((c) => c.text(''));`,
    'app.ts': `import { Hono } from 'hono';${IMPORT}
import { books } from './books';
const app = new Hono().basePath('/api');
app.use('/v1/*', guard);
app.route('/v1', books);
app.on(['PUT', 'POST'], '/cache', save);
export default app;`,
  });
  expect(routes).toEqual([
    'GET /api/v1/books list',
    'GET /api/v1/books/{id} show',
    'POST /api/cache save',
    'PUT /api/cache save',
    'PUT /api/v1/books/{id} PUT /:id',
  ]);
  expect(guarded).toEqual(['GET /api/v1/books', 'GET /api/v1/books/{id}', 'PUT /api/v1/books/{id}']);
});

test('Hono: a long chain is mounted whole', async () => {
  const links = Array.from({ length: 40 }, (_, at) => `.get('/r${at}', list)`).join('');
  const { routes } = await serverOf('hono', {
    'app.ts': `import { Hono } from 'hono';${IMPORT}\nconst many = new Hono()${links};\nnew Hono().route('/api', many);`,
  });
  expect(routes.filter((route) => route.startsWith('GET /api/r'))).toHaveLength(40);
});

test('a route whose path cannot be read is not listed, and answers about it are incomplete', async () => {
  const { project, routes } = await serverOf('express', {
    'app.ts': `import express from 'express';${IMPORT}
const app = express();
app.get(/^\\/old/, show);
function add(path) { app.get(path, list); }
add('/new');`,
  });
  expect(routes).toEqual(['GET /new list']);
  expect((await project.tests(['show'])).complete).toBe(false);
});

test.each(['/files/:name?', '/files{/:name}'])('%s is served with its parameter and without', async (path) => {
  const { routes } = await serverOf('express', {
    'app.ts': `import express from 'express';${IMPORT}\nexpress().get('${path}', show);`,
  });
  expect(routes).toEqual(['GET /files show', 'GET /files/{name} show']);
});

test('routers in a registry are served where the loop over their key mounts them', async () => {
  const project = await projectOf({
    'package.json': '{ "dependencies": { "koa": "2", "koa-router": "7" } }',
    'registry.ts': `export enum Hook { Api, Login }
export class Plugins {
  static add(entries) {}
  static of(hook) { return []; }
  static get logins() { return Plugins.of(Hook.Login); }
}`,
    'chat/plugin.json': '{ "id": "chat" }',
    'chat/index.ts': `import Router from 'koa-router';
import { Hook, Plugins } from '../registry';
import config from './plugin.json';
function post() {}
function back() {}
const api = new Router();
const router = new Router();
api.post('/chat.post', post);
router.get(\`\${config.id}.callback\`, back);
Plugins.add([{ type: Hook.Api, value: api }, { type: Hook.Login, value: { router } }]);`,
    'app.ts': `import Router from 'koa-router';
import { Hook, Plugins } from './registry';
const root = new Router();
Plugins.of(Hook.Api).forEach((plugin) => root.use('/api', plugin.value.routes()));
for (const login of Plugins.logins) root.use('/auth', login.value.router.routes());`,
  });
  expect(await routesOf(project)).toEqual(['POST /api/chat.post post', 'GET /auth/chat.callback back']);
});
