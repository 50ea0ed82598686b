import { expect, test } from 'vitest';
import { routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const SERVER = {
  'package.json': '{ "main": "server/app.ts", "dependencies": { "express": "5" } }',
  'server/app.ts': `import express from 'express';
export function list() {}
export function add() {}
export function show() {}
export const app = express();
app.get('/api/pets', list);
app.post('/api/pets', add);
app.get('/api/pets/:id', show);`,
};

const IMPORTS = `import axios from 'axios';
import ky from 'ky';
import request from 'supertest';
import useSWR from 'swr';
import { retry } from 'retrying';
import Redis from 'ioredis';
import { send } from 'generated';
const api = axios.create({ baseURL: '/api/' });
const slim = ky.create({ prefixUrl: '/api' });
const load = (where) => slim.get(where).json();
const call = (config) => api.request(config);
function again(url, method) { const signed = (input, init) => fetch(input, init); return retry(signed)(url, { method }); }
`;

async function linkedBy(code: string) {
  const page = `${IMPORTS}export async function page(id, deps) { ${code}; }`;
  const project = await projectOf({ ...SERVER, 'web/page.ts': page });
  const linked = (await routesOf(project)).filter((route) => route.includes('<'));
  return { linked: linked.map((route) => route.replace(/^\S+ \S+ | < web\/page.ts page/g, '')), project };
}

test.each([
  ["axios.post('/api/pets', {})", 'add'],
  ["axios({ url: '/api/pets', method: 'post' })", 'add'],
  ["axios('/api/pets')", 'list'],
  ['api.get(`/pets/${id}`)', 'show'],
  ["api.get('pets')", 'list'],
  ["api.get('http://localhost/api/pets')", 'list'],
  ["api({ url: '/pets', method: 'POST' })", 'add'],
  ["call({ url: '/pets', method: 'POST' })", 'add'],
  ["load('pets/' + id)", 'show'],
  ["again('/api/pets', 'POST')", 'add'],
  ["request(deps.app).post('/api/pets').set('a', 'b').expect(200)", 'add'],
  ["useSWR('/api/pets', deps.fetcher)", 'list'],
  ["deps.http.post('/api/pets')", 'add'],
  ["deps.client.GET('/api/pets/{id}')", 'show'],
  ["deps.api.get('/pets')", 'list?'],
  ["send(deps.config, { method: 'POST', url: '/api/pets' })", 'add'],
  ["deps.page.goto('/api/pets')", 'list'],
  ["cy.request('POST', '/api/pets')", 'add'],
  ['cy.visit(`/api/pets/${id}`)', 'show'],
])('%s requests %s', async (code, handler) => {
  expect((await linkedBy(code)).linked).toEqual([handler]);
});

test.each([
  "deps.cache.get('/api/pets')",
  "const client = new Redis(); client.get('/api/pets')",
  "deps.server.get('/api/pets', () => {})",
  "deps.client.get('greeting')",
  "api.get('https://example.com/api/pets')",
])('%s is no request to the project', async (code) => {
  const { linked, project } = await linkedBy(code);
  expect(linked).toEqual([]);
  expect((await project.routes()).unmatched).toEqual([]);
});

test('a browser test that opens a page which no route serves may come to any route', async () => {
  const visit = (url: string) =>
    `import { test } from '@playwright/test';\ntest('a', ({ page }) => page.goto('${url}'));`;
  const project = await projectOf({
    ...SERVER,
    'e2e/drawn.spec.ts': visit('/dashboard'),
    'e2e/list.spec.ts': visit('/api/pets'),
    'api/show.test.ts': "test('a', () => fetch('/api/pets/1'));",
  });
  expect((await project.blast('show')).tests.toSorted()).toEqual(['api/show.test.ts', 'e2e/drawn.spec.ts']);
});

test('a client that cannot be traced has its request listed as unmatched if that starts as the routes do', async () => {
  const { project } = await linkedBy("deps.http.get('/api/owners'); deps.http.get('/v3/owners')");
  expect((await project.routes()).unmatched.map(({ url }) => url)).toEqual(['/api/owners']);
});
