import { describe, expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const CALC = { 'calc.py': 'def add(): return 1\n' };
const PLAIN = 'from calc import add\ndef test_add(): assert add() == 1\n';
const CASE = 'import unittest\nfrom calc import add\nclass A(unittest.TestCase):\n    def test_add(self): add()\n';
const MANAGE = { 'manage.py': 'from django.core.management import execute_from_command_line\n' };

const selection = async (files) => (await projectOf({ ...CALC, ...files })).tests(['calc.py#add']);
const selected = async (files) => (await selection(files)).tests;
const commands = async (files) =>
  (await selection(files)).commands.map(({ runner, cwd, argv }) => `${runner} ${cwd}: ${argv.join(' ')}`).sort();

describe('what pytest collects', () => {
  test.each([
    ['pytest.ini', '\uFEFF[pytest] # ours\r\npython_files =\r\n  # new\r\n  check_*.py\r\n  other.py\r\n'],
    ['pytest.ini', '[pytest]\naddopts = -o "python_files=check_*.py"\n'],
    ['pytest.toml', '[pytest]\npython_files = ["check_*.py"]\n'],
    ['pyproject.toml', '[tool.pytest]\npython_files = ["check_*.py"]\n'],
    ['pyproject.toml', '[tool.pytest.ini_options]\npython_files = "checks/*.py"\n'],
    ['tox.ini', '[tox]\npython_files = no.py\n[pytest]\npython_files: check_[a-c]*.py\n'],
    ['setup.cfg', '[tool:pytest]\npython_files = check_*.py\n'],
  ])('python_files in %s: %j', async (name, text) => {
    const files = { [name]: text, 'checks/check_calc.py': PLAIN, 'test_old.py': PLAIN, 'e2e_calc.py': CASE };
    expect(await selected(files)).toEqual(['checks/check_calc.py']);
  });

  test.each([
    [{ 'pytest.ini': '[pytest]\ntestpaths = a\n' }],
    [{ 'pytest.ini': '[pytest]\nnorecursedirs = b\n' }],
    [{ 'pytest.ini': '[pytest]\naddopts = -q --ignore b/\n' }],
    [{ 'pytest.ini': '[pytest]\naddopts = --ignore-glob=*_b.py\n' }],
    [{ 'conftest.py': 'collect_ignore = ["b/test_b.py"]\nif old:\n    collect_ignore.append("a")\n' }],
    [{ 'b/conftest.py': 'collect_ignore_glob = ["*.py"]\n' }],
  ])('%j leaves a folder out', async (config) => {
    expect(await selected({ ...config, 'a/test_a.py': PLAIN, 'b/test_b.py': PLAIN })).toEqual(['a/test_a.py']);
  });

  test.each([
    [{ 'pytest.ini': '[pytest\n= "\n' }],
    [{ 'pytest.toml': '[pytest]\npython_files = [' }],
    [{ 'pytest.ini': '[pytest]\ntestpaths = gone\nnorecursedirs = [z-a] [ (\n' }],
  ])('%j leaves nothing out', async (config) => {
    expect(await selected({ ...config, 'a/test_a.py': PLAIN })).toEqual(['a/test_a.py']);
  });

  test('a file is a test by what it declares or inherits, and a helper is none', async () => {
    const head = 'import unittest\nfrom calc import add\n';
    expect(
      await selected({
        'pytest.ini': '',
        'checks.py': CASE,
        'tests/mixins.py': `${head}class Adds:\n    def test_add(self): add()\n`,
        'tests/test_heir.py': `${head}from tests.mixins import Adds\nclass B(Adds, unittest.TestCase): x = add()\n`,
        'tests/test_base.py': `${head}class Base(unittest.TestCase):\n    def setUp(self): add()\n`,
        'tests/test_utils.py': `${head}def make(): return add()\n`,
      }),
    ).toEqual(['checks.py', 'tests/test_heir.py']);
  });
});

describe('fixtures', () => {
  const FIXTURE = 'import pytest, calc\n@pytest.fixture\ndef one(): return calc.add()\n';
  const AUTOUSE = FIXTURE.replace('fixture', 'fixture(autouse=True)');
  const [USER, OTHER] = ['def test_it(one): pass\n', 'def test_it(): pass\n'];

  test('reach a file once python_files names it', async () => {
    const root = makeFolder({ ...CALC, 'conftest.py': FIXTURE, 'check_a.py': USER, 'check_b.py': OTHER });
    const project = await openAt(root);
    expect((await project.blast('conftest.py#one')).dependents).toEqual([]);
    writeFiles(root, { 'pytest.ini': '[pytest]\npython_files = check_*.py\n' });
    expect((await project.blast('conftest.py#one')).dependents.map(({ path }) => path)).toEqual(['check_a.py']);
    expect((await project.tests(['calc.py#add'])).tests).toContain('check_a.py');
  });

  test.each([
    [{ 'pytest.ini': '[pytest]\naddopts = -p no:doctest -p plug\n' }],
    [{ 'conftest.py': 'pytest_plugins = ["plug"]\n' }],
    [{ 'conftest.py': 'from plug import *\n' }],
  ])('come from a plug-in, by %j', async (config) => {
    const files = { ...config, 'test_a.py': USER, 'test_b.py': OTHER };
    expect(await selected({ ...files, 'plug.py': FIXTURE })).toContain('test_a.py');
    expect(await selected({ ...files, 'plug.py': AUTOUSE })).toEqual(['test_a.py', 'test_b.py']);
  });

  test('of a conftest stay in its folder', async () => {
    expect(await selected({ 'a/conftest.py': AUTOUSE, 'a/test_a.py': OTHER, 'b/test_b.py': OTHER })).toEqual([
      'a/test_a.py',
    ]);
  });
});

describe('commands', () => {
  test.each([
    [{}, 'unittest .: python3 -m unittest app.test_a'],
    [MANAGE, 'django .: python3 manage.py test app.test_a'],
    [{ 'manage.py': 'import flask_script\n' }, 'unittest .: python3 -m unittest app.test_a'],
    [{ 'requirements.txt': '# not pytest\nflake8-pytest-style\n' }, 'unittest .: python3 -m unittest app.test_a'],
    [{ ...MANAGE, 'requirements/dev.txt': 'pytest-django==4\n' }, 'pytest .: python3 -m pytest app/test_a.py'],
    [{ 'app/conftest.py': '' }, 'pytest .: python3 -m pytest app/test_a.py'],
    [{ 'uv.lock': '' }, 'unittest .: uv run --no-sync python -m unittest app.test_a'],
    [{ 'poetry.lock': '' }, 'unittest .: poetry run python -m unittest app.test_a'],
    [{ 'pdm.lock': '' }, 'unittest .: pdm run python -m unittest app.test_a'],
    [{ 'Pipfile.lock': '{}' }, 'unittest .: pipenv run python -m unittest app.test_a'],
    [{ 'uv.lock': '', '.venv/bin/python': '' }, 'unittest .: .venv/bin/python -m unittest app.test_a'],
  ])('%j', async (files, command) => {
    expect(await commands({ ...files, 'app/__init__.py': '', 'app/test_a.py': CASE })).toEqual([command]);
  });

  test('plain functions go to pytest, even beside unittest', async () => {
    expect(await commands({ 'test_a.py': CASE, 'test_b.py': PLAIN })).toEqual([
      'pytest .: python3 -m pytest test_b.py',
      'unittest .: python3 -m unittest test_a',
    ]);
  });

  test('each project of a monorepo runs in its own folder', async () => {
    expect(
      await commands({
        '.venv/bin/python': '',
        'api/pyproject.toml': '[tool.pytest.ini_options]\n',
        'api/test_a.py': PLAIN,
        'site/manage.py': MANAGE['manage.py'],
        'site/poetry.lock': '',
        'site/shop/tests.py': CASE,
      }),
    ).toEqual([
      'django site: poetry run python manage.py test shop.tests',
      'pytest api: ../.venv/bin/python -m pytest test_a.py',
    ]);
  });

  test('a path that pytest would misread is given another way', async () => {
    expect(await commands({ '-x/test_a.py': PLAIN, 'app/[id]/test_b.py': PLAIN })).toEqual([
      'pytest .: python3 -m pytest -o python_files=*/app/[[]id]/test_b.py app',
      'pytest .: python3 -m pytest ./-x/test_a.py',
    ]);
  });
});
