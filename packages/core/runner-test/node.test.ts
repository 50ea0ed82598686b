import { expect, test } from 'vitest';
import { expectToCatchABreak, projectWith } from './javascript.js';
import { statuses } from './support.js';

test("Node's runner catches a break, with what the script loads first", () =>
  expectToCatchABreak(
    {
      'package.json': '{ "scripts": { "test": "node --require ./open.js --test" } }',
      'open.js': 'globalThis.isOpen = true;',
    },
    "const { test } = require('node:test'); if (!globalThis.isOpen) throw new Error('closed');",
  ));

test('a file counts the tests that a helper declares for it, and one that only asserts is a test', async () => {
  const { project } = await projectWith({
    'package.json': '{ "scripts": { "test": "node --test test/*.js" } }',
    'one.js': 'exports.one = function one() { return 1; };',
    'check.js':
      "exports.check = (value) => require('node:test').test('is one', () => require('assert').equal(value, 1));",
    'test/helped.test.js': "require('../check.js').check(require('../one.js').one());",
    'test/plain.js': "require('node:assert').equal(require('../one.js').one(), 1);",
  });
  expect(statuses(await project.runTests(['one.js']))).toEqual({
    'test/helped.test.js': 'passed',
    'test/plain.js': 'passed',
  });
});
