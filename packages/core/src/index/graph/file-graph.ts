// The graph folded to one link for each pair of files.
import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import { altersFileList } from '../delta.js';
import type { Derived } from '../derived.js';
import type { Snapshot } from '../snapshot.js';
import { withRoom } from './adjacency.js';
import { EdgeTable, STRIDE } from './edge-table.js';
import type { Graph } from './graph.js';

/** The ways in which one file is tied to another. */
export const Tie = {
  /** Names its declarations. */
  uses: 1,
  usesAtRunTime: 2,
  /** Uses it in a statement that runs on import. */
  usesOnImport: 4,
  /** Takes names through its exports. */
  through: 8,
  throughAtRunTime: 16,
  reexports: 32,
  /** Has an import of it, type-only or not. */
  imports: 64,
  loads: 128,
  /** Names one of its routes, without running it. */
  links: 256,
  /** Uses it within one program, and so may come by its objects. A request, or middleware, passes none. */
  holds: 512,
  requests: 1024,
} as const;

export const RUNTIME_TIES = Tie.usesAtRunTime | Tie.throughAtRunTime | Tie.loads;

function tiesOf(bits: number, fromFile: boolean): number {
  const atRunTime = !(bits & Flag.typeOnly);
  const uses = atRunTime ? Tie.uses | Tie.usesAtRunTime : Tie.uses;
  switch (bits & KIND_MASK) {
    case Edge.calls:
    case Edge.references:
      return bits & Flag.eager ? 0 : uses | Tie.holds | (atRunTime && fromFile ? Tie.usesOnImport : 0);
    case Edge.links:
      return Tie.links;
    case Edge.requests:
      return uses | Tie.requests;
    case Edge.behind:
      return uses;
    case Edge.registers:
    case Edge.extends:
    case Edge.implements:
    case Edge.names:
      return uses | Tie.holds;
    case Edge.through:
      return atRunTime ? Tie.through | Tie.throughAtRunTime : Tie.through;
    case Edge.reexports:
      return Tie.reexports;
    case Edge.imports:
      return Tie.imports | (atRunTime ? Tie.loads : 0) | (bits & Flag.reexport ? Tie.reexports : 0);
    case Edge.sets_up:
      return Tie.loads;
    default:
      return 0;
  }
}

/** How well an edge explains a link. */
function rankOf(ties: number, bits: number): number {
  const isCode = ties & Tie.uses && (bits & KIND_MASK) !== Edge.names;
  const kindRank = isCode ? 32 : ties & Tie.uses ? 24 : ties & Tie.through ? 16 : ties & Tie.reexports ? 8 : 0;
  return (
    kindRank +
    (bits & Flag.possible ? 0 : 4) +
    (bits & Flag.typeOnly ? 0 : 2) +
    ((bits & KIND_MASK) === Edge.calls ? 1 : 0)
  );
}

/** One file's links: from, to, ties, and the best edge's place in the row. `linkTo` is scratch space. */
function foldRow(graph: Graph, row: Int32Array, linkTo: Int32Array): Int32Array {
  const links: number[] = [];
  const ranks: number[] = [];
  const from = graph.fileOf(row[0] ?? 0);
  for (let edge = 0; edge < row.length; edge += STRIDE) {
    const to = graph.fileOf(row[edge + 1] as number);
    const bits = row[edge + 2] as number;
    const ties = to === 0 || to === from ? 0 : tiesOf(bits, row[edge] === from);
    if (ties === 0) continue;
    const rank = rankOf(ties, bits);
    const link = linkTo[to] as number;
    if (link >= links.length || links[link + 1] !== to) {
      linkTo[to] = links.push(from, to, ties, edge) - STRIDE;
      ranks.push(rank);
      continue;
    }
    (links[link + 2] as number) |= ties;
    if (rank <= (ranks[link / STRIDE] as number)) continue;
    links[link + 3] = edge;
    ranks[link / STRIDE] = rank;
  }
  return new Int32Array(links);
}

const haveSameTies = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((value, at) => value === b[at] || at % STRIDE === STRIDE - 1);

/** One link for each pair of files, whose `bits` are its ties. Its `log` grows only when ties change. */
export class FileGraph extends EdgeTable {
  readonly graph: Graph;
  private linkTo: Int32Array;

  constructor(graph: Graph) {
    const linkTo = new Int32Array(graph.nodeCount);
    const rows = new Map<number, Int32Array>();
    for (const fileId of graph.fileIds()) rows.set(fileId, foldRow(graph, graph.row(fileId), linkTo));
    super(rows, graph.nodeCount, graph.pathOf);
    this.graph = graph;
    this.linkTo = linkTo;
  }

  /** Folds these files' rows again. False if it is better to start afresh. */
  refold(fileIds: Iterable<number>): boolean {
    const { graph } = this;
    this.admit(graph.nodeCount);
    this.linkTo = withRoom(this.linkTo, graph.nodeCount);
    const rows = new Map<number, Int32Array>();
    for (const fileId of fileIds) {
      const row = foldRow(graph, graph.row(fileId), this.linkTo);
      if (haveSameTies(row, this.row(fileId))) this.row(fileId).set(row);
      else rows.set(fileId, row);
    }
    if (!this.canTake(rows, 0)) return false;
    for (const fileId of rows.keys()) this.removeRow(fileId);
    for (const [fileId, row] of rows) if (row.length > 0) this.addRow(fileId, row);
    return true;
  }

  ownerOf(link: number): number {
    return this.from(link);
  }

  /** The edge of the symbol graph that best explains the link. */
  edge(link: number): number {
    return this.graph.firstEdgeOf(this.from(link)) + (this.data[link + 3] as number);
  }

  /** These files and all that reach them by any of the given ties. */
  closure(files: Iterable<number>, ties: number): Set<number> {
    const reached = new Set(files);
    const { incoming } = this;
    for (const file of reached) {
      for (let at = incoming.first(file), end = incoming.end(file); at < end; at++) {
        const link = incoming.edge(at);
        if (this.bits(link) & ties) reached.add(this.from(link));
      }
    }
    return reached;
  }
}

export const FILE_GRAPH: Derived<FileGraph> = {
  build: (snapshot) => new FileGraph(snapshot.graph()),
  update: (kept, { relinked, removed, reclassified }, snapshot) =>
    kept.graph === snapshot.graph() && kept.refold(new Set([...relinked, ...removed, ...reclassified]))
      ? kept
      : undefined,
};

/** A value that rests on the list of files and the ties between them, which most new calls leave as they are. */
export function keptWithTies<Value>(build: (snapshot: Snapshot) => Value): (snapshot: Snapshot) => Value {
  const derived: Derived<{ value: Value; links: FileGraph; read: number }> = {
    build: (snapshot) => ({
      value: build(snapshot),
      links: snapshot.fileGraph(),
      read: snapshot.fileGraph().log.length,
    }),
    update: (kept, delta, snapshot) =>
      kept.links === snapshot.fileGraph() && kept.read === kept.links.log.length && !altersFileList(delta)
        ? kept
        : undefined,
  };
  return (snapshot) => snapshot.get(derived).value;
}
