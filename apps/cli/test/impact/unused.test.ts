import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';

const FILES = {
  'package.json': '{"private": true}',
  'src/main.ts': "import { total } from './shop/cart';\nconsole.log(total());",
  'src/shop/cart.ts': 'export function total() {}\nexport function gone() {}\nexport function checked() {}',
  'src/shop/cart.test.ts': "import { checked } from './cart';\nchecked();",
  'src/shop/old.ts': "import { price } from './price';\nexport const old = () => price();",
  'src/shop/price.ts': 'export function price() {}',
};

test('says first what can go, and keeps the doubtful apart', () => {
  const { stdout, status } = cograph(makeFolder(FILES), ['unused']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^1 file, 1 export can go; 2 more to check\./);
  expect(stdout).toMatch(
    /Can go.*old\.ts {2}\(whole file\).*cart\.ts {2}gone:2.*Check first.*price\.ts.*Only tests use.*checked:3/s,
  );
});

test('takes a file or a folder, and refuses one that is missing', () => {
  const root = makeFolder(FILES);
  expect(cographJson(root, 'unused', 'src/shop/old.ts').unused).toMatchObject([
    { path: 'src/shop/old.ts', symbol: '', kind: 'file', confidence: 'exact' },
  ]);
  expect(cograph(root, ['unused', 'src/main.ts']).stdout).toContain('Nothing in src/main.ts is known to be unused.');
  expect(cograph(root, ['unused', 'src/shpo'])).toMatchObject({ status: 1, stdout: '' });
});
