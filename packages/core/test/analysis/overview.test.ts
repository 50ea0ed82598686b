import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { findCycles } from '../../src/analysis/overview/cycles.js';

test('the overview has the folders, the files, one link for each pair, and the core files', async () => {
  const project = await projectOf({
    'cograph.json': '{ "core": ["src/lib/money.ts"] }',
    'README.md': '# Shop',
    'src/lib/money.ts': 'export type Cents = number;\nexport const round = (n: Cents) => n;',
    'src/cart.ts':
      "import type { Cents } from './lib/money';\nimport { round } from './lib/money';\nexport const total = (n: Cents) => round(n);",
    'src/kinds.ts': "import type { Cents } from './lib/money';\nexport type Price = Cents;",
    'test/cart.test.ts': "import { total } from '../src/cart';\ntotal(1);",
  });
  expect(await project.overview()).toEqual({
    folders: [
      { path: '', files: 4 },
      { path: 'src', files: 3 },
      { path: 'src/lib', files: 1 },
      { path: 'test', files: 1 },
    ],
    files: [
      { path: 'src/cart.ts', isTest: false, roles: [], users: 0 },
      { path: 'src/kinds.ts', isTest: false, roles: [], users: 0 },
      { path: 'src/lib/money.ts', isTest: false, roles: ['declared'], users: 2 },
      { path: 'test/cart.test.ts', isTest: true, roles: [], users: 0 },
    ],
    links: [
      { from: 'src/cart.ts', to: 'src/lib/money.ts', line: 2, typeOnly: false },
      { from: 'src/kinds.ts', to: 'src/lib/money.ts', line: 1, typeOnly: true },
      { from: 'test/cart.test.ts', to: 'src/cart.ts', line: 1, typeOnly: false },
    ],
    uses: [
      { from: 'src/cart.ts', to: 'src/lib/money.ts', line: 3 },
      { from: 'src/kinds.ts', to: 'src/lib/money.ts', line: 2 },
    ],
    cycles: [],
  });
});

test('each user that a file counts is listed, also one that comes through a barrel', async () => {
  const project = await projectOf({
    'models/star.ts': 'export const star = () => 1;',
    'models/index.ts': "export * from './star';",
    'api.ts': "import { star } from './models';\nexport const get = () => star();",
  });
  const { files, uses } = await project.overview();
  expect(uses.filter(({ to }) => to === 'models/star.ts')).toEqual([{ from: 'api.ts', to: 'models/star.ts', line: 2 }]);
  for (const { path, users } of files) expect(uses.filter(({ to }) => to === path)).toHaveLength(users);
});

test.each([
  ['an import', "import { a } from './a';\nexport const b = () => a();", 1],
  ['a re-export', "export * from './a';\nexport const b = 1;", 1],
  ['a require', "const { a } = require('./a');\nexport const b = () => a();", 1],
  ['a type-only import', "import type { A } from './a';\nexport const b = (x?: A) => x;", 0],
  ['an import of a type by name', "import { type A } from './a';\nexport const b = (x?: A) => x;", 0],
  ['an import inside a function', "export const b = () => import('./a');", 0],
])('cycles, when %s leads back to the importer', async (_, source, cycles) => {
  const project = await projectOf({
    'a.ts': "import { b } from './b';\nexport type A = string;\nexport const a = () => b;",
    'b.ts': source,
  });
  const loop = [
    { from: 'a.ts', to: 'b.ts', line: 1 },
    { from: 'b.ts', to: 'a.ts', line: 1 },
  ];
  expect((await project.overview()).cycles).toEqual(cycles ? [{ files: ['a.ts', 'b.ts'], loop }] : []);
});

test('two files share a cycle exactly when each reaches the other, and its loop is closed', () => {
  const file = fc.constantFrom(...'abcdefgh');
  const steps = fc.array(fc.record({ from: file, to: file, line: fc.constant(1) }), { maxLength: 16 });
  const property = fc.property(steps, (all) => {
    const given = all.filter(({ from, to }) => from !== to);
    const reaches = (start, goal) => {
      const seen = new Set([start]);
      for (const at of seen) for (const { from, to } of given) if (from === at) seen.add(to);
      return seen.has(goal);
    };
    const cycles = findCycles(given);
    for (const a of 'abcdefgh') {
      const expected = [...'abcdefgh'].filter((b) => reaches(a, b) && reaches(b, a));
      expect(cycles.find(({ files }) => files.includes(a))?.files ?? [a]).toEqual(expected);
    }
    for (const { files, loop } of cycles) {
      expect(loop.map(({ from }) => from)).toEqual([files[0], ...loop.slice(0, -1).map(({ to }) => to)]);
      expect(loop.at(-1).to).toBe(files[0]);
    }
  });
  fc.assert(property, { seed: seedOf(9), numRuns: 300 });
});

test('a cycle may be longer than the stack is deep', () => {
  const steps = Array.from({ length: 50_000 }, (_, at) => ({ from: `${at}`, to: `${(at + 1) % 50_000}`, line: 1 }));
  expect(findCycles(steps)[0].loop).toHaveLength(50_000);
});

test('source lines come only from indexed files, however those are saved', async () => {
  const project = await projectOf({
    '.env': 'KEY=secret',
    'crlf.ts': '\ufeffconst a = 1;\r\nconst é = 2;\r\n',
    'wide.ts': Buffer.from('\ufeffconst a = 1;\nconst é = 2;\n', 'utf16le'),
  });
  const places = [
    ['crlf.ts', 1],
    ['crlf.ts', 2],
    ['wide.ts', 2],
    ['crlf.ts', 9],
    ['.env', 1],
    ['../crlf.ts', 1],
  ];
  const lines = await project.sourceLines(places.map(([path, line]) => ({ path, line })));
  expect(lines).toEqual(['const a = 1;', 'const é = 2;', 'const é = 2;', null, null, null]);
});
