// The whole graph as plain data.

import type { GraphCall, GraphExport, GraphStream } from '../api/types/impact.js';
import { languageOf } from '../frameworks/registry.js';
import { STRIDE } from '../index/graph/edge-table.js';
import type { Snapshot } from '../index/snapshot.js';
import { FileFlag } from '../index/store/schema.js';
import { Edge, Flag } from '../model/edges.js';
import { compareText, getOrCreate } from '../support/collections.js';
import { methodsMeant } from './reach/packages.js';

export function sortCalls(calls: GraphCall[]): GraphCall[] {
  const order = (a: GraphCall, b: GraphCall): number =>
    compareText(a.from, b.from) || a.line - b.line || compareText(a.to, b.to) || compareText(a.symbol, b.symbol);
  calls.sort((a, b) => order(a, b) || compareText(a.confidence, b.confidence) || compareText(a.caller, b.caller));
  return calls.filter((call, at) => at === 0 || order(call, calls[at - 1] as GraphCall) !== 0);
}

/** A line that calls something, before it is paired with each thing that it may mean. */
interface Site extends Pick<GraphCall, 'line' | 'confidence' | 'caller'> {
  callees: readonly Pick<GraphCall, 'to' | 'symbol'>[];
}

interface Parts extends Pick<GraphExport, 'imports' | 'tables'> {
  path: string;
  sites: Site[];
}

function partsOf(snapshot: Snapshot, fileId: number, known: Map<number | readonly number[], Site['callees']>): Parts {
  const graph = snapshot.graph();
  const pathOf = (node: number): string => snapshot.file(graph.fileOf(node)).path;
  const calleesAt = (target: number): Site['callees'] => {
    const meant = graph.fileOf(target) ? target : methodsMeant(snapshot, fileId, target);
    return getOrCreate(known, meant, () =>
      [meant].flat().map((node) => ({ to: pathOf(node), symbol: snapshot.nameOf(node) })),
    );
  };
  const { path, imports, sites, tables }: Parts = { path: pathOf(fileId), imports: [], sites: [], tables: [] };
  const first = graph.firstEdgeOf(fileId);
  for (let edge = first, end = first + graph.row(fileId).length; edge < end; edge += STRIDE) {
    const [kind, bits, target, line] = [graph.kind(edge), graph.bits(edge), graph.to(edge), graph.line(edge)];
    if (kind === Edge.imports && !(bits & Flag.implied)) {
      imports.push({ from: path, to: pathOf(target), typeOnly: Boolean(bits & Flag.typeOnly), line });
    } else if (kind === Edge.reads_table || kind === Edge.writes_table) {
      const access = kind === Edge.reads_table ? 'read' : 'write';
      tables.push({ path, line, table: snapshot.nameOf(target), access, symbol: snapshot.nameOf(graph.from(edge)) });
    } else if (kind === Edge.calls && !(bits & Flag.structural)) {
      const callees = calleesAt(target);
      const confidence = bits & Flag.possible ? 'possible' : 'exact';
      if (callees.length > 0) sites.push({ line, confidence, caller: snapshot.nameOf(graph.from(edge)), callees });
    }
  }
  imports.sort((a, b) => a.line - b.line || compareText(a.to, b.to) || Number(a.typeOnly) - Number(b.typeOnly));
  tables.sort((a, b) => a.line - b.line || compareText(`${a.table} ${a.access}`, `${b.table} ${b.access}`));
  return { path, imports, sites, tables };
}

function callsIn({ path: from, sites }: Parts): GraphCall[] {
  return sortCalls(
    sites.flatMap(({ line, confidence, caller, callees }) =>
      callees.map(({ to, symbol }) => ({ from, line, to, symbol, confidence, caller })),
    ),
  );
}

/** It outlives the snapshot. The calls, which far outnumber the lines that make them, are spelled out a file at a time. */
export function streamGraph(snapshot: Snapshot): GraphStream {
  const known = new Map<number | readonly number[], Site['callees']>();
  const parts = [...snapshot.graph().fileIds()].map((fileId) => partsOf(snapshot, fileId, known));
  const files = new Set<string>();
  for (const { path, flags } of snapshot.byPath.values())
    if (flags & FileFlag.hasFacts && languageOf(path)?.depth === 'graph') files.add(path);
  for (const { path, imports, tables } of parts) {
    if (imports.length + tables.length > 0) files.add(path);
    for (const { to } of imports) files.add(to);
  }
  const each = <Item>(itemsOf: (own: Parts) => Item[]): Iterable<Item> => ({
    *[Symbol.iterator]() {
      for (const own of parts) yield* itemsOf(own);
    },
  });
  return {
    files: [...files].sort(),
    imports: each(({ imports }) => imports),
    calls: each(callsIn),
    tables: each(({ tables }) => tables),
  };
}

export function exportGraph(snapshot: Snapshot): GraphExport {
  const { files, imports, calls, tables } = streamGraph(snapshot);
  return { files: [...files], imports: [...imports], calls: [...calls], tables: [...tables] };
}
