// Facts and edges as the index stores them.
import type { Body } from '../../link/linking.js';
import { surfaceOf } from '../../link/lookups.js';
import type { Expr } from '../../model/expr.js';
import { type FileFacts, type ReferenceFact, type ReferenceKind, type Surface, shortName } from '../../model/facts.js';
import { withoutNamespace } from '../../model/members.js';
import type { CallFact, CodeSites, Term } from '../../model/sites.js';
import { getOrCreate } from '../../support/collections.js';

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
  fingerprint: string;
  loadEffects: number[];
  isTest: boolean;
  /** See `FileCode`. The second is JSON. */
  frame: string;
  ownFingerprints: string;
  /** Of its imports, as JSON. Test runners ask for these of every test file. */
  specifiers: string;
}

type ReferenceRow = [from: string, kind: ReferenceKind, line: number, target: number, written: number, flags: number];
type CallRow = [from: string, line: number, name: string, term: number, on?: string];

/** An expression or a term. They share their parts, so each is written once and named by its position. */
type Tree = readonly (string | Tree)[];
type TreeRows = (string | number)[][];

interface PackedBody extends Omit<Body, 'references' | 'sites'> {
  trees: TreeRows;
  references: ReferenceRow[];
  calls: CallRow[];
  decorators: CallRow[];
}

function treePacker(rows: TreeRows): (tree: Tree) => number {
  const positions = new Map<Tree, number>();
  const positionOf = (tree: Tree): number => {
    let position = positions.get(tree);
    if (position === undefined) {
      position = rows.push(tree.map((part) => (typeof part === 'string' ? part : positionOf(part)))) - 1;
      positions.set(tree, position);
    }
    return position;
  };
  return positionOf;
}

/** It unpacks in place, since the rows are not needed again. */
function unpackTrees(rows: TreeRows): unknown[] {
  const trees = rows as unknown[][];
  for (const tree of trees)
    for (let at = 1; at < tree.length; at++) if (typeof tree[at] === 'number') tree[at] = trees[tree[at] as number];
  return trees;
}

function packBody({
  symbols,
  imports,
  references,
  tables,
  models,
  notes,
  sites,
  unknowns,
  isTest,
}: FileFacts): PackedBody {
  const trees: TreeRows = [];
  const positionOf = treePacker(trees);
  const rows = references.map(
    ({ from, kind, line, target, written, typeOnly, eager, aliased, isWrite }): ReferenceRow => [
      from,
      kind,
      line,
      positionOf(target),
      written,
      (typeOnly ? 1 : 0) | (eager ? 2 : 0) | (aliased ? 4 : 0) | (isWrite ? 8 : 0),
    ],
  );
  const members = symbols.map(({ name, parent, kind, startLine, endLine, implicit, test }) => ({
    name,
    parent,
    kind,
    startLine,
    endLine,
    implicit,
    test,
  }));
  const callRow = ({ from, line, name, term, on }: CallFact): CallRow =>
    on === undefined ? [from, line, name, positionOf(term)] : [from, line, name, positionOf(term), on];
  const [calls, decorators] = [sites.calls.map(callRow), sites.decorators.map(callRow)];
  return {
    symbols: members,
    imports,
    tables,
    models,
    notes,
    unknowns,
    isTest,
    trees,
    references: rows,
    calls,
    decorators,
  };
}

function packDefinitions({ definitions }: CodeSites): [TreeRows, [string, number][]] {
  const trees: TreeRows = [];
  const positionOf = treePacker(trees);
  return [trees, definitions.map(([name, term]) => [name, positionOf(term)])];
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
  const { trees: rows, references, calls, decorators, ...rest } = parseStored<PackedBody>(text);
  const trees = unpackTrees(rows);
  const unpack = ([from, kind, line, target, written, flags]: ReferenceRow): ReferenceFact => ({
    from,
    kind,
    line,
    target: trees[target] as Expr,
    written,
    typeOnly: (flags & 1) !== 0,
    eager: (flags & 2) !== 0,
    aliased: (flags & 4) !== 0,
    isWrite: (flags & 8) !== 0,
  });
  const unpackCall = ([from, line, name, term, on]: CallRow): CallFact => ({
    from,
    line,
    name,
    on,
    term: trees[term] as CallFact['term'],
  });
  return {
    ...rest,
    references: references.map(unpack),
    sites: { calls: calls.map(unpackCall), decorators: decorators.map(unpackCall) },
  };
}

export function decodeDefinitions(text: string): CodeSites['definitions'] {
  const [rows, names] = parseStored<ReturnType<typeof packDefinitions>>(text);
  const trees = unpackTrees(rows);
  return names.map(([name, position]) => [name, trees[position] as Term]);
}

/**
 * A number for each definition, which is the same for equal ones as long as `known` is. Written out in full, one that
 * shares its parts could be far larger than its source.
 */
export function definitionNumbers(text: string | undefined, known: Map<string, number>): [name: string, number][] {
  const [rows, names] = text === undefined ? [[], []] : parseStored<ReturnType<typeof packDefinitions>>(text);
  const numbers: number[] = [];
  for (const row of rows) {
    const key = JSON.stringify(row.map((part) => (typeof part === 'string' ? part : numbers[part])));
    numbers.push(getOrCreate(known, key, () => known.size));
  }
  return names.map(([name, position]) => [name, numbers[position] as number]);
}

export const bytesOf = (numbers: Int32Array): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

export function numbersOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2);
}
