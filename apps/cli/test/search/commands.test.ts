import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';

const FILES = {
  'auth.ts': '// Refuses a token past its expiry.\nexport function checkToken() {}\n',
  'other.ts': 'export const token = 1;\n',
};

test('search prints results as JSON, or as text with the score in parts', () => {
  const root = makeFolder(FILES);
  expect(cographJson(root, 'search', 'token', 'expiry', '--limit', '1').results).toMatchObject([
    {
      id: 'auth.ts#checkToken',
      path: 'auth.ts',
      startLine: 1,
      endLine: 2,
      symbol: 'checkToken',
      score: expect.any(Number),
    },
  ]);
  const { stdout } = cograph(root, ['search', 'token expiry', '--explain', '--file', 'auth.ts']);
  expect(stdout).toMatch(/auth\.ts:1-2 checkToken\nscore [\d.]+ = relevance [\d.]+ \+ proximity/);
});

test('task prints what is remembered before the code', () => {
  const root = makeFolder(FILES);
  cographJson(root, 'memory', 'add', 'Clocks drift by a minute.', '--anchor', 'auth.ts#checkToken');
  expect(cograph(root, ['task', 'allow', 'a', 'later', 'expiry']).stdout).toMatch(
    /Clocks drift[\s\S]*2\texport function checkToken/,
  );
});

test('a bad limit or backend exits with 1 and its cause', () => {
  const root = makeFolder(FILES);
  expect(cograph(root, ['search', 'token', '--limit', '5000'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 to 200'),
  });
  const { status, stderr } = cograph(root, ['search', 'token'], { env: { EMBEDDING_BACKEND: 'nope' } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('EMBEDDING_BACKEND')]);
});

test.each(['search', 'task'])('%s reads a report of any length from the standard input', (command) => {
  const input = `\ufeff--expiry is ignored\r\n${'noise\r\n'.repeat(40_000)}`;
  const { stdout } = cograph(makeFolder(FILES), [command, '-'], { input });
  expect(stdout).toMatch(/### auth\.ts:1-2 checkToken/);
});
