// `cograph tests` as CI uses it, with Node's own runner.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo, writeFiles } from '#test/folders.js';

const testOf = (body) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport { one } from '#one';\n${body}`;
const AWKWARD = "app/(shop)/[id]/it's a.test.mjs";

function changed(code, more = {}) {
  const root = makeRepo({
    'package.json': '{ "imports": { "#one": "./one.mjs" }, "scripts": { "test": "node --test" } }',
    'one.mjs': 'export const one = () => 1;',
    [AWKWARD]: testOf("test('one', () => assert.equal(one(), 1));"),
    ...more,
  });
  writeFiles(root, { 'one.mjs': `export const one = () => ${code};` });
  return root;
}

test('-0 ends each path with a NUL', () => {
  expect(cograph(changed('2'), ['tests', '-0']).stdout).toBe(`${AWKWARD}\0`);
});

test('--run fails on a broken change, and with --json prints nothing else', () => {
  const { status, stdout, stderr } = cograph(changed('2'), ['tests', '--run', '--json']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    passed: false,
    results: [{ path: AWKWARD, status: 'failed', failed: 1 }],
  });
  expect(stderr).toContain('$ node ');
});

test('a file that ran no test fails the run', () => {
  const root = changed('2 - 1', { 'skipped.test.mjs': testOf("test.skip('one', () => one());") });
  expect(cograph(root, ['tests', '--run'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('skipped.test.mjs ran no test'),
  });
  expect(cograph(root, ['tests', '--run', '--allow-skipped']).status).toBe(0);
});

test('so does one that no known runner takes, unless one runner is asked for', () => {
  const root = changed('2 - 1', {
    'other.test.mjs': "import test from 'ava';\nimport { one } from '#one';\ntest('one', () => one());",
  });
  expect(cographJson(root, 'tests').withoutRunner).toEqual(['other.test.mjs']);
  expect(cograph(root, ['tests', '--run'])).toMatchObject({ status: 1, stdout: expect.stringContaining('no runner') });
  expect(cograph(root, ['tests', '--run', '--runner', 'node']).status).toBe(0);
});

test('the command in an answer can be pasted into a shell', () => {
  const root = changed('2');
  const [, line] = /Commands that run them \(1\)\n +(.*)/.exec(cograph(root, ['diff']).stdout);
  const { status, stdout } = spawnSync('sh', ['-c', line], { cwd: root, encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, expect.stringContaining('fail 1')]);
});

test('--record says which runners can', () => {
  expect(cograph(changed('2'), ['tests', '--record'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('vitest'),
  });
});
