// Cards in rows, so that most wires point down. Parts with no wire between them stand side by side.
import { CARD, type Card, type PlacedCard, type Wire, widthOf } from '../graph/scene.js';
import { groupBy, sum } from '../support.js';
import { centred, spread } from './spread.js';

export const ROW = CARD.height + 46;
const GUTTER = 24;
const MAX_WIDTH = 1200;
const SWEEPS = 6;

/** From the middle of one card to that of the next. The cards of a picture are all as wide. */
export const pitchOf = (cards: readonly Card[]): number => Math.max(0, ...cards.map(widthOf)) + GUTTER;
const columnsFor = (cards: readonly Card[]): number => Math.floor(MAX_WIDTH / pitchOf(cards));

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

function rowsOf(cards: Card[], near: (id: string) => string[]): Card[][] {
  const columns = columnsFor(cards);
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

/** With its top left card at zero. */
function placePart(cards: Card[], near: (id: string) => string[], order: Map<string, number>): PlacedCard[] {
  const rows = rowsOf(
    cards.toSorted((a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0)),
    near,
  );
  const [pitch, columns] = [pitchOf(cards), columnsFor(cards)];
  // Cards come in the order of their paths, so this starts a folder's cards off near each other.
  const xs = new Map(cards.map(({ id }, at) => [id, centred(at, cards.length, MAX_WIDTH / cards.length)]));
  const xOf = (id: string): number => xs.get(id) ?? 0;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      const wishes = row.map(({ id }) => ({ id, x: sum([id, ...near(id)], xOf) / (near(id).length + 1) }));
      wishes.sort((a, b) => a.x - b.x);
      const positions = spread(
        wishes.map(({ x }) => x),
        pitch,
        centred(columns - 1, columns, pitch),
      );
      for (const [at, { id }] of wishes.entries()) xs.set(id, positions[at] as number);
    }
  }
  const left = Math.min(...xs.values());
  return rows.flatMap((row, at) => row.map((card) => ({ ...card, x: xOf(card.id) - left, y: at * ROW })));
}

/** Centred on zero. */
export function layerLayout(cards: Card[], wires: Wire[], order = flowOrder(cards, wires)): PlacedCard[] {
  const near = (id: string): string[] => wires.flatMap(({ from, to }) => (from === id ? to : to === id ? from : []));
  const pitch = pitchOf(cards);
  const partOf = new Map<string, string>();
  for (const { id } of cards) {
    if (partOf.has(id)) continue;
    const part = new Set([id]);
    for (const member of part) for (const other of near(member)) part.add(other);
    for (const member of part) partOf.set(member, id);
  }
  const parts = [...groupBy(cards, ({ id }) => partOf.get(id)).values()].map((part) => {
    const placed = placePart(part, near, order);
    const [width, height] = [Math.max(...placed.map(({ x }) => x)) + pitch, Math.max(...placed.map(({ y }) => y))];
    return { placed, width, height: height + ROW };
  });
  const shelves: (typeof parts)[] = [];
  const lengthOf = (shelf: typeof parts): number => sum(shelf, ({ width }) => width);
  for (const part of parts.sort((a, b) => b.height - a.height)) {
    const shelf = shelves.find((other) => lengthOf(other) + part.width <= MAX_WIDTH + 1);
    if (!shelf?.push(part)) shelves.push([part]);
  }
  const heightOf = (some: typeof shelves): number => sum(some, (shelf) => shelf[0]?.height ?? 0);
  return shelves.flatMap((shelf, level) =>
    shelf.flatMap(({ placed }, at) => {
      const left = lengthOf(shelf.slice(0, at)) - (lengthOf(shelf) - pitch) / 2;
      const top = heightOf(shelves.slice(0, level)) - (heightOf(shelves) - ROW) / 2;
      return placed.map((card) => ({ ...card, x: card.x + left, y: card.y + top }));
    }),
  );
}
