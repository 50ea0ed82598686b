import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { normaliseMessage, parseStackTrace } from '../../src/memory/notes/stack-trace.js';

test.each([
  [
    '    at async Cart.total [as sum] (/app (x)/src/cart.ts:12:5)',
    { path: '/app (x)/src/cart.ts', line: 12, name: 'Cart.total' },
  ],
  ['    at file:///C:/my%20app/a.mjs?v=1:3:1', { path: 'C:/my app/a.mjs', line: 3 }],
  ['    at new Repo (C:\\app\\repo.js:7:9) {', { path: 'C:/app/repo.js', line: 7, name: 'Repo' }],
  ['    at Object.<anonymous> (/app/a.js:1:1)', { path: '/app/a.js', line: 1 }],
  ['\x1b[36m ❯ load src/a.ts:4:2\x1b[39m', { path: 'src/a.ts', line: 4, name: 'load' }],
  ['  File "C:\\app\\main.py", line 8, in load\r', { path: 'C:/app/main.py', line: 8, name: 'load' }],
])('%s is a frame', (line, frame) => {
  expect(parseStackTrace(`Error: x\n${line}`).frames).toEqual([frame]);
});

test('frames come innermost first, without the runtime and dependencies', () => {
  const python = ['/app/main.py', '/app/db.py', '/venv/lib/python3.12/site-packages/x.py'].map(
    (path) => `  File "${path}", line 1, in f`,
  );
  expect(parseStackTrace(python.join('\n'))).toMatchObject({
    language: 'python',
    frames: [{ path: '/app/db.py' }, { path: '/app/main.py' }],
  });
  const node = ['node:fs', '/app/node_modules/x/a.js', '/app/a.ts'].map((path) => `    at f (${path}:1:1)`);
  expect(parseStackTrace(node.join('\n'))).toMatchObject({ language: 'typescript', frames: [{ path: '/app/a.ts' }] });
});

test.each([
  ['user 42 not found', 'user 9071 not found', true],
  ['order 3f2b8c1e-1111-4222-8333-444455556666', 'order aaaaaaaa-bbbb-4ccc-8ddd-eeeeffffaaaa', true],
  ['<Row at 0x7f3a2c>', '<Row at 0x10bd>', true],
  ['connect 127.0.0.1:5432 failed', 'connect 10.1.2.30:6543 failed', true],
  ["open '/home/a/app/x.json'", "open 'C:\\Users\\b\\x.json'", true],
  ['no customer cus_9a8B7c', 'no customer cus_Zz11xq', true],
  ['failed with status 404', 'failed with status 500', false],
  ["reading 'id'", "reading 'name'", false],
  ['TS2345', 'TS2322', false],
])('"%s" and "%s" are one message: %s', (first, second, same) => {
  expect(normaliseMessage(first) === normaliseMessage(second)).toBe(same);
});

test("an error is anchored to the project's frames, and a recurrence brings its fix", async () => {
  const { memory } = await projectOf({
    'src/cart.ts':
      'export class Cart {\n  total() { return 1; }\n}\nexport const checkout = () => {\n  [1].map(() => new Cart().total());\n};',
    'index.js': '',
  });
  const report = (home: string, id: number, name = 'Cart.total') => ({
    feature: `feature ${id}`,
    exceptionType: 'RangeError',
    message: `Order ${id} is empty`,
    traceback: `RangeError\n    at f (${home}/node_modules/x/index.js:1:1)\n    at ${name} (${home}/src/cart.ts:${id}:3)\n    at ${home}/src/cart.ts:5:9`,
  });
  const first = await memory.journal.recordError(report('/home/a/app', 2));
  expect(first).toMatchObject({ timesSeen: 1, fixes: [], anchors: [{ symbol: 'Cart.total' }, { symbol: 'checkout' }] });
  expect((await memory.get(first.name)).tags).toEqual(['typescript', 'error']);
  await memory.journal.recordFix({ errorEntity: first.name, description: 'First try' });
  await memory.journal.recordFix({
    errorEntity: first.name,
    description: 'Guard empty carts',
    code: 'if (!n) return 0',
  });

  const again = await memory.journal.recordError(report('C:/ci/build', 977));
  expect(again).toMatchObject({
    name: first.name,
    timesSeen: 2,
    fixes: [{ description: 'Guard empty carts', code: 'if (!n) return 0' }, {}],
  });
  expect(again.fingerprint).not.toBe(first.fingerprint);
  expect((await memory.journal.recordError(report('/home/a/app', 2))).timesSeen).toBe(3);
  expect((await memory.anchoredAt([{ path: 'src/cart.ts', symbol: 'Cart' }])).map(({ kind }) => kind)).toEqual([
    'error',
    'fix',
    'fix',
  ]);
  expect(await memory.journal.recordError(report('/home/a/app', 5, 'checkout'))).toMatchObject({
    timesSeen: 1,
    fixes: [],
  });
});
