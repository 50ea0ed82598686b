import { expect, test } from 'vitest';
import { cograph } from '#test/cli.js';
import { commitAll, makeRepo, writeFiles } from '#test/folders.js';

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

test('the text counts what is broken once in its head, and lists it first', () => {
  const lines = cograph(repoWith('export const price = (a: number) => a;'), ['diff']).stdout.split('\n');
  const list = lines.findIndex((line) => line.startsWith('Now broken'));
  expect(lines.slice(0, list).filter((line) => /\d+ broken|breaks \d/.test(line))).toEqual([
    expect.stringMatching(/^1 changed file, 1 broken place: HIGH risk/),
  ]);
  expect(lines[list + 1]).toBe('  cart.ts:2  total: `price` needs 1 more argument: `a`');
  expect(lines.findIndex((line) => line.startsWith('Changed'))).toBeGreaterThan(list);
});

test('a pull request’s comment names what nearly always changes too', () => {
  const root = makeRepo({ ...FILES, 'prices.json': '[1]' });
  for (let n = 2; n < 13; n++) {
    writeFiles(root, { 'price.ts': `export const price = () => ${n};`, 'prices.json': `[${n}]` });
    commitAll(root);
  }
  writeFiles(root, { 'price.ts': 'export const price = () => 0;' });
  expect(cograph(root, ['diff', '--format', 'markdown']).stdout).toMatch(
    /^- `prices.json`: with `price.ts` in (\d+) of its last \1 commits$/m,
  );
});
