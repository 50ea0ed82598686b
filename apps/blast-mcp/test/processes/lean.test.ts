import { LEAN_AGENT_INSTRUCTIONS } from '@cograph/tools/text';
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';

const FILES = {
  'cart.ts': 'export function total(prices: number[]) {\n  return prices.length;\n}\n',
  'pay.ts':
    "import { total } from './cart';\nexport function pay() {\n  return total([1]) + Number(process.env.FEE);\n}\n",
};

const both = (root, toolsets = 'lean') =>
  Promise.all(
    [BLAST_SERVER, CONTEXT_SERVER].map((script) => startServer(script, ['--root', root, '--toolsets', toolsets])),
  );

test('lean is at most 12 tools in 8 KB, with one name for each argument, and is no part of all', async () => {
  const root = makeRepo(FILES);
  const servers = await both(root);
  const tools = servers.flatMap((server) => server.tools);
  expect(tools.length).toBeLessThanOrEqual(12);
  expect(Buffer.byteLength(JSON.stringify(servers.map(({ tools }) => ({ tools }))))).toBeLessThanOrEqual(8000);
  const names = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {}));
  expect(names.filter((name) => /^(file|path|filter|table|topic|task|content|summary)$/.test(name))).toEqual([]);
  for (const { client, tools: own } of servers) {
    expect(LEAN_AGENT_INSTRUCTIONS).toContain(client.getInstructions());
    for (const { name } of own) expect(client.getInstructions()).toMatch(new RegExp(`\\b${name}\\b`));
  }
  const full = (await both(root, 'all')).flatMap((server) => server.tools.map(({ name }) => name));
  expect(tools.filter(({ name }) => full.includes(name))).toEqual([]);
});

test('a task from search to diff, with a note that turns up and is revised', async () => {
  const root = makeRepo(FILES);
  const [blast, context] = await both(root);
  expect(await context.text('search', { query: 'total of the prices' })).toContain('cart.ts:1-3 total');
  for (const target of ['cart.ts#total', 'total', 'cart.ts:2'])
    expect(await context.text('read', { target })).toContain('2\t  return prices.length;');
  expect(await blast.text('callers', { target: 'total' })).toContain('pay.ts:3  pay  | return total([1])');
  expect(await blast.text('impact', { target: 'pay', only: 'effects' })).toContain('FEE');
  expect(await blast.text('impact', { target: 'pay', only: 'dependencies' })).toContain('cart.ts  total');

  const saved = await context.text('remember', { text: 'Prices are in cents', anchors: ['cart.ts#total'] });
  const id = /id: (\w+)/.exec(saved)?.[1];
  expect(await blast.text('impact', { target: 'total' })).toContain('Prices are in cents');

  writeFiles(root, { 'cart.ts': 'export function total(prices: number[], tax: number) {\n  return tax;\n}\n' });
  expect(await blast.text('diff')).toMatch(/Now broken \(1\)\n {2}pay.ts:3[\s\S]*cart.ts: total/);
  expect(await blast.text('diff')).toMatch(/Prices are in cents.*\n\nMend these.*dependents \(1\)/);
  expect(await blast.text('diff', { only: 'dependents' })).toContain('pay calls cart.ts#total');
  expect(await blast.text('unused')).toContain('pay.ts');
  await context.text('checkpoint', { text: 'Tax is half done' });
  expect(await context.text('notes')).toMatch(/Tax is half done[\s\S]*Prices are in cents[\s\S]*revise/);
  await context.text('revise', { id, text: 'Prices are in cents, before tax' });
  expect(await context.text('notes', { query: 'cents' })).toContain('before tax');
  await context.text('revise', { id, forget: true });
  expect(await context.text('notes', { query: 'cents' })).not.toContain('before tax');
});

test('a note that contradicts another is told how to supersede it, in lean’s own words', async () => {
  const [, context] = await both(makeRepo(FILES));
  const anchors = ['cart.ts#total'];
  await context.text('remember', { text: 'Prices are in cents', anchors });
  const saved = await context.text('remember', { text: 'Prices are in euros', anchors });
  const [, id, supersedes] = /call revise with id="(\w+)", supersedes="(\w+)"/.exec(saved) ?? [];
  await context.text('revise', { id, supersedes });
  expect(await context.text('notes', { query: 'prices' })).not.toContain('cents');
});

test('a name gets its exact lines, and several targets take one call', async () => {
  const [blast, context] = await both(makeRepo({ ...FILES, 'page.html': '{{ grand_total }}\nNo such cart' }));
  expect(await context.text('search', { query: 'grand_total' })).toContain('page.html:1  | {{ grand_total }}');
  expect(await context.text('search', { query: '"No such cart"' })).toContain('page.html:2');
  expect(await blast.text('callers', { target: 'total, grand_total, nowhere' })).toMatch(
    /pay.ts:3[\s\S]*Nothing declares grand_total[\s\S]*page.html:1[\s\S]*is named nowhere/,
  );
  expect(await context.text('read', { target: 'total, pay' })).toMatch(/prices.length[\s\S]*process.env.FEE/);
});

test('an argument that names no list is refused, with the names that there are', async () => {
  const [blast] = await both(makeRepo(FILES));
  expect(await blast.call('impact', { target: 'total', only: 'callers' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('dependents'),
  });
});

test('generated files and translations take one row each, and a phrase is found in any case', async () => {
  const locales = Array.from({ length: 30 }, (_, at) => [`locales/l${at}.json`, '{ "team_size": "Team Size" }']);
  const generated = '// Code generated by protoc. DO NOT EDIT.\nexport const team_size = 1;\n// team_size';
  const [, context] = await both(
    makeRepo({ 'api.ts': generated, 'page.html': '{{ team_size }}\nYour team size', ...Object.fromEntries(locales) }),
  );
  const rows = (await context.text('search', { query: 'team_size' })).split('\n').slice(3);
  expect(rows).toEqual([
    expect.stringMatching(/^ {2}locales\/\{l0,l1,l10,.*l9\}\.json/),
    '  page.html:1  | {{ team_size }}',
    '  Generated: api.ts',
  ]);
  expect(await context.text('search', { query: 'team_size', only: 'lines', offset: 31 })).toContain('api.ts:2');
  expect(await context.text('search', { query: '"team size"' })).toContain('in any case in 31 files');
  expect(await context.text('search', { query: '"\\"team_size\\""' })).toContain('exactly so in 30 files');
});
