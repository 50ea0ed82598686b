// Adding an edit to a diff, or a target to a list, can only add tests and dependents.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const FILES = {
  'c.ts': `import { one } from './one';
import { two } from './two';
import { spare } from './spare';
let n = 0;
const next = () => n++;
export class C { a = next(); b = next(); save() { return 'saved'; } }
export const first = one();
export const second = two();
export function other() { return 1; }
export interface Shape { size: number }
export const api = { get() {}, ...base, put() {} };
declare global { interface Window { flag: boolean } }
`,
  'one.ts': 'export const one = () => 10; export const unused = 0;',
  'two.ts': 'export const two = () => 20;',
  'spare.ts': 'export const spare = () => 30;',
  'holder.ts': `import { other, type Shape } from './c';
export class Holder { shape?: Shape; constructor() { other(); } }`,
  'typed.ts': "import type { Holder } from './holder'; export const take = (holder: Holder) => holder;",
  'loose.ts': 'export const store = (thing) => thing.save();',
  'class.test.ts': "import { C } from './c'; test('a', () => new C().a);",
  'other.test.ts': "import { other } from './c'; test('a', () => other());",
  'first.test.ts': "import { first } from './c'; test('a', () => first);",
  'api.test.ts': "import { api } from './c'; test('a', () => api.get());",
  'm.py': `import os
import sys
class K:
    def a(self): return 1
    def b(self): return 2
def f(): return 3
if __name__ == '__main__':
    print('run')
`,
  'test_k.py': 'from m import K\ndef test(): K().a()\n',
  'test_f.py': 'from m import f\ndef test(): f()\n',
  'Cargo.toml': '[package]\nname = "k"\n',
  'src/lib.rs': `use std::io::Write;
pub struct S;
impl From<u8> for S { fn from(_: u8) -> S { S } }
pub fn free() -> u8 { 4 }
`,
  'tests/s.rs': '#[test] fn t() { k::S::from(1); }',
  'tests/free.rs': '#[test] fn t() { k::free(); }',
};

/** A path, a text and its replacement, and a test that the edit must select. No two overlap. */
const EDITS = [
  ['c.ts', 'a = next(); b = next();', 'b = next(); a = next();', 'class.test.ts'],
  ['c.ts', 'return 1;', 'return 2;', 'other.test.ts'],
  ['c.ts', "'saved'", "'kept'"],
  ['c.ts', 'size: number', 'size: string'],
  ['c.ts', 'flag: boolean', 'flag: number', 'other.test.ts'],
  ['c.ts', 'get() {}, ...base, put() {}', 'put() {}, ...base, get() {}', 'api.test.ts'],
  ['c.ts', "import { spare } from './spare';\n", '', 'first.test.ts'],
  ['c.ts', 'let n = 0;', "import { gone } from './one';\nlet n = 0;", 'other.test.ts'],
  ['c.ts', 'export interface', 'export const added = 1;\nexport interface'],
  [
    'c.ts',
    'export const first = one();\nexport const second = two();',
    'export const second = two();\nexport const first = one();',
    'first.test.ts',
  ],
  [
    'c.ts',
    "import { one } from './one';\nimport { two } from './two';",
    "import { two } from './two';\nimport { one } from './one';",
    'first.test.ts',
  ],
  ['one.ts', '10', '11', 'first.test.ts'],
  ['m.py', 'return 3', 'return 4', 'test_f.py'],
  ['m.py', 'import sys\n', '', 'test_k.py'],
  ['m.py', "'run'", "'ran'"],
  [
    'm.py',
    'def a(self): return 1\n    def b(self): return 2',
    'def b(self): return 2\n    def a(self): return 1',
    'test_k.py',
  ],
  ['src/lib.rs', 'From<u8>', 'From<u16>', 'tests/s.rs'],
  ['src/lib.rs', 'use std::io::Write;\n', '', 'tests/s.rs'],
  ['src/lib.rs', '{ 4 }', '{ 5 }', 'tests/free.rs'],
];

async function start() {
  const root = makeRepo(FILES);
  const project = await openAt(root);
  const reachOf = async (edits) => {
    const files = { ...FILES };
    for (const [path, before, after] of edits) {
      expect(files[path]).toContain(before);
      files[path] = files[path].replace(before, after);
    }
    writeFiles(root, files);
    const { tests, dependents, changed } = await project.diff();
    return { tests, files: [...dependents, ...changed].map(({ path }) => path) };
  };
  return { project, reachOf };
}

test('an edit reaches all that it reaches alone, beside any other edits', async () => {
  const { reachOf } = await start();
  const alone = new Map();
  for (const edit of EDITS) {
    alone.set(edit, await reachOf([edit]));
    if (edit[3]) expect(alone.get(edit).tests, edit[2]).toContain(edit[3]);
  }
  await fc.assert(
    fc.asyncProperty(fc.subarray(EDITS, { minLength: 2, maxLength: 5 }), async (edits) => {
      const together = await reachOf(edits);
      for (const edit of edits) {
        expect(together.tests).toEqual(expect.arrayContaining(alone.get(edit).tests));
        expect(together.files).toEqual(expect.arrayContaining(alone.get(edit).files));
      }
    }),
    {
      seed: seedOf(14),
      numRuns: 40,
      examples: [[[EDITS[0], EDITS[1]]], [[EDITS[1], EDITS[3]]], [[EDITS[2], EDITS[4]]]],
    },
  );
});

test('a list of targets selects the tests of each', async () => {
  const { project } = await start();
  const targets = ['C', 'C.save', 'other', 'first', 'api', 'one.ts', 'holder.ts', 'm.py#f', 'K', 'free', 'src'];
  await fc.assert(
    fc.asyncProperty(fc.subarray(targets, { minLength: 2 }), async (some) => {
      const { tests } = await project.tests(some);
      for (const target of some) expect(tests).toEqual(expect.arrayContaining((await project.tests([target])).tests));
    }),
    { seed: seedOf(14), numRuns: 10 },
  );
});

test('an edit that imports what it uses stays as narrow as its symbol', async () => {
  const { reachOf } = await start();
  const { tests } = await reachOf([
    ['c.ts', '{ one }', '{ one, unused }'],
    ['c.ts', 'return 1;', 'return unused;'],
    ['m.py', 'class K', 'import re\nLIMIT = 1\nclass K'],
    ['m.py', 'return 3', 'return re.escape(LIMIT)'],
  ]);
  expect(tests).toEqual(['other.test.ts', 'test_f.py']);
});
