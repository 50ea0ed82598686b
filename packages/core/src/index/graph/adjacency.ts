// The edges of each node, in lists that can be replaced one at a time.
import { firstIndexWhere } from '../../support/collections.js';

/** Four integers an edge: from, to, bits, and a detail whose meaning is the table's. */
export const STRIDE = 4;

/** The same numbers, with room for at least `length`. */
export function withRoom(numbers: Int32Array, length: number): Int32Array {
  if (length <= numbers.length) return numbers;
  const larger = new Int32Array(length + (length >> 2));
  larger.set(numbers);
  return larger;
}

/** Edges by one of their ends: those of node `n` stand at `starts[n]` up to `ends[n]` in `edges`. */
export class Adjacency {
  private starts: Int32Array;
  private ends: Int32Array;
  private edges: Int32Array;
  /** How much of `edges` is taken. */
  private used: number;
  /** For the lists that have been replaced: how far each may grow where it stands. */
  private readonly limits = new Map<number, number>();

  /** A counting sort. `end` is 0 to sort by where edges come from, 1 by where they lead. */
  constructor(data: Int32Array, end: 0 | 1, nodeCount: number) {
    const ends = new Int32Array(nodeCount + 1);
    for (let at = end; at < data.length; at += STRIDE) (ends[(data[at] as number) + 1] as number)++;
    for (let node = 1; node < ends.length; node++) (ends[node] as number) += ends[node - 1] as number;
    this.starts = ends.slice();
    this.used = data.length / STRIDE;
    const edges = new Int32Array(this.used + (this.used >> 2));
    for (let at = 0; at < data.length; at += STRIDE) edges[(ends[data[at + end] as number] as number)++] = at;
    this.ends = ends;
    this.edges = edges;
  }

  /** A node's edges, until the next update. The hottest loops use `first`, `end` and `edge`, which allocate nothing. */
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
    return this.ends[node] as number;
  }

  edge(position: number): number {
    return this.edges[position] as number;
  }

  /** The first position in a node's list at which `holds`, which must then hold to the end of it. */
  firstWhere(node: number, holds: (edge: number) => boolean): number {
    return this.first(node) + firstIndexWhere(this.of(node), holds);
  }

  admit(nodeCount: number): void {
    this.starts = withRoom(this.starts, nodeCount);
    this.ends = withRoom(this.ends, nodeCount);
  }

  /** As an array's `splice`, at a position in a node's list. A list that outgrows its place moves to the end. */
  splice(node: number, position: number, removed: number, added: readonly number[]): void {
    const [first, end] = [this.first(node), this.end(node)];
    const length = end - first - removed + added.length;
    let [start, limit] = [first, this.limits.get(node) ?? end];
    if (first + length > limit) {
      start = this.used;
      limit = start + length + (length >> 2);
      this.used = limit;
      this.edges = withRoom(this.edges, limit);
      this.edges.copyWithin(start, first, position);
    }
    const gap = start + position - first;
    this.edges.copyWithin(gap + added.length, position + removed, end);
    this.edges.set(added, gap);
    this.starts[node] = start;
    this.ends[node] = start + length;
    this.limits.set(node, limit);
  }
}
