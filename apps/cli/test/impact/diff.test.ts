import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';

const MATH = 'export function add(a, b) { return a + b; }\nexport function sub(a, b) { return a - b; }\n';
const FILES = {
  'package.json': '{ "workspaces": ["app", "other"] }',
  'package-lock.json': '{}',
  'README.md': '# Demo',
  'app/package.json': '{ "name": "app" }',
  'app/vitest.config.ts': "export default { test: { setupFiles: './prepare.ts' } };",
  'app/prepare.ts': 'globalThis.ready = 1;',
  'app/math.ts': MATH,
  'app/text.ts': 'export function shout(a) { return a; }',
  'app/index.ts': "export * from './math';\nexport { shout } from './text';",
  'app/total.ts': "import { add } from './index'; export const total = () => add(1, 2);",
  'app/total.test.ts': "import { total } from './total'; total();",
  'app/sub.test.ts': "import { sub } from './math'; sub(1, 2);",
  'app/shout.test.ts': "import { shout } from './index'; shout('');",
  'app/fixtures/order.json': '{}',
  'app/__snapshots__/total.test.ts.snap': '1',
  'app/rates.csv': 'a,b',
  'other/package.json': '{ "name": "other" }',
  'other/other.test.ts': 'test();',
};
const [SHOUT, SUB, TOTAL] = ['shout', 'sub', 'total'].map((name) => `app/${name}.test.ts`);
const APP = [SHOUT, SUB, TOTAL];

function diffAfter(edits, ...flags) {
  const root = makeRepo(FILES);
  writeFiles(root, edits);
  return cographJson(root, 'diff', ...flags);
}

test('a changed function reaches only its own users', () => {
  expect(diffAfter({ 'app/math.ts': MATH.replace('a + b', 'b + a') })).toMatchObject({
    changed: [{ path: 'app/math.ts', symbols: ['add'], status: 'modified' }],
    dependents: [
      { path: 'app/total.ts', depth: 1 },
      { path: TOTAL, depth: 2 },
    ],
    tests: [TOTAL],
  });
});

// The environment directive is split, or Vitest would take it as this file's own.
test.each([
  [
    'comments and formatting',
    {
      'app/math.ts': `// Sums.\r\n${MATH.replace('a + b;', '\n  (a + b) /* fine */\n').replace('return \n', 'return')}`,
    },
    [],
  ],
  ['documentation', { 'README.md': '# Other' }, []],
  [
    'a new export',
    {
      'app/math.ts': `${MATH}export function mul() {}`,
      'app/index.ts': `${FILES['app/index.ts']}\nexport { mul as times } from './math';`,
    },
    [],
  ],
  ['a JSX directive', { 'app/text.ts': `/** @jsxImportSource preact */\n${FILES['app/text.ts']}` }, [SHOUT, TOTAL]],
  ['an environment directive', { [SUB]: `// @vitest${'-'}environment jsdom\n${FILES[SUB]}` }, [SUB]],
  ['a statement that runs on import', { 'app/math.ts': `${MATH}console.log('loaded');` }, APP],
  [
    'a constant that is computed on import',
    { 'app/text.ts': `${FILES['app/text.ts']}\nconst pool = connect();` },
    [SHOUT, TOTAL],
  ],
  ['a removed export', { 'app/math.ts': MATH.replace('export function sub', 'function sub') }, APP],
  [
    'a redirected re-export',
    { 'app/index.ts': "export * from './math';\nexport { sub as shout } from './math';" },
    [SHOUT],
  ],
  ['a redirected import', { 'app/total.ts': FILES['app/total.ts'].replace('{ add }', '{ sub as add }') }, [TOTAL]],
  ['a deleted file', { 'app/total.ts': null }, [TOTAL]],
  ['a deleted file behind a barrel', { 'app/text.ts': null }, [SHOUT, TOTAL]],
  ['a syntax error', { 'app/text.ts': `${FILES['app/text.ts']} }` }, [SHOUT, TOTAL]],
  ['a test', { [SUB]: FILES[SUB].replace('1', '3') }, [SUB]],
  ['a new test', { 'app/new.test.ts': 'test();' }, ['app/new.test.ts']],
  ['a deleted test', { [SUB]: null }, []],
  ['a runner config', { 'app/vitest.config.ts': 'export default {};' }, APP],
  ['a set-up file', { 'app/prepare.ts': 'globalThis.ready = 2;' }, APP],
  ['a lock file', { 'package-lock.json': '{ "v": 2 }' }, [...APP, 'other/other.test.ts']],
  ['a fixture', { 'app/fixtures/order.json': '[]' }, APP],
  ['a snapshot', { 'app/__snapshots__/total.test.ts.snap': '2' }, APP],
  ['a data file', { 'app/rates.csv': 'a,c' }, APP],
])('%s selects the right tests', (_, edits, tests) => {
  expect(diffAfter(edits).tests).toEqual(tests);
});

test('a comment reaches nothing, and does not trip the gate', () => {
  const root = makeRepo(FILES);
  writeFiles(root, { 'app/math.ts': `// Sums.\n${MATH}` });
  expect(cographJson(root, 'diff', '--fail-on', 'low')).toMatchObject({
    changed: [{ symbols: [], cosmetic: true }],
    dependents: [],
    risk: { score: 0 },
  });
});

test('those who used a deleted or renamed file, or a removed export, are its dependents', () => {
  expect(diffAfter({ 'app/total.ts': null })).toMatchObject({
    changed: [{ path: 'app/total.ts', status: 'deleted', symbols: ['total'] }],
    dependents: [{ path: TOTAL, depth: 1, step: { toPath: 'app/total.ts' } }],
  });
  expect(diffAfter({ 'app/math.ts': MATH.split('\n')[0] }).changed).toMatchObject([
    { symbols: ['sub'], removedExports: ['sub'] },
  ]);
  const root = makeRepo(FILES);
  git(root, 'mv', 'app/total.ts', 'app/sum.ts');
  expect(cographJson(root, 'diff')).toMatchObject({
    changed: [{ path: 'app/sum.ts', oldPath: 'app/total.ts', status: 'renamed' }],
    tests: [TOTAL],
  });
});

test('the staged changes, the working tree and a branch are told apart', () => {
  const root = makeRepo(FILES);
  git(root, 'checkout', '-qb', 'feature');
  writeFiles(root, { 'app/text.ts': 'export function shout(a) { return a + a; }' });
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  writeFiles(root, { 'other/other.test.ts': 'test(1);' });
  commitAll(root);
  git(root, 'checkout', '-q', 'feature');
  writeFiles(root, { 'app/math.ts': MATH.replace('a + b', '0') });
  git(root, 'add', '-A');
  writeFiles(root, { 'app/math.ts': MATH.replace('a + b', '0').replace('a - b', '0') });
  const selected = (...flags) => cograph(root, ['tests', ...flags]).stdout;
  expect(selected('--staged')).toBe(`${TOTAL}\n`);
  expect(selected()).toBe(`${SUB}\n${TOTAL}\n`);
  expect(selected('--base', 'main')).toBe(`${APP.join('\n')}\n`);
  expect(selected('--base', 'main...feature')).toBe(`${SHOUT}\n`);
  expect(cographJson(root, 'diff', '--root', 'app').tests).toEqual(['sub.test.ts', 'total.test.ts']);
});

test('--fail-on exits with 3 at or above the level, and still prints the answer', () => {
  const root = makeRepo(FILES);
  writeFiles(root, { 'app/math.ts': MATH.replace('a + b', '0') });
  expect(cograph(root, ['diff', '--fail-on', 'low'])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('app/math.ts: add'),
  });
  expect(cograph(root, ['diff', '--fail-on', 'critical']).status).toBe(0);
  expect(cograph(root, ['diff', '--fail-on', 'severe']).status).toBe(1);
});

test('a repository without commits has a diff; a bad ref or no repository is an error', () => {
  const root = makeFolder({ 'a.test.ts': 'test();' });
  expect(cograph(root, ['diff'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not in a git repository'),
  });
  git(root, 'init', '-q');
  expect(cographJson(root, 'tests').tests).toEqual(['a.test.ts']);
  const option = `--output=${join(root, 'written')}`;
  for (const ref of ['nowhere', option])
    expect(cograph(root, ['diff', `--base=${ref}`])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no commit named'),
    });
});
