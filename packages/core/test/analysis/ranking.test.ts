// The order of the selected tests, and the reason given for each.
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const FILES = {
  'package.json': '{ "devDependencies": { "vitest": "4" } }',
  'src/price.ts': 'export const price = () => 1;',
  'src/cart.ts': "import { price } from './price';\nexport const total = () => price();",
  'src/order.ts': "import { total } from './cart';\nexport const order = () => total();",
  'a-far.test.ts': "import { order } from './src/order';\ntest('', () => order());",
  'b-near.test.ts': "import { total } from './src/cart';\ntest('', () => total());",
  'c-once.test.ts': "import { price } from './src/price';\ntest('', () => price());",
  'd-twice.test.ts': "import { price } from './src/price';\ntest('', () => price());\ntest('', () => price());",
  'test/price.test.ts': "import { order } from '../src/order';\ntest('', () => order());",
};
const ORDER = ['d-twice.test.ts', 'c-once.test.ts', 'test/price.test.ts', 'b-near.test.ts', 'a-far.test.ts'];
const pathsOf = ({ ranked }) => ranked.map(({ path }) => path);

test.each(['src/price.ts#price', 'src/price.ts'])(
  'direct users of %s come first, then its namesake, then the nearest',
  async (target) => {
    const project = await projectOf(FILES);
    const answer = await project.tests([target]);
    expect(pathsOf(answer)).toEqual(ORDER);
    expect(answer.tests).toEqual(ORDER.toSorted());
    expect(answer.ranked[1]).toEqual({ path: 'c-once.test.ts', why: 'calls src/price.ts#price (line 2)', depth: 1 });
    expect(answer.ranked[4]).toMatchObject({ why: expect.stringContaining('3 steps from the change'), depth: 3 });
    expect((await project.blast(target, { depth: 1 })).ranked).toEqual(answer.ranked);
  },
);

test('a changed test leads, and one that only a config selects comes last, with that reason', async () => {
  const root = makeRepo(FILES);
  writeFiles(root, {
    'src/order.ts': FILES['src/order.ts'].replace('total();', 'total() + 1;'),
    'c-once.test.ts': `${FILES['c-once.test.ts']}\ntest('more', () => {});`,
    'package.json': '{ "devDependencies": { "vitest": "5" } }',
  });
  const { ranked } = await (await openAt(root)).tests();
  expect(ranked[0]).toEqual({ path: 'c-once.test.ts', why: 'holds the change', depth: 0 });
  expect(pathsOf({ ranked }).slice(1, 3)).toEqual(['a-far.test.ts', 'test/price.test.ts']);
  expect(ranked.at(-1)).toMatchObject({ why: 'may depend on package.json without importing it', depth: 2 });
});

test('a command that would be too long is split, and each file is in one part', async () => {
  const names = Array.from({ length: 300 }, (_, at) => `${'long-'.repeat(45)}${at}.test.ts`);
  const project = await projectOf({
    ...FILES,
    ...Object.fromEntries(names.map((name) => [name, FILES['c-once.test.ts']])),
  });
  const { commands, tests } = await project.tests(['src/price.ts']);
  expect(commands.length).toBeGreaterThan(1);
  for (const { argv } of commands) expect(argv.join(' ').length).toBeLessThan(60_000);
  const given = commands.flatMap(({ argv }) => argv.filter((word) => word.endsWith('.test.ts')));
  expect(given).toHaveLength(tests.length);
});

test('an unknown runner is refused with the names of the others', async () => {
  await expect((await projectOf(FILES)).tests(['src/price.ts'], { runner: 'vi' })).rejects.toThrow(
    /no runner called vi.*vitest/,
  );
});
