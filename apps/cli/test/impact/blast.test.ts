import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';
import { makeShop } from '#test/shop.js';

test('index, blast, callers, tests and graph answer on the example', () => {
  const root = makeShop();
  expect(cographJson(join(root, '..'), 'index', root)).toMatchObject({
    files: 24,
    changed: 24,
    tables: 2,
    tests: 4,
    skipped: [],
  });
  const blast = cographJson(join(root, 'src'), 'blast', 'pricing/discounts.ts');
  expect(blast).toMatchObject({
    risk: { level: 'medium' },
    tests: ['test/cart.test.ts', 'test/checkout-screen.test.ts', 'test/discounts.test.ts'],
    tables: [],
    memories: [],
    complete: true,
    unknowns: [],
  });
  expect(blast.dependents.map(({ path }) => path)).not.toContain('src/catalog/listing.ts');
  expect(cographJson(root, 'blast', 'src/pricing/discounts.ts', '--imports').tests).toContain('test/listing.test.ts');
  expect(cographJson(root, 'callers', 'takeFromStock').callers).toMatchObject([
    { path: 'src/orders/checkout.ts', line: 9, symbol: 'checkout', confidence: 'exact' },
  ]);
  expect(cograph(root, ['tests', 'describeProduct', 'isExpired']).stdout).toBe(
    'test/listing.test.ts\ntest/discounts.test.ts\ntest/cart.test.ts\ntest/checkout-screen.test.ts\n',
  );
  expect(cographJson(root, 'graph').imports).toContainEqual({
    from: 'src/orders/checkout.ts',
    to: 'src/orders/cart.ts',
    typeOnly: true,
    line: 3,
  });
  const { stdout } = cograph(root, ['blast', 'checkout']);
  for (const part of [
    'risk',
    '1 test file reaches it',
    'POST /orders',
    'orders: written here',
    'src/orders/reports.ts',
  ])
    expect(stdout).toContain(part);
});

test('colour is for terminals', () => {
  const root = makeShop();
  expect(cograph(root, ['blast', 'charge']).stdout).not.toContain('\x1b[');
  expect(cograph(root, ['blast', 'charge'], { env: { FORCE_COLOR: '1', NO_COLOR: '' } }).stdout).toContain('\x1b[');
});

test.each([
  [['blast', 'src/pricing/discount.ts'], 'Did you mean: src/pricing/discounts.ts'],
  [['blast', 'src/money.ts', '--depth', '-1'], 'whole number'],
  [['blast', 'src/money.ts', '--root', 'nowhere'], 'is not a folder'],
  [['blast'], 'missing required argument'],
])('%j fails with a message and no stack', (args, message) => {
  const { status, stdout, stderr } = cograph(makeShop(), args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('a folder without source says so', () => {
  const root = makeFolder({ 'notes.txt': 'hello' });
  expect(cograph(root, ['index']).stdout).toContain('No source files');
  expect(cograph(root, ['blast', 'main.ts'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no source files'),
  });
});

test('the first line says what the graph cannot see, and --why gives the chain', () => {
  const root = makeFolder({
    'package.json': '{ "main": "app.ts", "dependencies": { "acme": "1" } }',
    'price.ts': 'export const price = () => 1;',
    'app.ts':
      "import { app } from 'acme';\nimport { price } from './price';\nconst quote = () => price();\napp.get('/quote', quote);",
  });
  const gated = cograph(root, ['blast', 'price', '--fail-on', 'medium']);
  expect(gated.status).toBe(3);
  expect(gated.stdout.split('\n')[0]).toMatch(
    /MEDIUM .* INCOMPLETE: app.ts:4 .*route handler.*clients are not in the graph/,
  );
  expect(cograph(root, ['callers', 'quote']).stdout).not.toContain('No code in the graph calls it');
  expect(cograph(root, ['tests', 'price']).stderr).toContain('INCOMPLETE');
  expect(cograph(root, ['blast', 'price', '--why', 'app.ts']).stdout).toContain('app.ts:3  quote calls price');
  expect(cographJson(root, 'blast', 'price', '--why', 'app.ts').chain).toEqual([
    { path: 'app.ts', line: 3, symbol: 'quote', kind: 'calls', toPath: 'price.ts', toSymbol: 'price' },
  ]);
});
