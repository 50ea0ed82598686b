// Facts and edges as the index stores them.
import type { Body } from '../../link/linking.js';
import { surfaceOf } from '../../link/lookups.js';
import type { Expr } from '../../model/expr.js';
import { type FileFacts, type ReferenceFact, type ReferenceKind, type Surface, shortName } from '../../model/facts.js';
import type { HandoverFact } from '../../model/handovers.js';
import { withoutNamespace } from '../../model/members.js';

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
];

/** Made where the file is parsed, so that the thread that writes has little to do. */
export interface StoredFacts {
  surface: string;
  body: string;
  symbols: SymbolRow[];
  provides: FileFacts['provides'];
  fingerprint: string;
  loadEffects: number[];
  isTest: boolean;
}

type ReferenceRow = [from: string, kind: ReferenceKind, line: number, target: number, written: number, flags: number];

type HandoverRow = [
  from: string,
  kind: HandoverFact['kind'],
  line: number,
  name: string,
  label: string,
  callee: number,
  ...values: number[],
];

/** Expressions share their parts, so each is written once and named by its position. */
interface PackedBody extends Omit<Body, 'references' | 'handovers'> {
  exprs: (string | number)[][];
  references: ReferenceRow[];
  handovers: HandoverRow[];
}

function packBody({ symbols, imports, references, tables, nodes, handovers, unknowns }: FileFacts): PackedBody {
  const exprs: PackedBody['exprs'] = [];
  const positions = new Map<Expr, number>();
  const positionOf = (expr: Expr): number => {
    let position = positions.get(expr);
    if (position === undefined) {
      const parts = (expr as readonly (string | Expr)[]).map((part) =>
        typeof part === 'string' ? part : positionOf(part),
      );
      position = exprs.push(parts) - 1;
      positions.set(expr, position);
    }
    return position;
  };
  const rows = references.map(
    ({ from, kind, line, target, written, typeOnly, eager, aliased }): ReferenceRow => [
      from,
      kind,
      line,
      positionOf(target),
      written,
      (typeOnly ? 1 : 0) | (eager ? 2 : 0) | (aliased ? 4 : 0),
    ],
  );
  const members = symbols.map(({ name, parent, kind, startLine, implicit, test }) => ({
    name,
    parent,
    kind,
    startLine,
    implicit,
    test,
  }));
  const given = handovers.map(
    ({ from, kind, line, name, label = '', callee, values }): HandoverRow => [
      from,
      kind,
      line,
      name,
      label,
      positionOf(callee),
      ...values.map(positionOf),
    ],
  );
  return { symbols: members, imports, tables, nodes, unknowns, exprs, references: rows, handovers: given };
}

export function encodeFacts(facts: FileFacts): StoredFacts {
  const values = [...facts.exports.map(([, value]) => withoutNamespace(value)), facts.moduleValue];
  const exported = new Set(values.map((value) => (value?.[0] === 'symbol' ? value[1] : undefined)));
  return {
    surface: JSON.stringify(surfaceOf(facts)),
    body: JSON.stringify(packBody(facts)),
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
      ];
    }),
    provides: facts.provides,
    fingerprint: facts.fingerprint,
    loadEffects: facts.loadEffects,
    isTest: facts.isTest ?? false,
  };
}

function parseStored<T>(text: string): T {
  try {
    return JSON.parse(text) as T;
  } catch (cause) {
    throw new DamagedIndexError('Stored facts cannot be read.', { cause });
  }
}

export const decodeSurface = (text: string): Surface => parseStored(text);

export function decodeBody(text: string): Body {
  const { exprs: rows, references, handovers, ...rest } = parseStored<PackedBody>(text);
  const exprs: Expr[] = [];
  for (const row of rows)
    exprs.push(row.map((part) => (typeof part === 'string' ? part : exprs[part])) as unknown as Expr);
  const unpack = ([from, kind, line, target, written, flags]: ReferenceRow): ReferenceFact => ({
    from,
    kind,
    line,
    target: exprs[target] as Expr,
    written,
    typeOnly: (flags & 1) !== 0,
    eager: (flags & 2) !== 0,
    aliased: (flags & 4) !== 0,
  });
  const unpackHandover = ([from, kind, line, name, label, callee, ...values]: HandoverRow): HandoverFact => ({
    from,
    kind,
    line,
    name,
    label: label || undefined,
    callee: exprs[callee] as Expr,
    values: values.map((position) => exprs[position] as Expr),
  });
  return { ...rest, references: references.map(unpack), handovers: handovers.map(unpackHandover) };
}

export const bytesOf = (numbers: Int32Array): Uint8Array =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

export function numbersOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2);
}
