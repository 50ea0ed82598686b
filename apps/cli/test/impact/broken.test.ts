import { expect, test } from 'vitest';
import { cograph } from '#test/cli.js';
import { makeRepo, writeFiles } from '#test/folders.js';

const FILES = {
  'price.ts': 'export const price = () => 1;\n',
  'cart.ts': "import { price } from './price';\nexport const total = () => price();\n",
};

function repoWith(price: string) {
  const root = makeRepo(FILES);
  writeFiles(root, { 'price.ts': price });
  return root;
}

test('--fail-on broken exits with 3 only for a broken line, and combines with a level', () => {
  const [safe, broken] = [
    repoWith('export const price = () => 2;'),
    repoWith('export const price = (a: number) => a;'),
  ];
  const statuses = (...flags: string[]) => [safe, broken].map((root) => cograph(root, ['diff', ...flags]).status);
  expect(statuses('--fail-on', 'broken')).toEqual([0, 3]);
  expect(statuses('--fail-on', 'broken,low')).toEqual([3, 3]);
  expect(statuses('--fail-on', 'broken', '--fail-on', 'critical')).toEqual([0, 3]);
  expect(cograph(broken, ['blast', 'price.ts', '--fail-on', 'broken'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Allowed choices are low, medium, high, critical.'),
  });
});

test('a pull request’s comment starts with what is broken', () => {
  const { stdout } = cograph(repoWith('export const price = (a: number) => a;'), ['diff', '--format', 'markdown']);
  expect(stdout.split('\n').slice(0, 4)).toEqual([
    '<!-- cograph -->',
    '### ❌ This change breaks 1 place',
    '',
    '- `cart.ts:2` in `total`: `price` needs 1 more argument: `a`',
  ]);
});
