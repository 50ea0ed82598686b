import { describe, expect, test } from 'vitest';
import { commitAll, git, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { brokenBy, brokenIn, type Case, edit } from './support.js';

describe('routes', () => {
  const APP = {
    'package.json': '{ "dependencies": { "express": "5" } }',
    'paths.ts': "export const PETS = '/api/pets';",
    'app.ts': `import express from 'express';
import { PETS } from './paths';
const app = express();
function list() {}
app.get(PETS, list);
app.get('/api/health', () => {});`,
    'web.ts':
      "export const load = () => fetch('/api/pets');\nexport const ping = () => fetch('/api/health');\nexport const lost = () => fetch('/api/never');",
  };
  test.each<Case>([
    [
      'one that is deleted',
      { 'app.ts': ["app.get('/api/health', () => {});", ''] },
      ['web.ts:2 requests GET /api/health, which is no longer served'],
    ],
    [
      'another method',
      { 'app.ts': ['app.get(PETS', 'app.post(PETS'] },
      ['web.ts:1 requests GET /api/pets, which is now POST /api/pets'],
    ],
    [
      'a path in a constant',
      { 'paths.ts': ['pets', 'animals'] },
      ['web.ts:1 requests GET /api/pets, which is now GET /api/animals'],
    ],
    ['a client that follows', { 'paths.ts': ['pets', 'animals'], 'web.ts': ['pets', 'animals'] }, []],
    [
      'one that is now set up in a way that cannot be read',
      { 'app.ts': ["app.get('/api/health', () => {});", "mountAll(app, { '/api/health': list });"] },
      [],
    ],
  ])('%s', async (_, edits, broken) => {
    expect(await brokenBy(APP, edits)).toEqual(broken);
  });
});

test('a request by a route’s name is one place', async () => {
  const files = {
    'requirements.txt': 'django',
    'settings.py': 'ROOT_URLCONF = "urls"',
    'urls.py': 'from django.urls import path\ndef new(request): ...\nurlpatterns = [path("new", new, name="new")]\n',
    'test_new.py': `from django.test import TestCase
from django.urls import reverse
class NewTest(TestCase):
    def test_new(self):
        self.client.get(reverse("new"))
`,
  };
  expect(await brokenBy(files, { 'urls.py': ['path("new", new, name="new")', ''] })).toEqual([
    'test_new.py:5 links to /new, which is no longer served',
  ]);
});

describe('columns', () => {
  const DJANGO = {
    'requirements.txt': 'django',
    'shop/__init__.py': '',
    'shop/models.py':
      'from django.db import models\nclass Pet(models.Model):\n    name = models.CharField(max_length=9)\n    age = models.IntegerField()\n',
    'shop/views.py':
      'from shop.models import Pet\ndef find(pet: Pet):\n    Pet.objects.filter(name__startswith="a", age=1)\n    return pet.name\n',
  };
  test('a model’s field that goes breaks its queries and its readers', async () => {
    expect(await brokenBy(DJANGO, { 'shop/models.py': ['    name = models.CharField(max_length=9)\n', ''] })).toEqual([
      'shop/views.py:3 `Pet.name` was removed',
      'shop/views.py:4 `Pet.name` was removed',
    ]);
  });
  test('the line is the one with the name, wherever its query starts', async () => {
    const views = `from shop.models import Pet
def find():
    Pet.objects.filter(
        age=1,
        name__startswith="a",
    )
    pet = Pet.objects.get(age=1)
    pet.name = "b"
    other = Pet(name="c")
    other.save()
`;
    const files = { ...DJANGO, 'shop/views.py': views };
    expect(await brokenBy(files, { 'shop/models.py': ['name =', 'title ='] })).toEqual(
      [5, 8, 9].map((line) => `shop/views.py:${line} \`Pet.name\` was renamed to \`title\``),
    );
  });
  test('a field that only has another column breaks nothing', async () => {
    expect(await brokenBy(DJANGO, { 'shop/models.py': ['max_length=9', 'db_column="title"'] })).toEqual([]);
  });

  const SQL = {
    'migrations/001.sql': 'CREATE TABLE pets (id int, name text, age int);',
    'pets.ts':
      "export const names = (db) => db.query('SELECT name FROM pets');\nexport const ages = (db) => db.query('SELECT age FROM pets');",
  };
  const GONE = ['pets.ts:1 the column `pets.name` is gone'];
  test.each<Case>([
    ['a migration that drops it', { 'migrations/002.sql': 'ALTER TABLE pets DROP COLUMN name;' }, GONE],
    ['a migration that renames it', { 'migrations/002.sql': 'ALTER TABLE pets RENAME COLUMN name TO title;' }, GONE],
    ['a schema that is edited in place', { 'migrations/001.sql': ['name text', 'title text'] }, GONE],
    [
      'one that is dropped and added again',
      { 'migrations/002.sql': 'ALTER TABLE pets DROP COLUMN name;\nALTER TABLE pets ADD COLUMN name int;' },
      [],
    ],
    [
      'the way back of a migration',
      {
        'migrations/002.up.sql': 'ALTER TABLE pets ADD COLUMN kind text;',
        'migrations/002.down.sql': 'ALTER TABLE pets DROP COLUMN kind;',
        'pets.ts': ['age', 'kind'],
      },
      [],
    ],
    [
      'the way back, in the same file',
      {
        'migrations/002.sql':
          '-- +goose Up\nALTER TABLE pets ADD COLUMN kind text;\n-- +goose Down\nALTER TABLE pets DROP COLUMN kind;',
        'pets.ts': ['SELECT age', 'SELECT kind'],
      },
      [],
    ],
  ])('%s', async (_, edits, broken) => {
    expect(await brokenBy(SQL, edits)).toEqual(broken);
  });
});

describe('ranges', () => {
  const FILES = {
    'a.ts': 'export function f(a: number) {}',
    'b.ts': "import { f } from './a';\nexport const g = () => f(1);",
    'c.ts': "import { f } from './a';\nexport const wrong = () => f();",
  };
  const WIDER = { 'a.ts': ['a: number', 'a: number, b: number'] as [string, string] };
  const MENDED = { 'b.ts': ['f(1)', 'f(1, 2)'] as [string, string] };
  const BROKEN = ['b.ts:2 `f` needs 1 more argument: it takes `a`, `b`'];

  test('only what this diff broke is listed, with its symbol, and the risk is high', async () => {
    const root = makeRepo(FILES);
    edit(root, FILES, WIDER);
    const { broken, risk } = await (await openAt(root)).diff();
    expect(broken).toEqual([{ path: 'b.ts', line: 2, symbol: 'g', reason: BROKEN[0].replace('b.ts:2 ', '') }]);
    expect([risk.level, risk.reasons[0]]).toEqual(['high', 'it leaves code broken']);
  });

  test('what is staged is judged without what is not', async () => {
    const root = makeRepo(FILES);
    edit(root, FILES, WIDER);
    git(root, 'add', '-A');
    edit(root, FILES, MENDED);
    writeFiles(root, { 'd.ts': FILES['b.ts'], 'a.ts': 'export function h() {}' });
    expect(await brokenIn(root, { staged: true })).toEqual(BROKEN);
  });

  test('a range is judged at its end, whatever came later', async () => {
    const root = makeRepo(FILES);
    edit(root, FILES, WIDER);
    commitAll(root);
    expect(await brokenIn(root, { base: 'HEAD~1' })).toEqual(BROKEN);
    edit(root, FILES, MENDED);
    commitAll(root);
    expect(await brokenIn(root, { base: 'HEAD~2' })).toEqual([]);
    expect(await brokenIn(root, { base: 'HEAD~2..HEAD~1' })).toEqual(BROKEN);
  });

  test('a file that moves breaks its importers, and its own imports', async () => {
    const root = makeRepo({ ...FILES, 'e.ts': "import './b';" });
    writeFiles(root, { 'b.ts': null, 'lib/b.ts': FILES['b.ts'] });
    git(root, 'add', '-A');
    expect(await brokenIn(root)).toEqual([
      'e.ts:1 imports b.ts, which moved to lib/b.ts',
      "lib/b.ts:1 './a' no longer leads to a.ts, since this file moved",
    ]);
  });

  test('a file that git only stops tracking is still there', async () => {
    const root = makeRepo(FILES);
    writeFiles(root, { '.gitignore': 'a.ts' });
    git(root, 'rm', '-q', '--cached', 'a.ts');
    expect(await brokenIn(root)).toEqual([]);
  });

  test('a byte order mark and CRLF change nothing', async () => {
    const files = Object.fromEntries(
      Object.entries(FILES).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
    );
    expect(await brokenBy(files, WIDER)).toEqual(BROKEN);
  });
});
