import { expect, test } from 'vitest';
import { commitAll, git, makeFolder, writeFiles } from '#test/folders.js';
import { BLAST_SERVER, startServer } from '#test/mcp.js';
import { makeShop } from '#test/shop.js';

test('each impact tool answers on the example', async () => {
  const root = makeShop();
  git(root, 'init', '-q');
  commitAll(root);
  const server = await startServer(BLAST_SERVER, ['--root', root]);
  const file = 'src/pricing/discounts.ts';
  expect(await server.text('analyze_impact', { file })).toMatch(
    /MEDIUM risk \(\d+\/100\)[\s\S]*Direct \(3\)[\s\S]*depth 3[\s\S]*POST \/orders[\s\S]*Tests to run \(3\)/,
  );
  expect(await server.text('analyze_impact', { file, max_depth: 1 })).toContain('without the 9 beyond the depth limit');
  expect(await server.json('safe_to_change', { file })).toMatchObject({
    file,
    complete: true,
    risk: 'medium',
    affected: 12,
    direct: 3,
  });
  expect(await server.text('analyze_impact', { file, why: 'src/orders/checkout.ts' })).toMatch(
    /checkout calls Cart.total\n.*Cart.total calls applyDiscount/,
  );
  expect(await server.json('safe_to_change', { file: 'revenueToday' })).toMatchObject({ affected: 1, complete: false });
  expect(await server.text('find_callers', { target: 'Cart.total' })).toContain('src/orders/checkout.ts:7  checkout');
  expect(await server.text('graph_query_context', { path: 'src/orders/cart.ts', symbol: 'total' })).toMatch(
    /It uses[\s\S]*applyDiscount[\s\S]*Dependents[\s\S]*checkout[\s\S]*Adjacent modules[\s\S]*payments/,
  );
  const narrowed = await server.text('graph_impact_analysis', {
    path: 'src/money.ts',
    change: 'percentOf should round down',
  });
  expect(narrowed).toContain('src/money.ts#percentOf');
  expect(narrowed).not.toContain('listing');
  for (const name of ['graph_stats', 'rebuild_graph'])
    expect(await server.text(name, {})).toContain('24 files indexed');
  expect(await server.text('analyze_diff', {})).toContain('No changes');
  writeFiles(root, { 'src/pricing/shipping.ts': 'export function shippingCost() { return 0; }' });
  expect(await server.text('analyze_diff', {})).toMatch(/shippingCost[\s\S]*test\/listing.test.ts/);
  expect(await server.call('safe_to_change', { file: 'src/nope.ts' })).toMatchObject({ isError: true });
});

test('a file with 2,000 importers fits the budget, with the true total and a way to the rest', async () => {
  const users = Array.from({ length: 2000 }, (_, at) => [
    `users/user${at}.ts`,
    "import { hub } from '../hub'; export const x = () => hub();",
  ]);
  const server = await startServer(BLAST_SERVER, [
    '--root',
    makeFolder({ 'hub.ts': 'export function hub() {}', ...Object.fromEntries(users) }),
  ]);
  const seen = new Set();
  let next = {};
  while (next) {
    const text = await server.text('analyze_impact', { file: 'hub.ts', ...next });
    expect(text.length).toBeLessThan(8000);
    expect(text).toContain('Dependents (2000)');
    for (const [path] of text.matchAll(/users\/user\d+/g)) seen.add(path);
    const [, only, offset] = /only="(\w+)", offset=(\d+)/.exec(text) ?? [];
    next = only && { only, offset: Number(offset) };
  }
  expect(seen.size).toBe(2000);
  for (const bad of [{ max_depth: -1 }, { max_depth: 1e12 }, { offset: -5 }]) {
    expect(await server.call('analyze_impact', { file: 'hub.ts', ...bad })).toMatchObject({
      isError: true,
      text: expect.stringContaining(Object.keys(bad)[0]),
    });
  }
});
