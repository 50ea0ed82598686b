import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import { EdgeTable, STRIDE } from './edge-table.js';

const NONE: readonly number[] = [];

/** The edges between files, symbols and named nodes. An edge's `bits` are its kind and flags. */
export class Graph extends EdgeTable {
  /** Source files that hold tests among their symbols. */
  readonly filesWithTests = new Set<number>();
  /** Each file's stored edges by its id, in the order of their handles. */
  readonly rows: ReadonlyMap<number, Int32Array>;
  /** The handle of each file's first edge. */
  private readonly offsets = new Map<number, number>();
  private readonly files: Int32Array;
  private readonly containment: Int32Array;
  private readonly overriding = new Map<number, number[]>();

  constructor(rows: ReadonlyMap<number, Int32Array>, fileIds: Iterable<number>, nodeCount: number) {
    super([...rows.values()], nodeCount);
    this.rows = rows;
    this.files = new Int32Array(nodeCount);
    this.containment = new Int32Array(nodeCount).fill(-1);
    for (const id of fileIds) this.files[id] = id;
    let offset = 0;
    for (const [fileId, row] of rows) {
      this.offsets.set(fileId, offset);
      this.readDeclarations(fileId, offset, offset + row.length);
      offset += row.length;
    }
  }

  /** The linker puts a file's `contains` and `overrides` edges first, so the rest of its row need not be read. */
  private readDeclarations(fileId: number, first: number, end: number): void {
    for (let edge = first; edge < end; edge += STRIDE) {
      if (this.kind(edge) === Edge.overrides) {
        pushTo(this.overriding, this.to(edge), this.from(edge));
        continue;
      }
      if (this.kind(edge) !== Edge.contains) break;
      if (this.bits(edge) & Flag.test) this.filesWithTests.add(fileId);
      this.files[this.to(edge)] = fileId;
      this.containment[this.to(edge)] = edge;
    }
  }

  kind(edge: number): number {
    return (this.data[edge + 2] as number) & KIND_MASK;
  }

  line(edge: number): number {
    // An edge that another file's statement gave stands at the line of its symbol.
    const containment = this.data[edge + 3] ? edge : this.containerEdge(this.from(edge));
    return containment < 0 ? 1 : (this.data[containment + 3] as number);
  }

  /** The file that a node is or belongs to; zero for a named node. */
  fileOf(node: number): number {
    return this.files[node] as number;
  }

  /** The handle of the first edge in a file's row. */
  firstEdgeOf(fileId: number): number {
    return this.offsets.get(fileId) ?? 0;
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

  /** Takes over a file's new row, which must differ from the old one in its lines alone. */
  moveLines(fileId: number, row: Int32Array): void {
    this.rows.get(fileId)?.set(row);
    this.data.set(row, this.firstEdgeOf(fileId));
  }
}
