// Reading symbols, and the names of nodes.

import type { SymbolKind } from '../../api/types/impact.js';
import type { NamedKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';

export interface IndexedSymbol {
  id: number;
  fileId: number;
  path: string;
  name: string;
  kind: SymbolKind;
  startLine: number;
  endLine: number;
  /** Blind to formatting, comments and the symbol's own name. */
  fingerprint: string;
  /** How many names and literals the fingerprint covers. */
  tokens: number;
  exported: 0 | 1;
}

/** Lists are in the order of paths, then of lines. */
export interface SymbolReader {
  byId(id: number): IndexedSymbol | undefined;
  /** Cheaper than `byId`, for walks that ask about many. */
  kindOf(id: number): SymbolKind | undefined;
  inFile(fileId: number): IndexedSymbol[];
  /** `save` finds `save` and `Repo.save`; `Repo.save` finds only that. */
  named(name: string): IndexedSymbol[];
  withFingerprint(fingerprint: string): IndexedSymbol[];
  /** Every name once, without its container. */
  shortNames(): string[];
  /** The lines of every symbol, in the order of names. */
  spans(): Pick<IndexedSymbol, 'fileId' | 'name' | 'startLine' | 'endLine'>[];
  count(): number;
}

const SELECT = `SELECT symbols.id, file_id AS fileId, path, name, kind, start_line AS startLine, end_line AS endLine,
  fingerprint, tokens, exported FROM symbols JOIN files ON files.id = file_id`;

export function symbolReader(db: Database): SymbolReader {
  const where = (column: string, value: string | number): IndexedSymbol[] =>
    db
      .sql<IndexedSymbol>(`${SELECT} WHERE ${column} = ?`)
      .all(value)
      .sort((a, b) => compareText(a.path, b.path) || a.startLine - b.startLine || compareText(a.name, b.name));
  return {
    byId: (id) => where('symbols.id', id)[0],
    kindOf: (id) => db.sql<{ kind: SymbolKind }>('SELECT kind FROM symbols WHERE id = ?').get(id)?.kind,
    inFile: (fileId) => where('file_id', fileId),
    named(name) {
      // The dots in the name of an inline handler, such as `POST /users.list`, are part of its path.
      const dot = /^[A-Z,]+ /.test(name) ? -1 : name.lastIndexOf('.');
      const found = where('short_name', name.slice(dot + 1)).filter(({ kind }) => kind !== 'extension');
      return dot < 0 ? found : found.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`));
    },
    withFingerprint: (fingerprint) => where('fingerprint', fingerprint),
    shortNames: () =>
      db
        .sql<{ name: string }>('SELECT DISTINCT short_name AS name FROM symbols')
        .all()
        .map(({ name }) => name),
    spans: () =>
      db
        .sql<IndexedSymbol>(
          'SELECT file_id AS fileId, name, start_line AS startLine, end_line AS endLine FROM symbols ORDER BY name',
        )
        .all(),
    count: () => db.sql<{ count: number }>('SELECT count(*) AS count FROM symbols').get()?.count ?? 0,
  };
}

export function storedName(db: Database, node: number): string {
  const nameIn = (table: string): string | undefined =>
    db.sql<{ name: string }>(`SELECT name FROM ${table} WHERE id = ?`).get(node)?.name;
  return nameIn('symbols') ?? nameIn('names') ?? '';
}

export function storedNames(db: Database, kind: NamedKind): [name: string, node: number][] {
  const rows = db.sql<{ id: number; name: string }>('SELECT id, name FROM names WHERE kind = ? ORDER BY name');
  return rows.all(kind).map(({ id, name }) => [name, id]);
}
