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
  /** See `Declaration.isField`. */
  isField: 0 | 1;
}

/** Lists are in the order of paths, then of lines. */
export interface SymbolReader {
  byId(id: number): IndexedSymbol | undefined;
  /** Cheaper than `byId`, for walks that ask about many. */
  kindOf(id: number): SymbolKind | undefined;
  inFile(fileId: number): IndexedSymbol[];
  /** `save` finds `save` and `Repo.save`; `Repo.save` finds only that. Fields, whose names are common, are left out. */
  named(name: string): IndexedSymbol[];
  /** Of all the symbols with this last name, in no fixed order. */
  idsNamed(shortName: string): number[];
  fieldsNamed(name: string): IndexedSymbol[];
  /** Not fields, which are too small to be told apart by their code. */
  withFingerprint(fingerprint: string): IndexedSymbol[];
  /** Every name once, without its container: all, or those that start so. */
  shortNames(start?: string): string[];
  /** The lines of every symbol but the fields, in the order of names. */
  spans(): Pick<IndexedSymbol, 'fileId' | 'name' | 'startLine' | 'endLine'>[];
  count(): number;
}

const SELECT = `SELECT symbols.id, file_id AS fileId, path, name, kind, start_line AS startLine, end_line AS endLine,
  fingerprint, tokens, exported, is_field AS isField FROM symbols JOIN files ON files.id = file_id`;

export function symbolReader(db: Database): Omit<SymbolReader, 'kindOf'> {
  const where = (column: string, value: string | number): IndexedSymbol[] =>
    db
      .sql<IndexedSymbol>(`${SELECT} WHERE ${column} = ?`)
      .all(value)
      .sort((a, b) => compareText(a.path, b.path) || a.startLine - b.startLine || compareText(a.name, b.name));
  const named = (name: string, isField: 0 | 1): IndexedSymbol[] => {
    // The dots in the name of an inline handler, such as `POST /users.list`, are part of its path.
    const dot = /^[A-Z,]+ /.test(name) ? -1 : name.lastIndexOf('.');
    const found = where('short_name', name.slice(dot + 1)).filter(
      (symbol) => symbol.kind !== 'extension' && symbol.isField === isField,
    );
    return dot < 0 ? found : found.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`));
  };
  return {
    byId: (id) => where('symbols.id', id)[0],
    inFile: (fileId) => where('file_id', fileId),
    named: (name) => named(name, 0),
    idsNamed: (shortName) =>
      JSON.parse(
        db.sql<{ ids: string }>('SELECT json_group_array(id) AS ids FROM symbols WHERE short_name = ?').get(shortName)
          ?.ids ?? '[]',
      ),
    fieldsNamed: (name) => named(name, 1),
    withFingerprint: (fingerprint) => where('is_field = 0 AND fingerprint', fingerprint),
    shortNames: (start = '') =>
      db
        .sql<{ name: string }>(
          'SELECT DISTINCT short_name AS name FROM symbols WHERE short_name >= ? AND short_name < ?',
        )
        .all(start, `${start}\u{10ffff}`)
        .map(({ name }) => name),
    spans: () =>
      db
        .sql<IndexedSymbol>(
          'SELECT file_id AS fileId, name, start_line AS startLine, end_line AS endLine FROM symbols WHERE is_field = 0 ORDER BY name',
        )
        .all(),
    count: () => db.sql<{ count: number }>('SELECT count(*) AS count FROM symbols').get()?.count ?? 0,
  };
}

/** `kind` is a symbol's, or a named node's. */
export type NodeName = [node: number, name: string, kind: string, isSymbol: 0 | 1];

/** Of the nodes with ids from `first` up to `end`. */
export function storedNamesNear(db: Database, first: number, end: number): NodeName[] {
  const row = db
    .sql<{ json: string }>(
      `SELECT json_group_array(json_array(id, name, kind, is_symbol)) AS json FROM (
         SELECT id, name, kind, 1 AS is_symbol FROM symbols WHERE id >= ? AND id < ?
         UNION ALL SELECT id, name, kind, 0 FROM names WHERE id >= ? AND id < ?)`,
    )
    .get(first, end, first, end);
  return JSON.parse(row?.json ?? '[]');
}

export function storedNames(db: Database, kind: NamedKind): [name: string, node: number][] {
  const rows = db.sql<{ id: number; name: string }>('SELECT id, name FROM names WHERE kind = ? ORDER BY name');
  return rows.all(kind).map(({ id, name }) => [name, id]);
}
