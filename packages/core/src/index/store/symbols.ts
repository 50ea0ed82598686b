// Looking up symbols and named nodes.
import type { NamedKind } from '../../model/edges.js';
import type { SymbolKind } from '../../model/facts.js';
import { compareText, getOrCreate } from '../../support/collections.js';
import type { IndexView } from '../snapshot.js';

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

const SELECT = `SELECT symbols.id, file_id AS fileId, path, name, kind, start_line AS startLine, end_line AS endLine,
  fingerprint, tokens, exported FROM symbols JOIN files ON files.id = file_id`;

function select(view: IndexView, column: string, value: string | number): IndexedSymbol[] {
  const symbols = view.db.sql<IndexedSymbol>(`${SELECT} WHERE ${column} = ?`).all(value);
  return symbols.sort(
    (a, b) => compareText(a.path, b.path) || a.startLine - b.startLine || compareText(a.name, b.name),
  );
}

export const symbolsIn = (view: IndexView, fileId: number): IndexedSymbol[] => select(view, 'file_id', fileId);

export const symbolById = (view: IndexView, id: number): IndexedSymbol | undefined => select(view, 'symbols.id', id)[0];

export const symbolsWithFingerprint = (view: IndexView, fingerprint: string): IndexedSymbol[] =>
  select(view, 'fingerprint', fingerprint);

/** `save` finds `save` and `Repo.save`; `Repo.save` finds only that. */
export function symbolsNamed(view: IndexView, name: string): IndexedSymbol[] {
  const dot = name.lastIndexOf('.');
  const found = select(view, 'short_name', name.slice(dot + 1)).filter(({ kind }) => kind !== 'extension');
  return dot < 0 ? found : found.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`));
}

/** The name of a symbol or a named node; empty for a file. */
export function nameOfNode(view: IndexView, node: number): string {
  if (view.byId.has(node)) return '';
  return getOrCreate(
    view.cached('node names', () => new Map<number, string>()),
    node,
    () => {
      const named = (table: string): string | undefined =>
        view.db.sql<{ name: string }>(`SELECT name FROM ${table} WHERE id = ?`).get(node)?.name;
      return named('symbols') ?? named('names') ?? '';
    },
  );
}

/** Name to node. A name stays in the index after its last use goes, so this leaves out those without edges. */
export function namedNodes(view: IndexView, kind: NamedKind): Map<string, number> {
  return view.cached(`named ${kind}`, () => {
    const { incoming } = view.graph();
    const rows = view.db
      .sql<{ id: number; name: string }>('SELECT id, name FROM names WHERE kind = ? ORDER BY name')
      .all(kind);
    return new Map(rows.filter(({ id }) => incoming.first(id) < incoming.end(id)).map(({ id, name }) => [name, id]));
  });
}

/** For a file with facts: its fingerprint, blind to formatting and comments, and the lines that run on import. */
export function codeOfFile(
  view: IndexView,
  fileId: number,
): { fingerprint: string; loadEffects: number[] } | undefined {
  const row = view.db
    .sql<{ fingerprint: string; lines: string }>(
      'SELECT fingerprint, load_effects AS lines FROM file_code WHERE file_id = ?',
    )
    .get(fileId);
  return row && { fingerprint: row.fingerprint, loadEffects: JSON.parse(row.lines) };
}
