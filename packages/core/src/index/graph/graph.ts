import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';

export const STRIDE = 4;
const NONE: readonly number[] = [];

/** Edges sorted by one of their ends: those of node `n` stand at `starts[n]` up to `starts[n + 1]` in `edges`. */
export class Adjacency {
  private readonly starts: Int32Array;
  private readonly edges: Int32Array;

  constructor(data: Int32Array, end: 0 | 1, nodeCount: number) {
    const starts = new Int32Array(nodeCount + 2);
    for (let at = end; at < data.length; at += STRIDE) (starts[(data[at] as number) + 2] as number)++;
    for (let node = 2; node < starts.length; node++) (starts[node] as number) += starts[node - 1] as number;
    const edges = new Int32Array(data.length / STRIDE);
    for (let at = 0; at < data.length; at += STRIDE) edges[(starts[(data[at + end] as number) + 1] as number)++] = at;
    this.starts = starts;
    this.edges = edges;
  }

  first(node: number): number {
    return this.starts[node] as number;
  }

  end(node: number): number {
    return this.starts[node + 1] as number;
  }

  edge(position: number): number {
    return this.edges[position] as number;
  }

  /** Simpler than the positions, at the cost of an allocation. */
  of(node: number): Int32Array {
    return this.edges.subarray(this.first(node), this.end(node));
  }
}

/** All edges in typed arrays. A node is an id from the index; an edge is a handle to pass back to these methods. */
export class Graph {
  readonly incoming: Adjacency;
  readonly outgoing: Adjacency;
  readonly edgeCount: number;
  /** Every node's id is below this. */
  readonly nodeCount: number;
  /** Source files that hold tests among their symbols. */
  readonly filesWithTests = new Set<number>();
  /** Each file's stored edges, in the order of their handles. */
  readonly rows: readonly Int32Array[];
  private readonly data: Int32Array;
  private readonly files: Int32Array;
  private readonly containment: Int32Array;
  private readonly overriding = new Map<number, number[]>();

  /** `edgesByFile` holds four integers an edge: from, to, kind and flags, line. */
  constructor(edgesByFile: ReadonlyMap<number, Int32Array>, fileIds: Iterable<number>, nodeCount: number) {
    let length = 0;
    for (const edges of edgesByFile.values()) length += edges.length;
    const data = new Int32Array(length);
    const files = new Int32Array(nodeCount);
    const containment = new Int32Array(nodeCount).fill(-1);
    for (const id of fileIds) files[id] = id;
    let offset = 0;
    for (const [fileId, edges] of edgesByFile) {
      data.set(edges, offset);
      // The linker puts a file's `contains` and `overrides` edges first.
      for (let at = 0; at < edges.length; at += STRIDE) {
        const kind = (edges[at + 2] as number) & KIND_MASK;
        if (kind === Edge.overrides) {
          pushTo(this.overriding, edges[at + 1] as number, edges[at] as number);
          continue;
        }
        if (kind !== Edge.contains) break;
        if ((edges[at + 2] as number) & Flag.test) this.filesWithTests.add(fileId);
        files[edges[at + 1] as number] = fileId;
        containment[edges[at + 1] as number] = offset + at;
      }
      offset += edges.length;
    }
    this.rows = [...edgesByFile.values()];
    this.data = data;
    this.files = files;
    this.containment = containment;
    this.nodeCount = nodeCount;
    this.edgeCount = length / STRIDE;
    this.outgoing = new Adjacency(data, 0, nodeCount);
    this.incoming = new Adjacency(data, 1, nodeCount);
  }

  from(edge: number): number {
    return this.data[edge] as number;
  }

  to(edge: number): number {
    return this.data[edge + 1] as number;
  }

  bits(edge: number): number {
    return this.data[edge + 2] as number;
  }

  kind(edge: number): number {
    return (this.data[edge + 2] as number) & KIND_MASK;
  }

  line(edge: number): number {
    return this.data[edge + 3] as number;
  }

  /** The file that a node is or belongs to; zero for a named node. */
  fileOf(node: number): number {
    return this.files[node] as number;
  }

  /** The `contains` edge that leads to a symbol, or -1. */
  containerEdge(node: number): number {
    return this.containment[node] as number;
  }

  /** The members that stand in for this member, or that a call by this bare name may mean. */
  overriders(node: number): readonly number[] {
    return this.overriding.get(node) ?? NONE;
  }

  /** A node and all that it contains, at any depth. */
  withMembers(node: number): number[] {
    const nodes = [node];
    const { outgoing } = this;
    for (let next = 0; next < nodes.length; next++) {
      const holder = nodes[next] as number;
      for (let at = outgoing.first(holder), end = outgoing.end(holder); at < end; at++) {
        const edge = outgoing.edge(at);
        if (this.kind(edge) === Edge.contains) nodes.push(this.to(edge));
      }
    }
    return nodes;
  }

  /** Takes over the lines of a row's new version if nothing else differs, as after most edits. Says whether it did. */
  moveLines(row: Int32Array, current: Int32Array): boolean {
    const isLine = (at: number): boolean => at % STRIDE === STRIDE - 1;
    const position = this.rows.indexOf(row);
    if (position < 0 || row.length !== current.length || row.some((value, at) => value !== current[at] && !isLine(at)))
      return false;
    row.set(current);
    this.data.set(
      current,
      this.rows.slice(0, position).reduce((offset, earlier) => offset + earlier.length, 0),
    );
    return true;
  }

  forEachEdge(visit: (edge: number) => void): void {
    for (let edge = 0; edge < this.data.length; edge += STRIDE) visit(edge);
  }
}
