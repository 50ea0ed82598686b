import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { seedOf } from '#test/seeds.js';
import { walkTree } from '../../src/languages/tree-sitter/cursor-tree.js';
import { type Grammar, readGrammar } from '../../src/languages/tree-sitter/grammar.js';
import { type Node, sourceOf } from '../../src/languages/tree-sitter/node.js';
import { readTree } from '../../src/languages/tree-sitter/read-tree.js';
import { requireModule } from '../../src/support/lazy.js';
import { SAMPLES } from './samples.js';

const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
await Parser.init({ wasmMemory });
const load = (name: string) =>
  Language.load(readFileSync(requireModule.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`)));

function linesOf(root: Node): string {
  const lines: string[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { type, field, isNamed, isComment, start, end, parent, parts, children } = node;
    const places = children.map((child) => parts.indexOf(child));
    lines.push([type, field, isNamed, isComment, start, end, parent?.type, parent?.start, parts.length, places].join());
    pending.push(...parts);
  }
  return lines.join('\n');
}

async function comparer(name: string) {
  const language = await load(name);
  const parser = new Parser().setLanguage(language);
  const grammar = readGrammar(language, wasmMemory) as Grammar;
  return (text: string) => {
    const tree = parser.parse(text) as Tree;
    const source = sourceOf(text, 1);
    expect(linesOf(readTree(tree, wasmMemory.buffer, grammar, source))).toBe(linesOf(walkTree(tree, source)));
    tree.delete();
  };
}

// The long ones do not fit a packed token.
const INSERTS = ['', '"', '(', '}', '\r\n', '\0', 'é😀', '/* c */', '// c\n', '# c\n', ' '.repeat(99), 'n'.repeat(300)];

test.each([
  ['python', SAMPLES['test_a.py']],
  ['go', SAMPLES['a.go']],
  ['java', SAMPLES['A.java']],
  ['rust', SAMPLES['a.rs']],
])('a %s tree read from memory is the one that the cursor gives', async (name, sample) => {
  const compare = await comparer(name);
  for (const text of ['', ' \n', ')', sample, sample.repeat(30)]) compare(text);
  fc.assert(
    fc.property(fc.nat(sample.length), fc.nat(40), fc.constantFrom(...INSERTS), (start, length, insert) =>
      compare(sample.slice(0, start) + insert + sample.slice(start + length)),
    ),
    { seed: seedOf(20261231), numRuns: Number(process.env.PROPERTY_RUNS ?? 150) },
  );
});

test('a tree of any depth is read', async () => {
  (await comparer('go'))(`package p\nvar a = ${'('.repeat(20_000)}1${')'.repeat(20_000)}`);
});

test('a memory that the runtime does not use is not taken to hold the grammar', async () => {
  const language = await load('go');
  for (const initial of [1, 512]) expect(readGrammar(language, new WebAssembly.Memory({ initial }))).toBeUndefined();
});
