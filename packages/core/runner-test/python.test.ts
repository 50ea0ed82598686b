import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { installed, statuses } from './support.js';

const PACKAGES = ['pytest>=8,<10', 'pytest-xdist==3.*', 'pytest-cov>=5,<8', 'django>=4.2,<7'];

async function open(files) {
  const root = makeRepo({ '.gitignore': '.venv\n__pycache__\n.pytest_cache\n.coverage*\n', ...files });
  const environment = installed(
    'python',
    ['python3', '-m', 'venv', '.'],
    ['bin/python', '-m', 'pip', 'install', '--quiet', ...PACKAGES],
  );
  symlinkSync(environment, join(root, '.venv'));
  return { root, project: await openAt(root) };
}

const testCase = (imports: string, body: string) =>
  `import unittest\n${imports}\nclass A(unittest.TestCase):\n    def test_it(self): ${body}\n`;
const ADDS = testCase('from calc import add', 'self.assertEqual(add(), 1)');
const all = (paths: string[], value: string) => Object.fromEntries(paths.map((path) => [path, value]));

const RUNNERS = {
  pytest: { 'pytest.ini': '[pytest]\naddopts = -x\n' },
  xdist: { 'pytest.ini': '[pytest]\naddopts = -x -n 2 --cov=calc --cov-fail-under=100\n' },
  unittest: {},
  django: {
    'settings.py': "SECRET_KEY = 'x'\n",
    'manage.py': `import os, sys
from django.core.management import execute_from_command_line
os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'
execute_from_command_line(sys.argv)
`,
  },
};

const LIBRARY = `import functools
def for_lru(): return 1
def for_global(): return 1
def for_singleton(): return 1
def for_wrapper(): return 1
def for_fresh(): return 1
def in_thread(): return 1
def in_child(): return 1
def branch(): return 1
def pick(wanted): return branch() if wanted else 1

@functools.lru_cache(maxsize=None)
def lru(): return for_lru()

_kept = None
def kept():
    global _kept
    if _kept is None:
        _kept = for_global()
    return _kept

def remember(function):
    results = {}
    def wrapper():
        if not results:
            results[0] = function()
        return results[0]
    return wrapper
@remember
def wrapped(): return for_wrapper()

class Registry:
    _value = None
    def value(self):
        if self._value is None:
            self._value = for_singleton()
        return self._value
registry = Registry()

class Fresh:
    def get(self, wanted): return self.value if wanted else 1
    @functools.cached_property
    def value(self): return for_fresh()
`;
const usesCaches = (wanted: string) =>
  testCase(
    'import lib',
    `[lib.for_global() for _ in range(30000 if ${wanted} else 0)], lib.lru(), lib.kept(), lib.wrapped(), lib.registry.value(), lib.pick(${wanted}), lib.Fresh().get(${wanted})`,
  );

describe.each(Object.entries(RUNNERS))('%s', (_, config) => {
  test('fails when a function breaks, whatever the files are called', async () => {
    const paths = ['(shop)/[id]/test_a.py', 'a b/test_$é.py', '-x/test_b.py', 'v1.0/test_c.py', 'a::b/test_d.py'];
    const { root, project } = await open({
      ...config,
      ...all(paths, ADDS),
      'calc.py': 'def add(): return 1\ndef unused():\n    return 0\n',
      '(shop)/[id]/test_a_other.py': testCase('', 'self.fail()'),
    });
    const before = await project.runTests(['calc.py#add']);
    expect([before.problems, statuses(before)]).toEqual([[], all(paths, 'passed')]);
    writeFiles(root, { 'calc.py': 'def add(): return 22\ndef unused():\n    return 0\n' });
    const after = await project.runTests();
    expect([after.passed, statuses(after)]).toEqual([false, all(paths, 'failed')]);
  });

  test('tells files that ran no test, or did not load', async () => {
    const files = {
      'test_broken.py': `${ADDS}raise ValueError\n`,
      'test_empty.py': `${ADDS}del A\n`,
      'test_fine.py': ADDS,
      'test_set_up.py': `${ADDS}def setUpModule(): raise ValueError\n`,
      'test_skipped.py': testCase('', 'self.skipTest("no")'),
    };
    const { project } = await open({ ...config, ...files, 'calc.py': 'def add(): return 1\n' });
    expect(Object.values(statuses(await project.runTests(Object.keys(files))))).toEqual([
      'failed',
      'empty',
      'passed',
      'failed',
      'skipped',
    ]);
    expect((await project.runTests(['test_empty.py', 'test_fine.py'])).passed).toBe(false);
  });

  test('records what each file ran, or took from a cache', async () => {
    const { project } = await open({
      ...config,
      'lib.py': LIBRARY,
      'test_a.py': usesCaches('True'),
      'test_b.py': usesCaches('False'),
      'test_c.py': testCase(
        'import lib, threading',
        'thread = threading.Thread(target=getattr(lib, "in_" + "thread")); thread.start(); thread.join()',
      ),
      'test_d.py': testCase(
        'import lib, multiprocessing',
        'child = multiprocessing.Process(target=lib.in_child); child.start(); child.join()',
      ),
    });
    const { problems, record } = await project.recordTests();
    expect([problems, record?.testFiles]).toEqual([[], 3]);
    const testsOf = async (name: string) => (await project.tests([`lib.py#${name}`])).tests;
    for (const name of ['for_lru', 'for_global', 'for_singleton', 'for_wrapper'])
      expect(await testsOf(name), name).toEqual(expect.arrayContaining(['test_a.py', 'test_b.py']));
    for (const name of ['branch', 'for_fresh']) {
      expect(await testsOf(name), name).toContain('test_a.py');
      expect(await testsOf(name), name).not.toContain('test_b.py');
    }
    expect(await testsOf('in_thread')).toContain('test_c.py');
    expect(await testsOf('in_child')).toContain('test_d.py');
  });
});

test('what a session’s fixture ran counts for each file that uses it', async () => {
  const { project } = await open({
    'lib.py': 'def build(): return 1\n',
    'conftest.py': "import pytest, lib\n@pytest.fixture(scope='session')\ndef built(): return lib.build()\n",
    'test_a.py': 'def test_it(built): pass\n',
    'test_b.py': "def test_it(request): request.getfixturevalue('bui' + 'lt')\n",
  });
  expect((await project.recordTests()).problems).toEqual([]);
  expect((await project.tests(['lib.py#build'])).tests).toEqual(['test_a.py', 'test_b.py']);
});
