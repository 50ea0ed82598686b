// Cards in rows, with lanes between them for the wires that skip a row. Unconnected parts stand side by side.
import { CARD, type Card, type PlacedCard, type Point, type Wire, widthOf } from '../graph/scene.js';
import { groupBy, sum } from '../support.js';
import { flowOrder, rowsOf } from './rows.js';
import { centred, spread } from './spread.js';

export const ROW = CARD.height + 44;
const GUTTER = 22;
const LANE = 12;
const MAX_WIDTH = 1200;
const SWEEPS = 12;

export interface Layout {
  cards: PlacedCard[];
  wires: Wire[];
}

/** A card or a lane. */
interface Slot extends Point {
  size: number;
  near: Set<Slot>;
  /** For a lane: the card that it leads to. */
  goal?: Slot;
}

/** From the middle of one card to that of the next. The cards of a picture are all as wide. */
export const pitchOf = (cards: readonly Card[]): number => Math.max(0, ...cards.map(widthOf)) + GUTTER;

const nearIn = (wires: Wire[], id: string): string[] =>
  wires.flatMap(({ from, to }) => (from === id ? to : to === id ? from : []));

/** Moves each slot towards its neighbours, row by row, down and up. */
function settle(slots: Slot[]): void {
  const rows = [
    ...groupBy(
      slots.toSorted((a, b) => a.y - b.y),
      ({ y }) => y,
    ).values(),
  ];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      const wishes = row.map((slot) => {
        const pulls = [...slot.near, ...(slot.goal ? [slot.goal] : [])];
        const at = sum(pulls, ({ x }) => x) / (pulls.length || 1);
        // Once the cards keep their order, each lane finds the gap that suits it best.
        return { slot, size: slot.size, at, rank: slot.goal || sweep < SWEEPS / 2 ? at : slot.x };
      });
      wishes.sort((a, b) => a.rank - b.rank || a.slot.x - b.slot.x);
      const xs = spread(wishes, MAX_WIDTH / 2);
      for (const [at, { slot }] of wishes.entries()) slot.x = xs[at] as number;
    }
  }
}

function moved({ cards, wires }: Layout, by: Point): Layout {
  const move = <T extends Point>(point: T): T => ({ ...point, x: point.x + by.x, y: point.y + by.y });
  return { cards: cards.map(move), wires: wires.map((wire) => ({ ...wire, via: wire.via?.map(move) })) };
}

/** With its left edge and its first row at zero. */
function placePart(
  cards: Card[],
  wires: Wire[],
  order: Map<string, number>,
): Layout & { width: number; height: number } {
  const size = pitchOf(cards);
  const inFlow = cards.toSorted((a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0));
  const rows = rowsOf(inFlow, (id) => nearIn(wires, id), Math.floor(MAX_WIDTH / size));
  // Cards come in the order of their paths, so this starts a folder's cards off near each other.
  const slots = new Map<string, Slot>(
    cards.map((card, at) => {
      const y = rows.findIndex((row) => row.includes(card)) * ROW;
      return [card.id, { x: centred(at, cards.length, MAX_WIDTH / cards.length), y, size, near: new Set() }];
    }),
  );
  const slotOf = (id: string): Slot => slots.get(id) as Slot;
  const routed = wires.map((wire) => {
    const [from, to] = [slotOf(wire.from), slotOf(wire.to)];
    const step = Math.sign(to.y - from.y) * ROW;
    const via = Array.from({ length: Math.abs(to.y - from.y) / ROW - 1 }, (_, at) => {
      const y = from.y + (at + 1) * step;
      // Wires to one card share their lanes.
      const id = `${y}\0${wire.to}`;
      if (!slots.has(id)) slots.set(id, { x: to.x, y, size: LANE, near: new Set(), goal: to });
      return slotOf(id);
    });
    let previous = from;
    for (const slot of [...via, to]) {
      slot.near.add(previous);
      previous.near.add(slot);
      previous = slot;
    }
    return { ...wire, via };
  });
  const all = [...slots.values()];
  settle(all);
  const left = Math.min(...all.map(({ x, size }) => x - size / 2));
  const placed = cards.map((card) => ({ ...card, x: slotOf(card.id).x, y: slotOf(card.id).y }));
  return {
    ...moved({ cards: placed, wires: routed }, { x: -left, y: 0 }),
    width: Math.max(...all.map(({ x, size }) => x + size / 2)) - left,
    height: rows.length * ROW,
  };
}

export function connectedParts(cards: Card[], wires: Wire[]): Set<string>[] {
  const parts: Set<string>[] = [];
  for (const { id } of cards) {
    if (parts.some((part) => part.has(id))) continue;
    const part = new Set([id]);
    for (const member of part) for (const other of nearIn(wires, member)) part.add(other);
    parts.push(part);
  }
  return parts;
}

/** Centred on zero. */
export function layerLayout(cards: Card[], wires: Wire[], order = flowOrder(cards, wires)): Layout {
  const parts = connectedParts(cards, wires).map((part) =>
    placePart(
      cards.filter(({ id }) => part.has(id)),
      wires.filter(({ from }) => part.has(from)),
      order,
    ),
  );
  const shelves: (typeof parts)[] = [];
  const lengthOf = (shelf: typeof parts): number => sum(shelf, ({ width }) => width);
  const heightOf = (some: typeof shelves): number => sum(some, (shelf) => shelf[0]?.height ?? 0);
  for (const part of parts.sort((a, b) => b.height - a.height)) {
    const shelf = shelves.find((other) => lengthOf(other) + part.width <= MAX_WIDTH);
    if (!shelf?.push(part)) shelves.push([part]);
  }
  const placed = shelves.flatMap((shelf, level) =>
    shelf.map((part, at) =>
      moved(part, {
        x: lengthOf(shelf.slice(0, at)) - lengthOf(shelf) / 2,
        y: heightOf(shelves.slice(0, level)) - (heightOf(shelves) - ROW) / 2,
      }),
    ),
  );
  return { cards: placed.flatMap((part) => part.cards), wires: placed.flatMap((part) => part.wires) };
}
