import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { splitIntoChunks } from '../../src/search/chunks/split.js';

const CART = `import { tax } from './tax';

/**
 * Holds what a visitor means to buy.
 */
export class Cart {
  items = [];

  // Sums the basket.
  total() {
    return tax(this.items);
  }
}

export function emptyCart() {
  return new Cart();
}
`;

const steps = (count, from = 0) =>
  Array.from({ length: count }, (_, at) => `  step${from + at}();\n${at % 9 === 8 ? '\n' : ''}`).join('');
const places = ({ results }) => results.map(({ id, startLine, endLine }) => `${id} ${startLine}-${endLine}`).sort();

test('classes, methods and functions are chunks, each with its comment', async () => {
  const project = await projectOf({ 'cart.ts': CART });
  expect(places(await project.search('cart'))).toEqual([
    'cart.ts#Cart 3-7',
    'cart.ts#Cart.total 9-13',
    'cart.ts#emptyCart 15-17',
    expect.stringMatching(/^cart\.ts#~\w+ 1-1$/),
  ]);
  expect((await project.search('Cart')).results[0].members).toEqual([{ line: 10, text: '  total() {' }]);
  expect((await project.index()).chunks).toBe(4);
  expect(await project.expandChunk('cart.ts#Cart')).toMatchObject({ startLine: 3, endLine: 13, isPart: false });
});

test('a Go method is a chunk, though it stands outside its type', async () => {
  const project = await projectOf({
    'door.go': 'package p\n\ntype Door struct{}\n\n// Open unlatches it.\nfunc (d Door) Open() {}\n',
  });
  expect(places(await project.search('unlatches'))).toEqual(['door.go#Door.Open 5-6']);
});

test('Markdown is cut at headings, but not at those in code blocks', async () => {
  const project = await projectOf({
    'guide.md': '# Set up\n\n```sh\n# no heading\n```\n\nRolling, back\n---\nUndo.\n\n## Set up\n',
  });
  expect(places(await project.search('guide'))).toEqual([
    'guide.md#rolling-back 7-9',
    'guide.md#set-up 1-5',
    'guide.md#set-up+2 11-11',
  ]);
});

test('whatever the symbols, each line with text is in exactly one chunk, and keys are unique', () => {
  const line = fc.constantFrom(
    '',
    '  ',
    '}',
    '// note',
    '/* open',
    'close */',
    '# Title',
    '```',
    'x();',
    'y'.repeat(2000),
  );
  const symbol = fc.record({
    name: fc.constantFrom('a', 'b', 'a.b'),
    kind: fc.constantFrom('class', 'function', 'property'),
    startLine: fc.integer({ min: 1, max: 200 }),
    size: fc.nat(120),
  });
  const input = [fc.constantFrom('a.ts', 'a.md'), fc.array(line, { maxLength: 200, size: 'max' }), fc.array(symbol)];
  const property = fc.property(...input, (path, lines, symbols) => {
    const chunks = splitIntoChunks(
      path,
      lines,
      symbols.map((each) => ({ ...each, endLine: each.startLine + each.size })),
    );
    const holders = (number) => chunks.filter(({ startLine, endLine }) => startLine <= number && number <= endLine);
    expect(lines.filter((text, at) => text.trim() && holders(at + 1).length !== 1)).toEqual([]);
    expect(new Set(chunks.map(({ key }) => key)).size).toBe(chunks.length);
  });
  fc.assert(property, { seed: seedOf(6), numRuns: 300 });
});

test('after 40 lines go in above a function, its id still gives that function', async () => {
  const project = await projectOf({ 'cart.ts': CART });
  const [found] = (await project.search('emptyCart')).results;
  writeFiles(project.root, { 'cart.ts': '// filler\n\n'.repeat(20) + CART });
  expect(await project.expandChunk(found.id)).toMatchObject({ startLine: found.startLine + 40, text: found.text });
});

test('the id of a window in a long function survives any insertion above it', async () => {
  const source = (extra) => `export function long() {\n${steps(extra, 1000)}${steps(200)}}\n`;
  const project = await projectOf({ 'long.ts': source(0) });
  const [found] = (await project.search('step150')).results;
  expect(found).toMatchObject({ symbol: 'long', isPart: true });
  for (const extra of [1, 17, 40]) {
    writeFiles(project.root, { 'long.ts': source(extra) });
    expect((await project.expandChunk(found.id)).text).toContain(found.text.split('\n')[0]);
  }
  expect(`${(await project.expandChunk('long.ts#long')).text}\n`).toBe(source(40));
});

test('a BOM, CRLF or UTF-16 changes nothing', async () => {
  const windows = `\ufeff${CART.replaceAll('\n', '\r\n')}`;
  const answers = [];
  for (const content of [CART, windows, Buffer.from(windows, 'utf16le')]) {
    answers.push(await (await projectOf({ 'cart.ts': content })).search('sums the basket'));
  }
  expect(answers[0].results[0].symbol).toBe('Cart.total');
  expect(answers.slice(1)).toEqual([answers[0], answers[0]]);
});

test('an id may have an absolute path and `::`; one that is gone says where its symbol went', async () => {
  const project = await projectOf({ 'cart.ts': CART });
  expect((await project.expandChunk(`${project.root}/cart.ts::Cart.total`)).id).toBe('cart.ts#Cart.total');
  expect((await project.expandChunk('cart.ts#Cart.items')).text).toBe('  items = [];');
  writeFiles(project.root, { 'cart.ts': null, 'basket.ts': CART });
  await expect(project.expandChunk('cart.ts#emptyCart')).rejects.toThrow('Did you mean: basket.ts#emptyCart?');
});
