import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { callersOf, routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const APP = `import express from 'express';
import caught from 'express-async-handler';
import { connect, count, load } from './store';
export const app = express();
app.post('/notes.info', (req, res) => res.json(load('info')));
app.get('/notes/:id', caught(async (req, res) => res.json(count('one'))));
export function addAdmin(router: express.Router) {
  const db = connect('admin');
  router.get('/stats', (req, res) => res.json(db.read('stats')));
  router.get('/stats', (req, res) => res.json('again'));
}
addAdmin(app);
[1].forEach(() => {
  const db = connect('loose');
  app.get('/loose', (req, res) => res.json(db));
});`;

const request = (url: string, method = 'GET') =>
  `import { app } from './app';\napp.listen();\ntest('a', () => fetch('${url}', { method: '${method}' }));`;

const FILES = {
  'package.json': '{ "dependencies": { "express": "5" } }',
  'store.ts': 'export function load() {}\nexport function count() {}\nexport function connect() {}',
  'app.ts': APP,
  'info.test.ts': request('/notes.info', 'POST'),
  'note.test.ts': request('/notes/1'),
};

test('an inline handler is named by its route, and is a target', async () => {
  const project = await projectOf(FILES);
  expect((await routesOf(project)).sort()).toEqual([
    'GET /loose GET /loose',
    'GET /notes/{id} GET /notes/:id < note.test.ts',
    'GET /stats GET /stats',
    'GET /stats GET /stats (2)',
    'POST /notes.info POST /notes.info < info.test.ts',
  ]);
  expect(await callersOf(project, 'load')).toEqual(['app.ts POST /notes.info']);
  for (const target of ['app.ts#POST /notes.info', 'POST /notes.info', 'load'])
    expect(await project.tests([target])).toMatchObject({ tests: ['info.test.ts'], complete: true, unknowns: [] });
  expect(await project.tests(['count'])).toMatchObject({ tests: ['note.test.ts'], complete: true, unknowns: [] });
});

test.each([
  ["'info'", ['POST /notes.info'], false],
  ["'one'", ['GET /notes/:id'], false],
  ["'stats')", ['GET /stats'], false],
  ["'admin'", ['addAdmin'], false],
  ["'/notes.info'", ['POST /notes.info', 'POST /notes.infos'], true],
])('an edit to %s changes %j', async (text, symbols, runsOnImport) => {
  const root = makeRepo(FILES);
  writeFiles(root, { 'app.ts': APP.replace(text, text.replace(/(?<=\w)'/, "s'")) });
  const [changed] = (await (await openAt(root)).diff()).changed;
  expect({ symbols: changed?.symbols.toSorted(), runsOnImport: changed?.runsOnImport }).toEqual({
    symbols,
    runsOnImport,
  });
});

test('a handler depends on the code that sets the variables around it', async () => {
  const { routes } = await (await projectOf(FILES)).blast('connect');
  expect(routes.map(({ path }) => path).sort()).toEqual(['/loose', '/stats', '/stats']);
});

test('callbacks of other things, and handlers in tests, stay part of the code around them', async () => {
  const project = await projectOf({
    'store.ts': FILES['store.ts'],
    'a.ts': `import { load } from './store';
export function cached(cache) { return cache.get('key', () => load()); }
export function send(api, rows) { return api.post('/rows', rows.map(() => load())); }`,
    'a.test.ts': "import { load } from './store';\nexport function serve(app) { app.get('/', () => load()); }",
  });
  expect(await callersOf(project, 'load')).toEqual(['a.test.ts serve', 'a.ts cached', 'a.ts send']);
});
