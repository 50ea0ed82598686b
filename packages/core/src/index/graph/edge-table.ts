// Edges in one typed array, with the means to walk them in both directions.

/** Four integers an edge: from, to, bits, and a detail whose meaning is the subclass's. */
export const STRIDE = 4;

/** Edges sorted by one of their ends: those of node `n` stand at `starts[n]` up to `starts[n + 1]` in `edges`. */
export class Adjacency {
  private readonly starts: Int32Array;
  private readonly edges: Int32Array;

  /** A counting sort. `end` is 0 to sort by where edges come from, 1 by where they lead. */
  constructor(data: Int32Array, end: 0 | 1, nodeCount: number) {
    const starts = new Int32Array(nodeCount + 2);
    for (let at = end; at < data.length; at += STRIDE) (starts[(data[at] as number) + 2] as number)++;
    for (let node = 2; node < starts.length; node++) (starts[node] as number) += starts[node - 1] as number;
    const edges = new Int32Array(data.length / STRIDE);
    for (let at = 0; at < data.length; at += STRIDE) edges[(starts[(data[at + end] as number) + 1] as number)++] = at;
    this.starts = starts;
    this.edges = edges;
  }

  /** A node's edges. The hottest loops use `first`, `end` and `edge` instead, which allocate nothing. */
  of(node: number): Int32Array {
    return this.edges.subarray(this.first(node), this.end(node));
  }

  count(node: number): number {
    return this.end(node) - this.first(node);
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
}

/** A node is an id from the index. An edge is a handle to pass back to these methods. */
export class EdgeTable {
  readonly incoming: Adjacency;
  readonly outgoing: Adjacency;
  /** Every node's id is below this. */
  readonly nodeCount: number;
  protected readonly data: Int32Array;

  constructor(rows: readonly Int32Array[], nodeCount: number) {
    this.data = new Int32Array(rows.reduce((length, row) => length + row.length, 0));
    let offset = 0;
    for (const row of rows) {
      this.data.set(row, offset);
      offset += row.length;
    }
    this.nodeCount = nodeCount;
    this.outgoing = new Adjacency(this.data, 0, nodeCount);
    this.incoming = new Adjacency(this.data, 1, nodeCount);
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

  forEachEdge(visit: (edge: number) => void): void {
    for (let edge = 0; edge < this.data.length; edge += STRIDE) visit(edge);
  }
}
