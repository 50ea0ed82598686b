import { expect, test } from 'vitest';
import { cographJson } from '#test/cli.js';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';

const total = (name: string, start = 0) =>
  `export function ${name}(prices: number[]) {\n  return prices.reduce((sum, price) => sum + price, ${start});\n}\n`;
const checkout = (name: string, file: string) =>
  `import { ${name} } from './${file}.js';\nexport const pay = () => ${name}([1]);\n`;

test('a bug follows its function, and turns up in impact answers', async () => {
  const root = makeRepo({
    'cart.ts': total('total'),
    'checkout.ts': checkout('total', 'cart'),
    'other.ts': 'export const x = 1;',
  });
  const [context, blast] = await Promise.all(
    [CONTEXT_SERVER, BLAST_SERVER].map((server) => startServer(server, ['--root', root])),
  );
  const status = () => cographJson(root, 'memory', 'recall', 'rounding').memories[0].status;
  const risk = async () => (await blast.json('safe_to_change', { file: 'cart.ts' })).score;
  const riskBefore = await risk();
  await context.text('graph_record_session', {
    topic: 'Prices',
    bugs: ['Rounding loses a cent'],
    related_paths: ['cart.ts#total'],
  });
  expect(await risk()).toBeGreaterThan(riskBefore);

  writeFiles(root, { 'cart.ts': null, 'money.ts': total('sumPrices'), 'checkout.ts': checkout('sumPrices', 'money') });
  expect(await blast.text('analyze_impact', { file: 'money.ts#sumPrices' })).toMatch(
    /Rounding loses a cent \[moved\].*money\.ts#sumPrices/,
  );
  expect(await blast.text('analyze_impact', { file: 'other.ts' })).not.toContain('Rounding');

  writeFiles(root, { 'money.ts': total('sumPrices', 1) });
  expect(await blast.text('analyze_diff')).toContain('Rounding loses a cent [changed]');
  expect(await context.text('audit_memories')).toContain('money.ts#sumPrices changed');

  writeFiles(root, { 'money.ts': null });
  expect(await context.text('recall', { topic: 'rounding' })).toContain('[stale]');
  expect(status()).toBe('missing');

  writeFiles(root, { 'cart.ts': total('total'), 'checkout.ts': checkout('total', 'cart') });
  expect(status()).toBe('current');

  writeFiles(root, {
    'cart.ts': `/** Adds up. */\r\n${total('total')
      .replace(/\s*\n\s*/g, ' ')
      .replace(';', '')}`,
  });
  expect(status()).toBe('current');
  expect(await context.text('audit_memories')).toContain('none needs attention');
  expect(await context.text('search_context', { query: 'sum of prices' })).toContain('Rounding loses a cent');
});

test('with MEMORY_FILE_PATH and a project, what was imported is anchored too', async () => {
  const root = makeRepo({ 'cart.ts': total('cartTotal') });
  const old = makeFolder({
    'memory.jsonl': '{"type":"entity","name":"Cents","entityType":"rule","observations":["cartTotal is in cents"]}',
  });
  const server = await startServer(CONTEXT_SERVER, ['--root', root], { env: { MEMORY_FILE_PATH: old } });
  expect(await server.text('recall', { topic: 'cents' })).toContain('at cart.ts#cartTotal');
});
