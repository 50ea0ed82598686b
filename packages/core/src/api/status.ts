import { languageOf } from '../frameworks/registry.js';
import type { Refresh } from '../index/indexer.js';
import type { IndexView } from '../index/snapshot.js';
import { FileFlag } from '../index/store/schema.js';
import { namedNodes } from '../index/store/symbols.js';
import { Edge } from '../model/edges.js';
import { countChunks } from '../search/indexing.js';
import { compareText } from '../support/collections.js';

export interface IndexSummary {
  root: string;
  /** Source files and other text. */
  files: number;
  /** Files that this call read anew or found removed. */
  changed: number;
  /** Files whose edges this call worked out again. */
  linked: number;
  symbols: number;
  edges: number;
  chunks: number;
  tables: number;
  tests: number;
  /** Source files by language. */
  languages: Record<string, number>;
  skipped: { path: string; reason: string }[];
  indexPath: string;
  /** When the index last changed, in ISO 8601. */
  updatedAt: string | null;
}

export function summarize(view: IndexView, { changed, linked, path }: Refresh): IndexSummary {
  const entries = [...view.byPath.values()].sort((a, b) => compareText(a.path, b.path));
  const indexed = entries.filter(({ flags }) => flags & FileFlag.indexed);
  const languages: Record<string, number> = {};
  for (const language of indexed.map((file) => languageOf(file.path))) {
    if (language && language.depth !== 'data') languages[language.name] = (languages[language.name] ?? 0) + 1;
  }
  const graph = view.graph();
  let edges = 0;
  graph.forEachEdge((edge) => {
    const isTableAccess = graph.kind(edge) === Edge.reads_table || graph.kind(edge) === Edge.writes_table;
    if (isTableAccess || graph.fileOf(graph.to(edge))) edges++;
  });
  return {
    root: view.root,
    files: indexed.length,
    changed,
    linked,
    symbols: view.db.sql<{ count: number }>('SELECT count(*) AS count FROM symbols').get()?.count ?? 0,
    edges,
    chunks: countChunks(view.db),
    tables: namedNodes(view, 'table').size,
    tests: indexed.filter(view.isTest).length,
    languages,
    skipped: entries.flatMap((file) => (file.skipped ? [{ path: file.path, reason: file.skipped }] : [])),
    indexPath: path,
    updatedAt: view.state.updatedAt,
  };
}
