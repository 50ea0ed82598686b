import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../../api/types/notes.js';
import { readProjectText } from '../../files/read.js';
import { presentColumns } from '../../index/columns.js';
import { touchedFiles } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { DamagedIndexError } from '../../index/store/codec.js';
import type { FileEntry } from '../../index/store/files.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { findTable } from '../../index/table-targets.js';
import type { Target } from '../../index/targets.js';
import { resolveTargetOrRoute } from '../../search/routes/targets.js';
import { matchesIndexedCode } from '../../search/topics.js';
import { getOrCreate } from '../../support/collections.js';
import { isDamagedDatabase } from '../../support/damage.js';
import { messageOf } from '../../support/errors.js';

/** A file, or a symbol in one, as it is now. */
export interface CodeUnit {
  path: string;
  symbol: string | null;
  /** Blind to formatting, comments and the symbol's own name. */
  fingerprint: string;
  /** About how many names and literals the fingerprint covers. */
  tokens: number;
}

/** All that memory knows of the code. Paths are relative to the project's root. */
export interface CodeAccess {
  snapshot: Snapshot;
  unit(path: string, symbol: string | null): CodeUnit | undefined;
  withFingerprint(fingerprint: string, of: 'file' | 'symbol'): CodeUnit[];
  /** The hash of a file's text, which was its fingerprint in any release that did not read its language. */
  textHash(path: string): string | undefined;
  /** Symbols by their whole name, or a member by its own. */
  named(name: string): CodeUnit[];
  /** A symbol's lines. */
  source(path: string, symbol: string): string;
  /** The innermost symbol at a line. */
  symbolAt(path: string, line: number): string | null;
  /** Whether a file imports or re-exports from another. */
  imports(from: string, to: string): boolean;
  paths(): Iterable<string>;
  hasTable(name: string, column?: string | null): boolean;
  /** What a user's target means. It throws, with near matches, if that is nothing or several things. */
  resolve(target: string): Place;
  /** Whether any indexed code has to do with this text. */
  isAbout(text: string): boolean;
}

const BYTES_PER_TOKEN = 8;

const symbolUnit = ({ path, name, fingerprint, tokens }: IndexedSymbol): CodeUnit => ({
  path,
  symbol: name,
  fingerprint,
  tokens,
});

/** For code, the fingerprint of its tokens; for other text, the hash of it; empty for a file that was not read. */
const fileFingerprint = (snapshot: Snapshot, { id, hash }: FileEntry): string =>
  snapshot.facts.code(id)?.fingerprint || hash;

function fileUnit(snapshot: Snapshot, file: FileEntry): CodeUnit {
  const bytes = statSync(join(snapshot.root, file.path), { throwIfNoEntry: false })?.size ?? 0;
  const tokens = Math.floor(bytes / BYTES_PER_TOKEN);
  return { path: file.path, symbol: null, fingerprint: fileFingerprint(snapshot, file), tokens };
}

function filesWithFingerprint(snapshot: Snapshot, fingerprint: string): FileEntry[] {
  const ids = snapshot.facts.filesWithFingerprint(fingerprint);
  if (ids.length > 0) return ids.flatMap((id) => snapshot.byId.get(id) ?? []);
  return [...snapshot.byPath.values()].filter(({ hash }) => hash === fingerprint);
}

function hasTable(snapshot: Snapshot, name: string, columnName?: string | null): boolean {
  const table = findTable(snapshot, name);
  if (!table || !columnName) return table !== undefined;
  return presentColumns(snapshot, table.node).some((column) => column.name.toLowerCase() === columnName.toLowerCase());
}

function placeOf(target: Target): Place {
  if (target.kind === 'table') return { table: target.name, symbol: target.column?.name };
  if (target.kind === 'folder') return { path: target.label };
  return { path: target.file.path, symbol: target.kind === 'symbol' ? target.symbol.name : null };
}

/** The index is read inside memory's transactions, where its damage must not be taken for memory's. */
function guarded<Args extends unknown[], T>(read: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      return read(...args);
    } catch (error) {
      throw isDamagedDatabase(error) ? new DamagedIndexError(messageOf(error)) : error;
    }
  };
}

/** The symbols of the files that have anchors, by file. */
const SYMBOLS: Derived<Map<number, IndexedSymbol[]>> = {
  build: () => new Map(),
  update(known, delta) {
    for (const id of touchedFiles(delta)) known.delete(id);
    return known;
  },
};

export function codeIn(snapshot: Snapshot, cwd: string | undefined): CodeAccess {
  const symbolsOf = (path: string): IndexedSymbol[] => {
    const file = snapshot.byPath.get(path);
    return file ? getOrCreate(snapshot.get(SYMBOLS), file.id, () => snapshot.symbols.inFile(file.id)) : [];
  };
  return {
    snapshot,
    unit: guarded((path, symbol) => {
      const file = snapshot.byPath.get(path);
      if (symbol === null) return file && fileUnit(snapshot, file);
      const found = symbolsOf(path).find(({ name }) => name === symbol);
      return found && symbolUnit(found);
    }),
    withFingerprint: guarded((fingerprint, of) =>
      of === 'symbol'
        ? snapshot.symbols.withFingerprint(fingerprint).map(symbolUnit)
        : filesWithFingerprint(snapshot, fingerprint).map((file) => fileUnit(snapshot, file)),
    ),
    textHash: (path) => snapshot.byPath.get(path)?.hash,
    named: guarded((name) => snapshot.symbols.named(name).map(symbolUnit)),
    source: guarded((path, symbol) => {
      const found = symbolsOf(path).find(({ name }) => name === symbol);
      const lines = readProjectText(snapshot.root, path)?.split('\n') ?? [];
      return found ? lines.slice(found.startLine - 1, found.endLine).join('\n') : '';
    }),
    symbolAt: guarded(
      (path, line) =>
        symbolsOf(path).findLast(({ startLine, endLine, isField }) => !isField && startLine <= line && line <= endLine)
          ?.name ?? null,
    ),
    imports: guarded((from, to) => {
      const [source, target] = [snapshot.byPath.get(from), snapshot.byPath.get(to)];
      if (!source || !target) return false;
      const graph = snapshot.graph();
      return graph.outgoing.of(source.id).some((edge) => graph.fileOf(graph.to(edge)) === target.id);
    }),
    paths: () => snapshot.byPath.keys(),
    hasTable: guarded((name, column) => hasTable(snapshot, name, column)),
    resolve: guarded((target) => placeOf(resolveTargetOrRoute(snapshot, target, cwd))),
    isAbout: guarded((text) => matchesIndexedCode(snapshot, text)),
  };
}
