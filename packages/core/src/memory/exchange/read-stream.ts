// Reads a JSON graph, such as our own export, without holding it in memory. The whole file is checked and kept in
// temporary tables before anything of it reaches the store.
import { createReadStream } from 'node:fs';
import type { RelationInput } from '../../api/types/knowledge.js';
import { utf16Order } from '../../files/decode.js';
import { CographError, codeOf, messageOf, throwIfAborted } from '../../support/errors.js';
import { type Database, transaction } from '../../support/sqlite.js';
import { invalid } from '../checks.js';
import type { Stamp, StoredRecord } from '../records/records.js';
import { openScratch, rowsOf } from '../records/scratch.js';
import { Bundle, type BundledEntity, type Contents, combine } from './bundle.js';
import { JsonItems } from './json-items.js';
import { formatOfGraph, GRAPH_LISTS } from './read-json.js';

const GRAPH_START = /^\s*\{\s*"(?:entities|format)"\s*:/;

const TABLES = `
  CREATE TEMP TABLE entities (name TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
  CREATE TEMP TABLE relations (json TEXT NOT NULL);
  CREATE TEMP TABLE tombstones (json TEXT NOT NULL);
  CREATE TEMP TABLE stamps (owner TEXT, kind TEXT, key TEXT, clock INTEGER, origin TEXT, at TEXT, personal INTEGER)`;

/** Moves what the bundle has gathered to the tables. */
function spill(db: Database, { entities, relations, history }: Bundle): void {
  transaction(db, 'read', () => {
    for (const [name, entity] of entities) {
      if (db.sql('INSERT OR IGNORE INTO entities VALUES (?, ?)').run(name, JSON.stringify(entity)).changes > 0)
        continue;
      const known = db.sql<{ json: string }>('SELECT json FROM entities WHERE name = ?').get(name)?.json ?? '{}';
      db.sql('UPDATE entities SET json = ? WHERE name = ?').run(
        JSON.stringify(combine(JSON.parse(known), entity)),
        name,
      );
    }
    for (const relation of relations.splice(0))
      db.sql('INSERT INTO relations VALUES (?)').run(JSON.stringify(relation));
    for (const record of history.splice(0)) {
      const { owner, kind, key, value, clock, origin, at, personal } = record;
      if (value === null) db.sql('INSERT INTO tombstones VALUES (?)').run(JSON.stringify(record));
      else db.sql('INSERT INTO stamps VALUES (?, ?, ?, ?, ?, ?, ?)').run(owner, kind, key, clock, origin, at, personal);
    }
  });
  entities.clear();
}

async function* textOf(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const bytes of createReadStream(path)) {
    const order = decoder ? undefined : utf16Order(bytes);
    decoder ??= new TextDecoder(order ? `utf-16${order}` : 'utf-8', { fatal: true });
    yield decoder.decode(bytes, { stream: true });
  }
  yield decoder?.decode() ?? '';
}

/** Throws a `SyntaxError` unless the file is one graph in plain JSON, whose format is named before its lists. */
async function readLists(db: Database, bundle: Bundle, path: string, signal?: AbortSignal): Promise<void> {
  const json = new JsonItems();
  const header: Record<string, unknown> = {};
  let items = 0;
  let counted = 0;
  let isFirst = true;
  for await (const text of textOf(path)) {
    throwIfAborted(signal);
    if (isFirst && !GRAPH_START.test(text)) throw new SyntaxError('It does not begin as a JSON export does');
    isFirst = false;
    for (const part of json.read(text)) {
      const add = GRAPH_LISTS.get(part.name);
      if ('value' in part) {
        const isLate = items > 0 && (part.name === 'format' || part.name === 'version');
        if (add || isLate) throw new SyntaxError(`"${part.name}" is not as an export has it`);
        header[part.name] = part.value;
      } else if (add) {
        const isFirstEntity = part.name === 'entities' && part.index === 0;
        if (items++ === 0 || isFirstEntity)
          bundle.format = formatOfGraph(header, isFirstEntity ? part.item : undefined);
        if (part.name !== 'history') bundle.checkCount(++counted);
        add(bundle, `${part.name}[${part.index}]`, part.item);
      }
    }
    spill(db, bundle);
  }
  if (!json.isWhole && items > 0)
    throw invalid('JSON', 'the file ends in the middle, so it was cut off. Nothing was imported');
  if (items === 0) throw new SyntaxError('It holds no entities');
}

function* parsedRows<T>(db: Database, table: string): Generator<T> {
  for (const { json } of rowsOf<{ json: string }>(db, table)) yield JSON.parse(json);
}

/**
 * Gives the reason instead, if the file is anything else than a graph in plain JSON and in Unicode. Such a file has to
 * be read whole. `addMore` may add to the bundle what other files hold.
 */
export async function streamGraph(
  path: string,
  addMore: (bundle: Bundle) => void,
  signal?: AbortSignal,
): Promise<Contents | string> {
  const db = openScratch();
  const bundle = new Bundle('json');
  try {
    db.exec(TABLES);
    await readLists(db, bundle, path, signal);
    const hasAny = db.sql('SELECT 1 FROM entities UNION ALL SELECT 1 FROM relations LIMIT 1').get() !== undefined;
    if (!hasAny) bundle.refuseIfUnread();
    addMore(bundle);
    spill(db, bundle);
    db.exec('CREATE INDEX temp.stamps_by_id ON stamps (owner, kind, key)');
  } catch (error) {
    db.close();
    if (error instanceof SyntaxError || codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') return messageOf(error);
    if (!codeOf(error).startsWith('SQLITE_')) throw error;
    const problem = `There is no room for temporary files while ${path} is checked: ${messageOf(error)}.`;
    throw new CographError('STORAGE_FAILED', `${problem} Nothing was imported.`, { cause: error });
  }
  const stamp = db.sql<Stamp>(
    'SELECT clock, origin, at, personal FROM stamps WHERE owner = ? AND kind = ? AND key = ? ORDER BY rowid DESC',
  );
  return {
    bundle,
    entities: () => parsedRows<BundledEntity>(db, 'entities'),
    relations: () => parsedRows<RelationInput>(db, 'relations'),
    tombstones: () => parsedRows<StoredRecord>(db, 'tombstones'),
    stampOf: ({ owner, kind, key }) => stamp.get(owner, kind, key),
    close: () => db.close(),
  };
}
