// Edges in one typed array, a row for each file, with the means to walk them in both directions. A row that is replaced
// goes to the end of the array, so an edit costs what its files' rows cost.
import { compareText, pushTo } from '../../support/collections.js';
import { Adjacency, STRIDE, withRoom } from './adjacency.js';

export { STRIDE };

/** By a file's id. */
export type Rows = ReadonlyMap<number, Int32Array>;

interface Span {
  /** Kept here, since a row is taken out after its file has gone. */
  path: string;
  first: number;
  end: number;
}

/** Below this many integers, no table is worth building afresh. */
const SMALL = 4096;

/**
 * A node is an id from the index. An edge is a handle to pass back to these methods, until its row is replaced. Edges
 * come in the order of their files' paths, so that the order in which files were indexed cannot break a tie.
 */
export abstract class EdgeTable {
  readonly incoming: Adjacency;
  readonly outgoing: Adjacency;
  /** Every node's id is below this. */
  nodeCount: number;
  /** The nodes whose incoming edges have been replaced, oldest first. A reader keeps its own place in it. */
  readonly log: number[] = [];
  protected data: Int32Array;
  private used = 0;
  private readonly builtWith: number;
  private spans = new Map<number, Span>();
  private isSorted = true;

  /** `rows` are in the order of their paths. */
  constructor(
    rows: Rows,
    nodeCount: number,
    readonly pathOf: (fileId: number) => string,
  ) {
    let length = 0;
    for (const row of rows.values()) length += row.length;
    this.data = new Int32Array(length + (length >> 1) + SMALL);
    rows.forEach((row, fileId) => void this.append(fileId, row));
    this.builtWith = length;
    this.nodeCount = nodeCount;
    this.outgoing = new Adjacency(this.data.subarray(0, length), 0, nodeCount);
    this.incoming = new Adjacency(this.data.subarray(0, length), 1, nodeCount);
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

  /** The file whose row holds an edge. */
  abstract ownerOf(edge: number): number;

  /** The handle of the first edge in a file's row. */
  firstEdgeOf(fileId: number): number {
    return this.spans.get(fileId)?.first ?? 0;
  }

  /** A view of the table itself, which is empty for a file without edges. */
  row(fileId: number): Int32Array {
    const { first = 0, end = 0 } = this.spans.get(fileId) ?? {};
    return this.data.subarray(first, end);
  }

  /** The files that have a row, in the order of their paths. */
  fileIds(): Iterable<number> {
    if (!this.isSorted) this.spans = new Map([...this.spans].sort(([, a], [, b]) => compareText(a.path, b.path)));
    this.isSorted = true;
    return this.spans.keys();
  }

  forEachEdge(visit: (edge: number) => void): void {
    for (const fileId of this.fileIds()) {
      const { first, end } = this.spans.get(fileId) as Span;
      for (let edge = first; edge < end; edge += STRIDE) visit(edge);
    }
  }

  /** The positions in `incoming` of a node's edges from the files with paths from `first` to `last`. */
  incomingBetween(node: number, first: string, last: string): [first: number, end: number] {
    const pathAt = (edge: number): string => (this.spans.get(this.ownerOf(edge)) as Span).path;
    return [
      this.incoming.firstWhere(node, (edge) => pathAt(edge) >= first),
      this.incoming.firstWhere(node, (edge) => pathAt(edge) > last),
    ];
  }

  /** Whether replacing rows is still cheaper than a new table, which also frees the room of those that have gone. */
  canTake(rows: Rows, lost: number): boolean {
    let length = this.used;
    for (const row of rows.values()) length += row.length;
    return length - this.builtWith < (this.builtWith >> 1) + SMALL && rows.size + lost < (this.spans.size >> 3) + 64;
  }

  protected admit(nodeCount: number): void {
    this.nodeCount = nodeCount;
    this.incoming.admit(nodeCount);
    this.outgoing.admit(nodeCount);
  }

  protected removeRow(fileId: number): void {
    const span = this.spans.get(fileId);
    if (!span) return;
    const { incoming, outgoing } = this;
    for (const node of this.edgesBy(0, span).keys())
      outgoing.splice(node, outgoing.first(node), outgoing.count(node), []);
    for (const [node, edges] of this.edgesBy(1, span)) {
      incoming.splice(node, this.incomingBetween(node, span.path, span.path)[0], edges.length, []);
      this.log.push(node);
    }
    this.spans.delete(fileId);
  }

  /** The file has no row. `onPlaced` is called once its edges have their handles, and must make `ownerOf` know them. */
  protected addRow(fileId: number, row: Int32Array, onPlaced?: (first: number, end: number) => void): void {
    this.data = withRoom(this.data, this.used + row.length);
    const span = this.append(fileId, row);
    this.isSorted = false;
    onPlaced?.(span.first, span.end);
    const { incoming, outgoing } = this;
    for (const [node, edges] of this.edgesBy(0, span)) outgoing.splice(node, outgoing.first(node), 0, edges);
    for (const [node, edges] of this.edgesBy(1, span)) {
      incoming.splice(node, this.incomingBetween(node, span.path, span.path)[0], 0, edges);
      this.log.push(node);
    }
  }

  private append(fileId: number, row: Int32Array): Span {
    const span = { path: this.pathOf(fileId), first: this.used, end: this.used + row.length };
    this.data.set(row, span.first);
    this.used = span.end;
    this.spans.set(fileId, span);
    return span;
  }

  private edgesBy(side: 0 | 1, { first, end }: Span): Map<number, number[]> {
    const edges = new Map<number, number[]>();
    for (let edge = first; edge < end; edge += STRIDE) pushTo(edges, this.data[edge + side] as number, edge);
    return edges;
  }
}
