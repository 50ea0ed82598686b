// All writes to the graph's tables. They happen inside the one transaction of an update.
import type { LinkedFile } from '../../link/link-file.js';
import { Edge, Flag, KIND_MASK, type LinkedEdge, type NodeKey } from '../../model/edges.js';
import type { Statement } from '../../model/wiring.js';
import { getOrCreate } from '../../support/collections.js';
import { checksum, hash32 } from '../../support/hash.js';
import type { Database } from '../../support/sqlite.js';
import { STRIDE } from '../graph/edge-table.js';
import { bytesOf, DamagedIndexError, numbersOf, type StoredFacts } from './codec.js';
import type { FileEntry, FileTable, IndexState } from './files.js';
import { invertLookups } from './lookups.js';
import { FILE_TABLES } from './schema.js';
import type { IndexedSymbol } from './symbols.js';
import { replaceStatements } from './wiring.js';

export interface Writer {
  db: Database;
  /** As it will be once the update is committed. */
  state: IndexState;
  /** As they were before the update. */
  files: FileTable;
  /** The ids of the files that it has added, and the paths of those that it has removed. */
  added: Map<string, number>;
  removed: Set<string>;
  symbolIds: Map<number, Map<string, number>>;
  namedIds: Map<string, Map<string, number>>;
  /** By a file's path, then by lane: the statements that it had before the update, where it has others now. */
  restated: Map<string, Map<number, Statement[]>>;
  /** The `nameKey`s of the files and symbols that have come or gone, which a statement may name. */
  renamed: Set<number>;
}

export function startWriting(db: Database, files: FileTable): Writer {
  return {
    db,
    state: { ...files.state, generation: files.state.generation + 1 },
    files,
    added: new Map(),
    removed: new Set(),
    symbolIds: new Map(),
    namedIds: new Map(),
    restated: new Map(),
    renamed: new Set(),
  };
}

export const fileIdOf = ({ files, added, removed }: Writer, path: string): number | undefined =>
  added.get(path) ?? (removed.has(path) ? undefined : files.byPath.get(path)?.id);

export const nameKey = (path: string, symbol = ''): number => hash32(symbol, hash32(path));

export function writeStatements(writer: Writer, path: string, id: number, statements: readonly Statement[]): void {
  for (const [lane, old] of replaceStatements(writer.db, id, statements)) {
    const earlier = getOrCreate(writer.restated, path, () => new Map<number, Statement[]>());
    if (!earlier.has(lane)) earlier.set(lane, old);
  }
}

export function finishWriting({ db, state }: Writer, changed: boolean): void {
  invertLookups(db);
  const updatedAt = changed ? new Date().toISOString() : state.updatedAt;
  db.sql('UPDATE state SET generation = ?, last_removal = ?, next_id = ?, updated_at = ?').run(
    state.generation,
    state.lastRemoval,
    state.nextId,
    updatedAt,
  );
}

export function writeFile(writer: Writer, { path, stamp, hash, flags, skipped }: Omit<FileEntry, 'id'>): number {
  // Not `OR REPLACE`: that opens a savepoint, at which the text index writes out all that it has gathered.
  const known = fileIdOf(writer, path);
  const id = known ?? writer.state.nextId++;
  if (known) writer.db.sql('DELETE FROM files WHERE id = ?').run(id);
  else {
    writer.added.set(path, id);
    writer.renamed.add(nameKey(path));
  }
  writer.db
    .sql('INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)')
    .run(id, path, stamp, hash, flags, skipped, writer.state.generation);
  return id;
}

/** Removes all that was learned from a file's text. */
export function clearFile(writer: Writer, path: string, id: number): void {
  writeStatements(writer, path, id, []);
  for (const table of FILE_TABLES) writer.db.sql(`DELETE FROM ${table} WHERE file_id = ?`).run(id);
  writer.symbolIds.delete(id);
  writer.renamed.add(nameKey(path));
  writer.state.lastRemoval = writer.state.generation;
}

export function removeFile(writer: Writer, { id, path }: FileEntry): void {
  clearFile(writer, path, id);
  writer.db.sql('DELETE FROM files WHERE id = ?').run(id);
  writer.removed.add(path);
}

function symbolIdsOf({ db, symbolIds }: Writer, fileId: number): Map<string, number> {
  return getOrCreate(symbolIds, fileId, () => {
    const rows = db.sql<{ name: string; id: number }>('SELECT name, id FROM symbols WHERE file_id = ?').all(fileId);
    return new Map(rows.map(({ name, id }) => [name, id]));
  });
}

type StoredSymbol = Pick<IndexedSymbol, 'id' | 'name' | 'kind' | 'fingerprint'> & { generation: number };

/** A symbol keeps its id for as long as it keeps its name, so that other files' edges to it stay valid. */
export function writeFacts(writer: Writer, path: string, fileId: number, facts: StoredFacts, isNew: boolean): void {
  const { db } = writer;
  const select = db.sql<StoredSymbol>('SELECT id, name, kind, fingerprint, generation FROM symbols WHERE file_id = ?');
  const earlier = isNew ? undefined : new Map(select.all(fileId).map((symbol) => [symbol.name, symbol]));
  if (earlier)
    for (const table of ['symbols', 'provides', 'facts', 'file_code'])
      db.sql(`DELETE FROM ${table} WHERE file_id = ?`).run(fileId);
  const ids = new Map<string, number>();
  const insertSymbol = db.sql('INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  for (const row of facts.symbols) {
    const [name, , kind, , , fingerprint] = row;
    if (ids.has(name)) continue;
    const known = earlier?.get(name);
    const id = known?.id ?? writer.state.nextId++;
    const isSame = known?.kind === kind && known.fingerprint === fingerprint;
    ids.set(name, id);
    insertSymbol.run(id, fileId, ...row, isSame ? known.generation : writer.state.generation);
  }
  writer.symbolIds.set(fileId, ids);
  if (!earlier) writer.renamed.add(nameKey(path));
  for (const name of earlier ? [...ids.keys(), ...earlier.keys()] : [])
    if (ids.has(name) !== earlier?.has(name)) writer.renamed.add(nameKey(path, name));
  for (const [key, value] of facts.provides) db.sql('INSERT INTO provides VALUES (?, ?, ?)').run(key, fileId, value);
  db.sql('INSERT INTO facts VALUES (?, ?, ?, ?)').run(fileId, facts.surface, facts.definitions, facts.body);
  db.sql('INSERT INTO file_code VALUES (?, ?, ?, ?, ?, ?)').run(
    fileId,
    facts.fingerprint,
    JSON.stringify(facts.loadEffects),
    facts.frame,
    facts.ownFingerprints,
    facts.specifiers,
  );
}

const newIds = (): Map<string, number> => new Map();

function nodeId(writer: Writer, node: NodeKey): number {
  const { db } = writer;
  if ('named' in node) {
    return getOrCreate(getOrCreate(writer.namedIds, node.named, newIds), node.name, () => {
      const select = db.sql<{ id: number }>('SELECT id FROM names WHERE kind = ? AND name = ?');
      const known = writer.state.generation > 1 ? select.get(node.named, node.name) : undefined;
      if (known) return known.id;
      db.sql('INSERT INTO names VALUES (?, ?, ?)').run(writer.state.nextId, node.named, node.name);
      return writer.state.nextId++;
    });
  }
  const fileId = fileIdOf(writer, node.path);
  if (fileId === undefined) throw new DamagedIndexError(`An edge leads to ${node.path}, which is not in the index.`);
  return node.symbol ? (symbolIdsOf(writer, fileId).get(node.symbol) ?? fileId) : fileId;
}

/**
 * Each call, import, handover and table access is stored with its line, since answers list them. Other edges are stored once for
 * a pair of nodes.
 */
function isListedByLine(bits: number, to: NodeKey): boolean {
  const kind = bits & KIND_MASK;
  if ('named' in to && to.named === 'external') return false;
  return (
    (kind >= Edge.requests && kind !== Edge.registers && kind !== Edge.behind) ||
    kind === Edge.consumes ||
    kind === Edge.calls ||
    kind === Edge.reads_table ||
    kind === Edge.writes_table ||
    kind === Edge.hands_to ||
    kind === Edge.hands ||
    (kind === Edge.imports && !(bits & Flag.implied))
  );
}

const newSet = (): Set<number | string> => new Set();

/** A row that comes out the same keeps its generation, which spares running servers from reloading it. */
export function writeEdges({ db, state }: Writer, fileId: number, edges: Int32Array): void {
  const select = db.sql<{ edges: Uint8Array; reshaped: number }>('SELECT edges, reshaped FROM links WHERE file_id = ?');
  const stored = select.get(fileId);
  const old = stored && numbersOf(stored.edges);
  const isLine = (at: number): boolean => at % STRIDE === STRIDE - 1;
  const hasShape = old?.length === edges.length && old.every((value, at) => value === edges[at] || isLine(at));
  if (hasShape && old.every((value, at) => value === edges[at])) return;
  const reshaped = stored && hasShape ? stored.reshaped : state.generation;
  // Neither here nor for lookups `OR REPLACE`, for the reason that `writeFile` gives.
  if (stored) db.sql('DELETE FROM links WHERE file_id = ?').run(fileId);
  db.sql('INSERT INTO links VALUES (?, ?, ?, ?, ?)').run(
    fileId,
    state.generation,
    reshaped,
    checksum(edges),
    bytesOf(edges),
  );
}

export function packEdges(writer: Writer, fileId: number, edges: readonly LinkedEdge[]): number[] {
  const ownIds = symbolIdsOf(writer, fileId);
  const packed: number[] = [];
  const seenBySource = new Map<number, Set<number | string>>();
  for (const { from, to, bits, line } of edges) {
    const source = ownIds.get(from) ?? fileId;
    const target = nodeId(writer, to);
    const key = isListedByLine(bits, to) ? `${target} ${bits} ${line}` : target * 2 ** 26 + bits;
    const seen = getOrCreate(seenBySource, source, newSet);
    if (seen.size < seen.add(key).size) packed.push(source, target, bits, line);
  }
  return packed;
}

export function concatenated(head: ArrayLike<number>, tail: ArrayLike<number> = []): Int32Array {
  const all = new Int32Array(head.length + tail.length);
  all.set(head);
  all.set(tail, head.length);
  return all;
}

/** The edges that joining gives stand at the end of each file's row, and stay there when the file is linked again. */
export function joinedEdgesOf(db: Database, fileId: number): Int32Array {
  const rows = db.sql<{ edges: Uint8Array }>('SELECT edges FROM joined_edges WHERE file_id = ? ORDER BY lane');
  return rows.all(fileId).reduce<Int32Array>((all, { edges }) => concatenated(all, numbersOf(edges)), new Int32Array());
}

export function writeLinks(writer: Writer, path: string, { edges, unknowns, lookups }: LinkedFile): void {
  const { db } = writer;
  const fileId = nodeId(writer, { path, symbol: '' });
  writeEdges(writer, fileId, concatenated(packEdges(writer, fileId, edges), joinedEdgesOf(db, fileId)));
  db.sql('DELETE FROM lookups WHERE file_id = ?').run(fileId);
  db.sql('INSERT INTO lookups VALUES (?, ?, ?)').run(fileId, writer.state.generation, bytesOf(lookups));
  db.sql('DELETE FROM unknowns WHERE file_id = ?').run(fileId);
  for (const { line, code, reason, scope, hint } of unknowns) {
    db.sql('INSERT INTO unknowns VALUES (?, ?, ?, ?, ?, ?)').run(fileId, line, code, reason, scope, hint ?? null);
  }
}
