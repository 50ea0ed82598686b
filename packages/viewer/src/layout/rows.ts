// Which row each card belongs in, so that most wires point down.
import type { Card, Wire } from '../graph/scene.js';
import { sum } from '../support.js';

/** Those that depend the most and are depended on the least come first. A cycle gives way at its lightest wires. */
export function flowOrder(cards: readonly Card[], wires: readonly Wire[]): Map<string, number> {
  const left = new Set(cards.map(({ id }) => id));
  const [first, last]: [string[], string[]] = [[], []];
  while (left.size > 0) {
    const live = wires.filter(({ from, to }) => left.has(from) && left.has(to));
    const flows = [...left].map((id) => {
      const [out, into] = (['from', 'to'] as const).map((end) =>
        sum(live, (wire) => (wire[end] === id ? (wire.weight ?? 1) : 0)),
      ) as [number, number];
      return { id, out, share: into / (out + into) };
    });
    const sink = flows.findLast(({ out }) => out === 0);
    const { id } = sink ?? flows.reduce((best, flow) => (flow.share < best.share ? flow : best));
    (sink ? last : first).push(id);
    left.delete(id);
  }
  return new Map([...first, ...last.reverse()].map((id, at) => [id, at]));
}

export function rowsOf(cards: Card[], near: (id: string) => string[], columns: number): Card[][] {
  const rows: Card[][] = [];
  const rowOf = new Map<string, number>();
  const nearRows = (id: string): number[] => near(id).flatMap((other) => rowOf.get(other) ?? []);
  for (const card of cards) {
    let row = Math.max(-1, ...nearRows(card.id)) + 1;
    while (rows[row]?.length === columns) row++;
    rows[row] = [...(rows[row] ?? []), card];
    rowOf.set(card.id, row);
  }
  // A card with nothing above it moves down to what it points at.
  for (const card of cards.toReversed()) {
    const [row, lowest] = [rowOf.get(card.id) as number, Math.min(...nearRows(card.id)) - 1];
    if (lowest <= row || (rows[lowest]?.length ?? columns) === columns) continue;
    rows[row] = (rows[row] as Card[]).filter((other) => other !== card);
    rows[lowest]?.push(card);
    rowOf.set(card.id, lowest);
  }
  return rows.filter(({ length }) => length > 0);
}
