import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, importsOf, tablesOf, testsFor } from './support.js';

const open = (text: string) => projectOf(filesOf(text));

describe('imports', () => {
  test('a relative import and an alias reach their files, and not a look-alike', async () => {
    const project = await open(`
--- pkg/__init__.py
--- pkg/a/use.py
from ..b.tree import flatten
import m as n
import json
def run():
    return flatten(n.load(json.loads('1')))
--- pkg/a/json.py
def loads(): pass
--- pkg/b/tree.py
def flatten(x): pass
--- pkg/b/flatten.py
def flatten(x): pass
--- m.py
def load(x): pass
`);
    expect(await importsOf(project, 'pkg/a/use.py')).toEqual(['m.py', 'pkg/b/tree.py']);
    expect(await callsFrom(project, 'pkg/a/use.py')).toEqual(['run > m.py#load', 'run > pkg/b/tree.py#flatten']);
    expect(await dependentsOf(project, 'pkg/b/flatten.py')).toEqual([]);
  });

  test('src layouts, configured roots and a namespace package over two projects', async () => {
    const project = await open(`
--- libs/one/pyproject.toml
[project]
name = "one"
--- libs/one/src/acme/one/__init__.py
def first(): pass
--- libs/two/pyproject.toml
[tool.setuptools.packages.find]
where = ["lib"]
--- libs/two/lib/acme/two.py
def second(): pass
--- app/main.py
import acme.one
from acme import two
def main():
    acme.one.first()
    two.second()
`);
    const [one, two] = ['libs/one/src/acme/one/__init__.py', 'libs/two/lib/acme/two.py'];
    expect(await importsOf(project, 'app/main.py')).toEqual([one, two]);
    expect(await callsFrom(project, 'app/main.py')).toEqual([`main > ${one}#first`, `main > ${two}#second`]);
  });

  test('re-exports, submodules and star imports under __all__', async () => {
    const project = await open(`
--- pkg/__init__.py
from . import sub
from .a import *
from .b import *
from .c import real as renamed
--- pkg/sub.py
def deep(): pass
--- pkg/a.py
def shared(): pass
def _hidden(): pass
--- pkg/b.py
__all__ = ['only']
def shared(): pass
def only(): pass
--- pkg/c.py
def real(): pass
--- use.py
import pkg
from pkg import *
def run():
    shared(); only(); _hidden(); pkg.renamed(); pkg.sub.deep()
--- other.py
from pkg import only
only()
`);
    expect(await callsFrom(project, 'use.py')).toEqual([
      'run > pkg/a.py#shared',
      'run > pkg/b.py#only',
      'run > pkg/c.py#real',
      'run > pkg/sub.py#deep',
    ]);
    expect(await dependentsOf(project, 'pkg/c.py')).toEqual(['pkg/__init__.py', 'use.py']);
  });

  test('TYPE_CHECKING imports are type-only and select no tests', async () => {
    const project = await open(`
--- a.py
class A: pass
--- b.py
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from a import A
def f(x: "A | None"): pass
--- test_b.py
from b import f
def test_f(): f(None)
`);
    expect(await importsOf(project, 'b.py')).toEqual(['a.py (types)']);
    expect(await dependentsOf(project, 'a.py')).toContain('b.py');
    expect(await testsFor(project, 'a.py')).toEqual([]);
  });

  test('modules named in strings are found, and what cannot be followed is said', async () => {
    const project = await open(`
--- app/hooks.py
class Retry: pass
--- app/plugins/x.py
def go(): pass
--- settings.py
HOOKS = ['app.hooks.Retry']
--- load.py
import importlib
def plugin(name): return importlib.import_module(f'app.plugins.{name}')
def anything(name): return importlib.import_module(name)
--- tools/deep/loose.py
--- script.py
import loose
--- broken.py
def fine(): pass
def half(loose:
`);
    expect((await project.blast('app/hooks.py')).dependents).toMatchObject([
      { path: 'settings.py', confidence: 'possible' },
    ]);
    expect(await dependentsOf(project, 'app/plugins/x.py')).toEqual(['load.py']);
    const { unknowns } = await project.blast('tools/deep/loose.py');
    expect(unknowns.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
      'broken.py:2',
      'load.py:3',
      'script.py:1',
    ]);
  });
});

describe('calls', () => {
  const classes = `
--- repo.py
from contextlib import contextmanager
class Base:
    def save(self): pass
    def close(self): pass
class Repo(Base):
    def save(self): super().save()
    def __enter__(self): return self
    @classmethod
    def make(cls): return cls()
    @property
    def parent(self) -> "Base": ...
class Left(Base): pass
class Both(Left, Repo): pass
class Cache:
    def save(self): pass
@contextmanager
def opened():
    yield Repo()
--- use.py
from typing import Optional
from repo import Both, Cache, Repo, opened
`;

  test.each([
    ['def f(): Repo().save()', ['Repo', 'Repo.save']],
    ['def f(r: Optional[Repo]): r.close()', ['Base.close']],
    ['def f(): Repo.make().parent.save()', ['Base.save', 'Repo.make']],
    ['def f(rs: list["Repo"]): [r.save() for r in rs]', ['Repo.save']],
    ['def f(d: dict[str, Cache]):\n  for k, v in d.items(): v.save()', ['Cache.save']],
    ['def f():\n  with opened() as r: r.save()', ['Repo.save', 'opened']],
    ['def f(r: Repo):\n  with r as s: s.save()', ['Repo.save']],
    ['def f(b: Both): b.save()', ['Repo.save']],
    ['class S:\n  def __init__(self, c: Cache): self.c = c\n  def f(self): self.c.save()', ['Cache.save']],
    ['def f(x): x.save()', ['Base.save?', 'Cache.save?', 'Repo.save?']],
    ['def f(d: dict[object, Cache]):\n  for k in d: k.close()', ['Base.close?']],
    ['def f(a):\n  x = Repo() if a else Cache()\n  x.save()', ['Cache', 'Cache.save?', 'Repo', 'Repo.save?']],
    ['def f(opened): opened()', []],
    ['def f():\n  opened()\n  opened = 1', []],
  ])('%j', async (code, expected) => {
    const calls = await callsFrom(await open(classes + code), 'use.py');
    expect(calls.map((call) => call.split('#')[1]).sort()).toEqual(expected);
  });

  test('an override reaches the callers of its base, and no TypeScript call by name', async () => {
    const project = await open(
      `${classes}from repo import Base\ndef f(b: Base): b.save()\n--- a.ts\nexport const g = (x: any) => x.save();\n`,
    );
    const { callers } = await project.callers('repo.py#Repo.save');
    expect(callers.map(({ path, symbol }) => `${path}#${symbol}`)).toEqual(['use.py#f']);
  });
});

describe('tests and diffs', () => {
  const files = filesOf(`
--- app.py
def create(): return 1
def reset(): return 2
def unused(): return 3
if __name__ == '__main__':
    unused()
--- tests/api/conftest.py
import pytest, app
@pytest.fixture
def client(): return app.create()
--- tests/api/test_api.py
def test_get(client): pass
--- tests/test_unit.py
import unittest, app
class T(unittest.TestCase):
    def test_reset(self): app.reset()
`);
  const [api, unit] = ['tests/api/test_api.py', 'tests/test_unit.py'];

  test.each([
    ['app.py', 'return 1', 'return 10', ['create'], [api]],
    ['app.py', 'return 2', 'return 20', ['reset'], [unit]],
    ['app.py', 'return 3', 'return 30', ['unused'], []],
    ['app.py', 'def reset():', '# why\ndef reset( ):', [], []],
    ['app.py', 'def reset', 'print(1)\ndef reset', [], [api, unit]],
    ['tests/api/conftest.py', 'app.create()', 'None', ['client'], [api]],
  ])('in %s, %j to %j', async (path, before, after, symbols, tests) => {
    const root = makeRepo(files);
    writeFiles(root, { [path]: files[path]?.replace(before, after) ?? '' });
    expect(await (await openAt(root)).diff()).toMatchObject({ changed: [{ path, symbols }], tests });
  });

  test('a route is reached through the app that it is registered on', async () => {
    const project = await open(`
--- web.py
from flask import Flask
app = Flask(__name__)
@app.route('/')
def index(): return 'hi'
@app.route('/about')
def about(): return 'us'
--- test_about.py
from web import about
def test_about(): about()
--- test_web.py
from web import app
def test_index(): app.test_client().get('/')
`);
    expect(await dependentsOf(project, 'web.py#index')).toEqual(['test_web.py']);
    expect(await testsFor(project, 'web.py#index')).toEqual(['test_web.py']);
  });

  test('Django’s test client reaches the views through the settings', async () => {
    const project = await open(`
--- site/settings.py
ROOT_URLCONF = 'shop.urls'
--- shop/urls.py
from . import views
urlpatterns = [path('', views.index)]
--- shop/views.py
def index(request): pass
--- shop/tests.py
class T(TestCase):
    def test_index(self): self.client.get('/')
--- shop/test_other.py
def test_nothing(): pass
`);
    expect(await testsFor(project, 'shop/views.py#index')).toEqual(['shop/tests.py']);
  });
});

describe('tables and effects', () => {
  test('SQL strings, SQLAlchemy and Django', async () => {
    const project = await open(`
--- shop/models.py
from django.db import models
class Order(models.Model):
    total = models.IntegerField()
class Item(models.Model):
    order = models.ForeignKey(Order, related_name='lines')
    class Meta:
        db_table = 'items'
--- db.py
class User(Base):
    __tablename__ = 'users'
logs = Table('logs', metadata)
--- use.py
from db import User, logs
from shop.models import Item, Order
def raw(c, t):
    """Select a file from the list."""
    c.execute(f"INSERT INTO audit (a) "
              f"SELECT {t} FROM events")
def find(session): return session.scalars(select(User))
def add(session): session.add(User())
def purge(session): session.query(User).filter_by(a=1).delete()
def log(c): c.execute(logs.insert())
def orders(): return Order.objects.filter(total=1)
def rename(): Item.objects.get(id=1).save()
def other(s, x): s.add(x); x.save()
def clear(order): order.lines.all().delete()
`);
    expect(await tablesOf(project)).toEqual([
      'raw writes audit 5',
      'raw reads events 6',
      'find reads users 7',
      'add writes users 8',
      'purge writes users 9',
      'log writes logs 10',
      'orders reads shop_order 11',
      'rename reads items 12',
      'rename writes items 12',
      'clear writes items 14',
    ]);
  });

  test('a table written from Python and read from TypeScript is one node', async () => {
    const project = await open(`
--- job.py
def run(c): c.execute("UPDATE Users SET seen = 1")
--- api.ts
export const list = (db: any) => db.query('SELECT id FROM users');
`);
    expect(await dependentsOf(project, 'job.py')).toEqual([]);
    expect((await project.blast('job.py')).tables).toMatchObject([{ name: 'users', readers: [{ path: 'api.ts' }] }]);
  });
});
