// Changes to how an application is put together, which leave the code on both sides as it was.
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

const request = (url: string) => `test('a', () => fetch(${url}));`;

const APP = {
  'package.json': '{ "main": "server/app.ts", "dependencies": { "express": "5" } }',
  'server/paths.ts': "export const PETS = '/api/pets';",
  'server/code.ts': 'export function list() {}\nexport function guard() {}\nexport function health() {}',
  'server/app.ts': `import express from 'express';
import { guard, health, list } from './code';
import { PETS } from './paths';
const app = express();
const pets = express.Router();
pets.use(guard);
pets.get('/', list);
app.use(PETS, pets);
app.get('/health', health);`,
  'web/pets.ts': "export const loadPets = () => fetch('/api/pets');",
  'web/pets.test.ts': "import { loadPets } from './pets';\ntest('a', () => loadPets());",
  'web/other.ts': "export const loadOther = () => fetch('/elsewhere');",
  'e2e/any.test.ts': request('urlOf(1)'),
};

async function diffAfter(path: string, before: string, after: string) {
  const root = makeRepo(APP);
  writeFiles(root, { [path]: APP[path].replace(before, after) });
  const diff = await (await openAt(root)).diff();
  return { ...diff, paths: diff.dependents.map((dependent) => dependent.path) };
}

test.each([
  ['a route that is deleted', 'server/app.ts', "pets.get('/', list);", ''],
  ['another method', 'server/app.ts', 'pets.get', 'pets.post'],
  ['a prefix that changes in another file', 'server/paths.ts', '/api/pets', '/v2/animals'],
  ['a guard that is taken away', 'server/app.ts', 'pets.use(guard);', ''],
  ['a guard that is added', 'server/app.ts', 'pets.use(guard);', 'pets.use(guard, health);'],
])('%s reaches the clients and their tests', async (_, path, before, after) => {
  const { paths, tests } = await diffAfter(path, before, after);
  expect(paths).toContain('web/pets.ts');
  expect(paths).not.toContain('web/other.ts');
  expect(tests).toEqual(['e2e/any.test.ts', 'web/pets.test.ts']);
});

test('deleting a route that nothing requests is not a complete answer', async () => {
  const { complete, unknowns, paths } = await diffAfter('server/app.ts', "app.get('/health', health);", '');
  expect(complete).toBe(false);
  expect(unknowns).toMatchObject([{ code: 'route_without_client', reason: expect.stringContaining('GET /health') }]);
  expect(paths).not.toContain('web/pets.ts');
});
