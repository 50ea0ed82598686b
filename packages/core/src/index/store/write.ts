// All writes to the graph's tables. They happen inside the one transaction of an update.
import type { LinkedFile } from '../../link/link-file.js';
import { Edge, Flag, KIND_MASK, type LinkedEdge, type NodeKey } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { checksum } from '../../support/hash.js';
import type { Database } from '../../support/sqlite.js';
import { STRIDE } from '../graph/edge-table.js';
import { bytesOf, DamagedIndexError, numbersOf, type StoredFacts } from './codec.js';
import type { FileEntry, FileTable, IndexState } from './files.js';
import { FILE_TABLES } from './schema.js';
import type { IndexedSymbol } from './symbols.js';

export interface Writer {
  db: Database;
  /** As it will be once the update is committed. */
  state: IndexState;
  fileIds: Map<string, number>;
  symbolIds: Map<number, Map<string, number>>;
  namedIds: Map<string, number>;
  /** A statement has changed, or a symbol that one may name has come or gone. */
  needsJoin: boolean;
}

export function startWriting(db: Database, { state, byPath }: FileTable): Writer {
  const fileIds = new Map<string, number>();
  for (const { path, id } of byPath.values()) fileIds.set(path, id);
  return {
    db,
    state: { ...state, generation: state.generation + 1 },
    fileIds,
    symbolIds: new Map(),
    namedIds: new Map(),
    needsJoin: false,
  };
}

export function finishWriting({ db, state }: Writer, changed: boolean): void {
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
  if (writer.fileIds.has(path)) writer.db.sql('DELETE FROM files WHERE id = ?').run(writer.fileIds.get(path) ?? 0);
  const id = getOrCreate(writer.fileIds, path, () => writer.state.nextId++);
  writer.db
    .sql('INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)')
    .run(id, path, stamp, hash, flags, skipped, writer.state.generation);
  return id;
}

/** Removes all that was learned from a file's text. */
export function clearFile(writer: Writer, id: number): void {
  for (const table of FILE_TABLES) writer.db.sql(`DELETE FROM ${table} WHERE file_id = ?`).run(id);
  writer.symbolIds.delete(id);
  writer.needsJoin = true;
  writer.state.lastRemoval = writer.state.generation;
}

export function removeFile(writer: Writer, { id, path }: FileEntry): void {
  clearFile(writer, id);
  writer.db.sql('DELETE FROM files WHERE id = ?').run(id);
  writer.fileIds.delete(path);
}

function symbolIdsOf({ db, symbolIds }: Writer, fileId: number): Map<string, number> {
  return getOrCreate(symbolIds, fileId, () => {
    const rows = db.sql<{ name: string; id: number }>('SELECT name, id FROM symbols WHERE file_id = ?').all(fileId);
    return new Map(rows.map(({ name, id }) => [name, id]));
  });
}

type StoredSymbol = Pick<IndexedSymbol, 'id' | 'name' | 'kind' | 'fingerprint'> & { generation: number };

/** A symbol keeps its id for as long as it keeps its name, so that other files' edges to it stay valid. */
export function writeFacts(writer: Writer, fileId: number, facts: StoredFacts, isNew: boolean): void {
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
  writer.needsJoin ||= ids.size !== earlier?.size || [...ids.keys()].some((name) => !earlier.has(name));
  for (const [key, value] of facts.provides) db.sql('INSERT INTO provides VALUES (?, ?, ?)').run(key, fileId, value);
  db.sql('INSERT INTO facts VALUES (?, ?, ?, ?)').run(fileId, facts.surface, facts.definitions, facts.body);
  db.sql('INSERT INTO file_code VALUES (?, ?, ?, ?, ?)').run(
    fileId,
    facts.fingerprint,
    JSON.stringify(facts.loadEffects),
    facts.frame,
    facts.ownFingerprints,
  );
}

function nodeId(writer: Writer, node: NodeKey): number {
  const { db } = writer;
  if ('named' in node) {
    return getOrCreate(writer.namedIds, `${node.named} ${node.name}`, () => {
      const known = db
        .sql<{ id: number }>('SELECT id FROM names WHERE kind = ? AND name = ?')
        .get(node.named, node.name);
      if (known) return known.id;
      db.sql('INSERT INTO names VALUES (?, ?, ?)').run(writer.state.nextId, node.named, node.name);
      return writer.state.nextId++;
    });
  }
  const fileId = writer.fileIds.get(node.path);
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
function writeEdges({ db, state }: Writer, fileId: number, edges: Int32Array): void {
  const select = db.sql<{ edges: Uint8Array; reshaped: number }>('SELECT edges, reshaped FROM links WHERE file_id = ?');
  const stored = select.get(fileId);
  const old = stored && numbersOf(stored.edges);
  const isLine = (at: number): boolean => at % STRIDE === STRIDE - 1;
  const hasShape = old?.length === edges.length && old.every((value, at) => value === edges[at] || isLine(at));
  if (hasShape && old.every((value, at) => value === edges[at])) return;
  const reshaped = stored && hasShape ? stored.reshaped : state.generation;
  db.sql(
    `INSERT INTO links VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET generation = excluded.generation,
     reshaped = excluded.reshaped, checksum = excluded.checksum, edges = excluded.edges`,
  ).run(fileId, state.generation, reshaped, checksum(edges), bytesOf(edges));
}

function packEdges(writer: Writer, fileId: number, edges: readonly LinkedEdge[]): number[] {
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

function storedNumbers({ db }: Writer, table: 'links' | 'joined_edges', fileId: number): Int32Array | undefined {
  const row = db.sql<{ edges: Uint8Array }>(`SELECT edges FROM ${table} WHERE file_id = ?`).get(fileId);
  return row && numbersOf(row.edges);
}

function concatenated(head: ArrayLike<number>, tail: ArrayLike<number> = []): Int32Array {
  const all = new Int32Array(head.length + tail.length);
  all.set(head);
  all.set(tail, head.length);
  return all;
}

/** The edges that joining gives stand at the end of each file's row, and stay there when the file is linked again. */
export function writeJoinedEdges(writer: Writer, joined: ReadonlyMap<string, LinkedEdge[]>): void {
  const { db, fileIds } = writer;
  const rows = db.sql<{ id: number; edges: Uint8Array }>('SELECT file_id AS id, edges FROM joined_edges').all();
  const earlier = new Map(rows.map(({ id, edges }) => [id, numbersOf(edges)]));
  const current = new Map<number, number[]>([...earlier.keys()].map((id) => [id, []]));
  for (const [path, edges] of joined) {
    const id = fileIds.get(path);
    const leadsSomewhere = ({ to }: LinkedEdge): boolean => !('path' in to) || fileIds.has(to.path);
    if (id !== undefined) current.set(id, packEdges(writer, id, edges.filter(leadsSomewhere)));
  }
  for (const [id, edges] of current) {
    const old = earlier.get(id) ?? new Int32Array();
    const row =
      old.length === edges.length && old.every((value, at) => value === edges[at])
        ? undefined
        : storedNumbers(writer, 'links', id);
    if (!row) continue;
    writeEdges(writer, id, concatenated(row.subarray(0, row.length - old.length), edges));
    db.sql('DELETE FROM joined_edges WHERE file_id = ?').run(id);
    if (edges.length > 0) db.sql('INSERT INTO joined_edges VALUES (?, ?)').run(id, bytesOf(new Int32Array(edges)));
  }
}

export function writeLinks(writer: Writer, path: string, { edges, unknowns, lookups }: LinkedFile): void {
  const { db } = writer;
  const fileId = nodeId(writer, { path, symbol: '' });
  writeEdges(
    writer,
    fileId,
    concatenated(packEdges(writer, fileId, edges), storedNumbers(writer, 'joined_edges', fileId)),
  );
  db.sql('INSERT OR REPLACE INTO lookups VALUES (?, ?)').run(fileId, bytesOf(lookups));
  db.sql('DELETE FROM unknowns WHERE file_id = ?').run(fileId);
  for (const { line, code, reason, scope, hint } of unknowns) {
    db.sql('INSERT INTO unknowns VALUES (?, ?, ?, ?, ?, ?)').run(fileId, line, code, reason, scope, hint ?? null);
  }
}
