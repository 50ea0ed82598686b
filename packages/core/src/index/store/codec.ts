// Facts and edges as the index stores them.
import type { Body } from '../../link/linking.js';
import { surfaceOf } from '../../link/lookups.js';
import type { Expr } from '../../model/expr.js';
import {
  type FileFacts,
  type ImportKind,
  type ReferenceFact,
  type ReferenceKind,
  type Surface,
  shortName,
} from '../../model/facts.js';
import { withoutNamespace } from '../../model/members.js';
import type { CallFact, CodeSites, Term } from '../../model/sites.js';
import { getOrCreate } from '../../support/collections.js';
import { type PackedTrees, type Tree, type TreePacker, treePacker, unpackTrees } from './trees.js';

/** Thrown when a stored row cannot be decoded or fails its checksum. */
export class DamagedIndexError extends Error {}

export type SymbolRow = [
  name: string,
  shortName: string,
  kind: string,
  startLine: number,
  endLine: number,
  fingerprint: string,
  tokens: number,
  exported: number,
  isField: number,
];

/** Made where the file is parsed, so that the thread that writes has little to do. */
export interface StoredFacts {
  surface: string;
  body: string;
  definitions: string;
  symbols: SymbolRow[];
  provides: FileFacts['provides'];
  /** They are in the body too. These say which files to read next. */
  imports: [specifier: string, ImportKind][];
  fingerprint: string;
  loadEffects: number[];
  isTest: boolean;
  /** See `FileCode`. The second is JSON. */
  frame: string;
  ownFingerprints: string;
  /** Of its imports, as JSON. Test runners ask for these of every test file. */
  specifiers: string;
}

interface PackedBody extends Omit<Body, 'references' | 'sites'>, PackedTrees {
  /** For each: from, kind, line, target, written, flags. Words and trees go by their positions. */
  references: number[];
  /** For each: from, line, name, term, and `on` or -1. */
  calls: number[];
  decorators: number[];
}

interface PackedDefinitions extends PackedTrees {
  names: [name: string, term: number][];
}

function packCalls({ word, tree }: TreePacker, calls: readonly CallFact[]): number[] {
  const packed: number[] = [];
  for (const { from, line, name, term, on } of calls)
    packed.push(word(from), line, word(name), tree(term), on === undefined ? -1 : word(on));
  return packed;
}

function packBody(facts: FileFacts): PackedBody {
  const { imports, tables, models, notes, sites, unknowns, isTest } = facts;
  const packer = treePacker();
  const { word, tree, words, trees } = packer;
  const references: number[] = [];
  for (const { from, kind, line, target, written, typeOnly, eager, aliased, isWrite } of facts.references) {
    const flags = (typeOnly ? 1 : 0) | (eager ? 2 : 0) | (aliased ? 4 : 0) | (isWrite ? 8 : 0);
    references.push(word(from), word(kind), line, tree(target), written, flags);
  }
  const symbols = facts.symbols.map(({ name, parent, kind, startLine, endLine, implicit, test }) => ({
    name,
    parent,
    kind,
    startLine,
    endLine,
    implicit,
    test,
  }));
  const [calls, decorators] = [packCalls(packer, sites.calls), packCalls(packer, sites.decorators)];
  return { symbols, imports, tables, models, notes, unknowns, isTest, words, trees, references, calls, decorators };
}

function packDefinitions({ definitions }: CodeSites): PackedDefinitions {
  const { tree, words, trees } = treePacker();
  return { names: definitions.map(([name, term]) => [name, tree(term)]), words, trees };
}

export function encodeFacts(facts: FileFacts): StoredFacts {
  const values = [...facts.exports.map(([, value]) => withoutNamespace(value)), facts.moduleValue];
  const exported = new Set(values.map((value) => (value?.[0] === 'symbol' ? value[1] : undefined)));
  return {
    surface: JSON.stringify(surfaceOf(facts)),
    body: JSON.stringify(packBody(facts)),
    definitions: JSON.stringify(packDefinitions(facts.sites)),
    symbols: facts.symbols.map((symbol): SymbolRow => {
      const { name, kind, startLine, endLine, fingerprint, tokens, parent } = symbol;
      return [
        name,
        shortName(symbol),
        kind,
        startLine,
        endLine,
        fingerprint,
        tokens,
        exported.has(parent ?? name) ? 1 : 0,
        symbol.isField ? 1 : 0,
      ];
    }),
    provides: facts.provides,
    imports: facts.imports.map(({ specifier, kind }) => [specifier, kind]),
    fingerprint: facts.fingerprint,
    loadEffects: facts.loadEffects,
    isTest: facts.isTest ?? false,
    frame: `${facts.loadFingerprint} ${facts.looseFingerprint ?? ''}`,
    specifiers: JSON.stringify(facts.imports.map(({ specifier }) => specifier)),
    ownFingerprints: JSON.stringify(
      facts.symbols.flatMap(({ name, ownFingerprint }) => (ownFingerprint ? [[name, ownFingerprint]] : [])),
    ),
  };
}

export function parseStored<T>(text: string): T {
  try {
    return JSON.parse(text) as T;
  } catch (cause) {
    throw new DamagedIndexError('Stored facts cannot be read.', { cause });
  }
}

export const decodeSurface = (text: string): Surface => parseStored(text);

export function decodeBody(text: string): Body {
  const packed = parseStored<PackedBody>(text);
  const { symbols, imports, tables, models, notes, unknowns, isTest, words, references: rows } = packed;
  const trees = unpackTrees(packed);
  const references: ReferenceFact[] = [];
  for (let at = 0; at < rows.length; at += 6) {
    const flags = rows[at + 5] as number;
    references.push({
      from: words[rows[at] as number] as string,
      kind: words[rows[at + 1] as number] as ReferenceKind,
      line: rows[at + 2] as number,
      target: trees[rows[at + 3] as number] as Expr,
      written: rows[at + 4] as number,
      typeOnly: (flags & 1) !== 0,
      eager: (flags & 2) !== 0,
      aliased: (flags & 4) !== 0,
      isWrite: (flags & 8) !== 0,
    });
  }
  const sites = {
    calls: unpackCalls(packed.calls, words, trees),
    decorators: unpackCalls(packed.decorators, words, trees),
  };
  return { symbols, imports, tables, models, notes, unknowns, isTest, references, sites };
}

function unpackCalls(rows: readonly number[], words: readonly string[], trees: readonly Tree[]): CallFact[] {
  const calls: CallFact[] = [];
  for (let at = 0; at < rows.length; at += 5) {
    const on = rows[at + 4] as number;
    calls.push({
      from: words[rows[at] as number] as string,
      line: rows[at + 1] as number,
      name: words[rows[at + 2] as number] as string,
      on: on < 0 ? undefined : words[on],
      term: trees[rows[at + 3] as number] as CallFact['term'],
    });
  }
  return calls;
}

export function decodeDefinitions(text: string): CodeSites['definitions'] {
  const packed = parseStored<PackedDefinitions>(text);
  const trees = unpackTrees(packed);
  return packed.names.map(([name, position]) => [name, trees[position] as Term]);
}

/**
 * A number for each definition, which is the same for equal ones as long as `known` is. Written out in full, one that
 * shares its parts could be far larger than its source.
 */
export function definitionNumbers(text: string | undefined, known: Map<string, number>): [name: string, number][] {
  if (text === undefined) return [];
  const packed = parseStored<PackedDefinitions>(text);
  const trees = unpackTrees(packed);
  const numbers = new Map<Tree | undefined, number>();
  for (const tree of trees) {
    const key = JSON.stringify(tree.map((part) => (typeof part === 'string' ? part : numbers.get(part))));
    numbers.set(
      tree,
      getOrCreate(known, key, () => known.size),
    );
  }
  return packed.names.map(([name, position]) => [name, numbers.get(trees[position]) as number]);
}

export const bytesOf = (numbers: Int32Array): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

export function numbersOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2);
}
