import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import { withRoom } from './adjacency.js';
import { EdgeTable, type Rows, STRIDE } from './edge-table.js';

const NONE: readonly number[] = [];

/** The edges between files, symbols and named nodes. An edge's `bits` are its kind and flags. */
export class Graph extends EdgeTable {
  /** Source files that hold tests among their symbols. */
  readonly filesWithTests = new Set<number>();
  private files: Int32Array;
  /** One more than the handle, so that zero stands for none. */
  private containment: Int32Array;
  private readonly overriding = new Map<number, number[]>();

  constructor(rows: Rows, fileIds: Iterable<number>, nodeCount: number, pathOf: (fileId: number) => string) {
    super(rows, nodeCount, pathOf);
    this.files = new Int32Array(nodeCount);
    this.containment = new Int32Array(nodeCount);
    for (const id of fileIds) this.files[id] = id;
    const onOverride = (edge: number): void => pushTo(this.overriding, this.to(edge), this.from(edge));
    let offset = 0;
    rows.forEach(({ length }, fileId) => {
      this.readDeclarations(fileId, offset, offset + length, onOverride);
      offset += length;
    });
  }

  /** The linker puts a file's `contains` and `overrides` edges first, so the rest of its row need not be read. */
  private readDeclarations(fileId: number, first: number, end: number, onOverride: (edge: number) => void): void {
    for (let edge = first; edge < end; edge += STRIDE) {
      if (this.kind(edge) === Edge.overrides) {
        onOverride(edge);
        continue;
      }
      if (this.kind(edge) !== Edge.contains) break;
      if (this.bits(edge) & Flag.test) this.filesWithTests.add(fileId);
      this.files[this.to(edge)] = fileId;
      this.containment[this.to(edge)] = edge + 1;
    }
  }

  /** `rows` are the new ones. The files of `lost` have none any more, and those of `removed` are no files at all. */
  update(rows: Rows, files: Record<'added' | 'lost' | 'removed', Iterable<number>>, nodeCount: number): void {
    this.admit(nodeCount);
    this.files = withRoom(this.files, nodeCount);
    this.containment = withRoom(this.containment, nodeCount);
    const bases = new Set<number>();
    for (const fileId of [...files.lost, ...rows.keys()]) {
      const first = this.firstEdgeOf(fileId);
      const end = first + this.row(fileId).length;
      this.removeRow(fileId);
      this.filesWithTests.delete(fileId);
      for (let edge = first; edge < end; edge += STRIDE) {
        if (this.kind(edge) === Edge.overrides) bases.add(this.to(edge));
        if (this.kind(edge) !== Edge.contains) continue;
        this.files[this.to(edge)] = 0;
        this.containment[this.to(edge)] = 0;
      }
    }
    for (const id of files.added) this.files[id] = id;
    for (const id of files.removed) this.files[id] = 0;
    const onOverride = (edge: number): unknown => bases.add(this.to(edge));
    for (const [fileId, row] of rows)
      this.addRow(fileId, row, (first, end) => this.readDeclarations(fileId, first, end, onOverride));
    for (const base of bases) {
      const edges = this.incoming.of(base).filter((edge) => this.kind(edge) === Edge.overrides);
      this.overriding.set(
        base,
        Array.from(edges, (edge) => this.from(edge)),
      );
    }
  }

  ownerOf(edge: number): number {
    return this.files[this.data[edge] as number] as number;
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

  /** The `contains` edge that leads to a symbol, or -1. */
  containerEdge(node: number): number {
    return (this.containment[node] as number) - 1;
  }

  /** The members that stand in for this member, or that a call by this bare name may mean. */
  overriders(node: number): readonly number[] {
    return this.overriding.get(node) ?? NONE;
  }

  outgoingOfKind(node: number, kind: number): number[] {
    const edges: number[] = [];
    const { outgoing } = this;
    for (let at = outgoing.first(node), end = outgoing.end(node); at < end; at++)
      if (this.kind(outgoing.edge(at)) === kind) edges.push(outgoing.edge(at));
    return edges;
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
    this.data.set(row, this.firstEdgeOf(fileId));
  }
}
