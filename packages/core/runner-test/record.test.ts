// Selection by a record, as the project changes after it was made.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

const OWN_MODULES = fileURLToPath(new URL('../../../node_modules', import.meta.url));
const SOURCE = `export const LIMIT = 5;
export function small(n) {
  return n + 1;
}
export function large(n) {
  return n * 2;
}
export function pick(n) {
  return n < LIMIT ? small(n) : large(n);
}
`;
const testOf = (n, more = '') =>
  `import { expect, test } from 'vitest';\nimport { pick } from './pick.js';\ntest('pick', () => expect(pick(${n})).toBeGreaterThan(0));\n${more}`;
const BOTH = ['large.test.js', 'small.test.js'];

async function recorded(more = {}) {
  const root = makeRepo({
    '.gitignore': 'node_modules',
    'package.json': '{ "type": "module", "devDependencies": { "vitest": "*" } }',
    'pick.js': SOURCE,
    'small.test.js': testOf(1),
    'large.test.js': testOf(9),
    ...more,
  });
  symlinkSync(OWN_MODULES, join(root, 'node_modules'));
  const project = await openAt(root);
  const run = await project.recordTests();
  const edit = (from, to) =>
    writeFiles(root, { 'pick.js': readFileSync(join(root, 'pick.js'), 'utf8').replace(from, to) });
  const selected = async (...targets) => (await project.tests(targets)).tests;
  return { root, project, run, edit, selected };
}

test('an edit inside a function selects the files that entered it, and any other goes by the graph', async () => {
  const { root, project, run, edit, selected } = await recorded();
  expect(run).toMatchObject({ passed: true, record: { testFiles: 2, current: 2 } });
  expect(await selected('large')).toEqual(['large.test.js']);
  expect((await project.blast('large')).ranked).toMatchObject([{ path: 'large.test.js' }]);
  for (const [from, to, tests] of [
    ['n * 2', 'n * 3', ['large.test.js']],
    ['export const LIMIT', '// A comment moves every line.\nexport const LIMIT', []],
    ['LIMIT = 5', 'LIMIT = 0', BOTH],
    ['large(n) {', 'large(n = 1) {', BOTH],
    ['export function pick', 'setTimeout(() => {});\nexport function pick', BOTH],
  ]) {
    edit(from, to);
    expect(await selected(), to).toEqual(tests);
    git(root, 'checkout', 'pick.js');
  }
});

test.each([
  ['a function that it entered', 'n < LIMIT', 'n < 0'],
  ['a constant', 'LIMIT = 5', 'LIMIT = 0'],
])('a file goes by the graph once %s has changed, until it is run again', async (_, from, to) => {
  const { root, project, edit, selected } = await recorded();
  edit(from, to);
  commitAll(root);
  expect(await selected('large')).toEqual(BOTH);
  expect(await selected('small')).toEqual(BOTH);
  await project.runTests([], { base: 'HEAD~1' });
  expect(await selected('large')).toEqual(BOTH);
  expect(await selected('small')).toEqual([]);
});

test('a run carries over the files that it did not need to run', async () => {
  const { project, edit, selected } = await recorded();
  edit('n * 2', 'n * 3');
  expect(await project.runTests()).toMatchObject({ tests: ['large.test.js'], record: { testFiles: 2, current: 2 } });
  expect(await selected('large')).toEqual(['large.test.js']);
});

test('a file that failed, skipped a test, is new or is edited goes by the graph', async () => {
  const { root, run, selected } = await recorded({
    'failed.test.js': testOf(-9),
    'skipped.test.js': testOf(1, "test.skip('later', () => pick(9));"),
    'edited.test.js': testOf(1),
  });
  expect(run.passed).toBe(false);
  writeFiles(root, { 'new.test.js': testOf(1), 'edited.test.js': testOf(9) });
  expect(await selected('large')).toEqual(
    ['edited', 'failed', 'large', 'new', 'skipped'].map((name) => `${name}.test.js`),
  );
});

test('a worktree shares the record, a copy serves another clone, and a damaged one is reported', async () => {
  const { root, project, run } = await recorded();
  const [worktree, clone] = [join(makeFolder(), 'tree'), makeFolder()];
  git(root, 'worktree', 'add', '-q', worktree);
  expect((await (await openAt(worktree)).tests(['large'])).tests).toEqual(['large.test.js']);
  execFileSync('git', ['clone', '-q', '--config', 'core.autocrlf=true', root, clone]);
  cpSync(join(root, '.git/cograph'), join(clone, '.git/cograph'), { recursive: true });
  expect((await (await openAt(clone)).tests(['large'])).tests).toEqual(['large.test.js']);
  writeFileSync(run.record.path, 'not a record');
  expect(await project.tests(['large'])).toMatchObject({ tests: BOTH, record: { problem: expect.any(String) } });
});
