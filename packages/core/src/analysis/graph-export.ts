// The whole graph as plain data.
import type { GraphCall, GraphExport } from '../api/types/impact.js';
import { languageOf } from '../frameworks/registry.js';
import type { Snapshot } from '../index/snapshot.js';
import { FileFlag } from '../index/store/schema.js';
import { Edge, Flag } from '../model/edges.js';
import { compareText } from '../support/collections.js';

export function sortCalls(calls: GraphCall[]): GraphCall[] {
  const order = (a: GraphCall, b: GraphCall): number =>
    compareText(a.from, b.from) || a.line - b.line || compareText(a.to, b.to) || compareText(a.symbol, b.symbol);
  calls.sort((a, b) => order(a, b) || compareText(a.confidence, b.confidence) || compareText(a.caller, b.caller));
  return calls.filter((call, at) => at === 0 || order(call, calls[at - 1] as GraphCall) !== 0);
}

export function exportGraph(snapshot: Snapshot): GraphExport {
  const graph = snapshot.graph();
  const pathOf = (node: number): string => snapshot.file(graph.fileOf(node)).path;
  const { imports, calls, tables }: GraphExport = { files: [], imports: [], calls: [], tables: [] };
  const answering = new Map<number, readonly number[]>();
  graph.forEachEdge((edge) => {
    const [kind, bits, source, target, line] = [
      graph.kind(edge),
      graph.bits(edge),
      graph.from(edge),
      graph.to(edge),
      graph.line(edge),
    ];
    if (kind === Edge.imports && !(bits & Flag.implied)) {
      imports.push({ from: pathOf(source), to: pathOf(target), typeOnly: Boolean(bits & Flag.typeOnly), line });
    } else if (kind === Edge.reads_table || kind === Edge.writes_table) {
      const access = kind === Edge.reads_table ? 'read' : 'write';
      tables.push({
        path: pathOf(source),
        line,
        table: snapshot.nameOf(target),
        access,
        symbol: snapshot.nameOf(source),
      });
    } else if (kind === Edge.calls && !(bits & Flag.structural)) {
      if (!answering.has(target)) answering.set(target, graph.fileOf(target) ? [target] : graph.overriders(target));
      const from = pathOf(source);
      const confidence = bits & Flag.possible ? 'possible' : 'exact';
      for (const callee of answering.get(target) ?? []) {
        calls.push({
          from,
          line,
          to: pathOf(callee),
          symbol: snapshot.nameOf(callee),
          confidence,
          caller: snapshot.nameOf(source),
        });
      }
    }
  });
  const sources = [...snapshot.byPath.values()].filter(
    ({ path, flags }) => flags & FileFlag.hasFacts && languageOf(path)?.depth === 'graph',
  );
  const files = new Set([
    ...sources.map(({ path }) => path),
    ...imports.flatMap(({ from, to }) => [from, to]),
    ...tables.map(({ path }) => path),
  ]);
  return {
    files: [...files].sort(),
    imports: imports.sort(
      (a, b) =>
        compareText(a.from, b.from) ||
        a.line - b.line ||
        compareText(a.to, b.to) ||
        Number(a.typeOnly) - Number(b.typeOnly),
    ),
    calls: sortCalls(calls),
    tables: tables.sort(
      (a, b) =>
        compareText(a.path, b.path) ||
        a.line - b.line ||
        compareText(`${a.table} ${a.access}`, `${b.table} ${b.access}`),
    ),
  };
}
