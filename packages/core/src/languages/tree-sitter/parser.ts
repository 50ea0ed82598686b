import { readFile } from 'node:fs/promises';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { requireModule } from '../../support/lazy.js';
import { walkTree } from './cursor-tree.js';
import { readGrammar } from './grammar.js';
import { type Node, type Source, sourceOf } from './node.js';
import { readTree } from './read-tree.js';

export interface Parsed {
  root: Node;
  /** Where the first syntax error is. */
  errorLine?: number;
}

/**
 * `firstLine` places a fragment within its file. `masked` is what the grammar reads in place of the text: it is just as long,
 * and spells differently what the grammar would get wrong.
 */
export type Parse = (text: string, firstLine?: number, masked?: string) => Parsed;

function firstErrorLine({ rootNode }: Tree, source: Source): number | undefined {
  if (!rootNode.hasError) return undefined;
  for (let node = rootNode; ; ) {
    const inner = node.children.find((child) => child.hasError);
    if (inner) node = inner;
    // What is missing may be a token that the grammar hides, such as a line's end, and then nothing is lost.
    else return node.isError || node.isMissing ? source.lineAt(node.startIndex) : undefined;
  }
}

/** Node's types leave `WebAssembly` out. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };
type Memory = { buffer: ArrayBuffer };

let runtime: Promise<Memory> | undefined;

async function startRuntime(): Promise<Memory> {
  // The sizes that the runtime would choose itself: 32 MB, growing to 2 GB.
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  await Parser.init({ wasmMemory } as Parameters<typeof Parser.init>[0]);
  return wasmMemory;
}

/** `file` is the grammar's WASM build, by its own path or by one in a package. */
export async function loadParser(
  name: string,
  file = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
): Promise<Parse> {
  runtime ??= startRuntime().catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
  const memory = await runtime;
  const language = await Language.load(await readFile(requireModule.resolve(file)));
  const parser = new Parser().setLanguage(language);
  // A program that uses this library may have started the runtime first, in a memory of its own.
  const grammar = readGrammar(language, memory);
  return (text, firstLine = 1, masked = text) => {
    const tree = parser.parse(masked);
    if (!tree) throw new Error(`the ${name} grammar gave no tree`);
    try {
      const source = sourceOf(text, firstLine);
      const root = grammar ? readTree(tree, memory.buffer, grammar, source) : walkTree(tree, source);
      return { root, errorLine: firstErrorLine(tree, source) };
    } finally {
      tree.delete();
    }
  };
}
