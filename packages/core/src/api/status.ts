import { languageOf } from '../frameworks/registry.js';
import type { Snapshot } from '../index/snapshot.js';
import { FileFlag } from '../index/store/schema.js';
import type { UpdateCounts } from '../index/update/update.js';
import { Edge, NodeKind } from '../model/edges.js';
import { compareText } from '../support/collections.js';
import type { IndexSummary } from './types/project.js';

export function summarize(snapshot: Snapshot, { changed, linked }: UpdateCounts): IndexSummary {
  const entries = [...snapshot.byPath.values()].sort((a, b) => compareText(a.path, b.path));
  const indexed = entries.filter(({ flags }) => flags & FileFlag.indexed);
  const languages: Record<string, number> = {};
  for (const language of indexed.map((file) => languageOf(file.path))) {
    if (language && language.depth !== 'data') languages[language.name] = (languages[language.name] ?? 0) + 1;
  }
  const graph = snapshot.graph();
  let edges = 0;
  graph.forEachEdge((edge) => {
    const isTableAccess = graph.kind(edge) === Edge.reads_table || graph.kind(edge) === Edge.writes_table;
    if (isTableAccess || graph.fileOf(graph.to(edge))) edges++;
  });
  return {
    root: snapshot.root,
    files: indexed.length,
    changed,
    linked,
    symbols: snapshot.symbols.count(),
    edges,
    chunks: snapshot.chunks.count(),
    tables: snapshot.namedNodes(NodeKind.table).size,
    tests: indexed.filter(snapshot.isTest).length,
    languages,
    skipped: entries.flatMap((file) => (file.skipped ? [{ path: file.path, reason: file.skipped }] : [])),
    indexPath: snapshot.indexPath,
    updatedAt: snapshot.updatedAt,
  };
}
