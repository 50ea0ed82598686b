// Cards on rings around a column in the middle. Each stands near the card that it depends on, and none overlap.
import { CARD, type Card, type Label, type PlacedCard, type Ring, type Scene, widthOf } from '../graph/scene.js';
import { centred, spread } from './spread.js';

const ROW = CARD.height + 19;
const FIRST_RING = 200;
const RING_STEP = CARD.width + 28;
/** Rings are taller than wide, so that the cards on one stand almost in a column. */
const TALLNESS = 1.3;
/** The least room for a wire between two cards. */
const WIRE_ROOM = 26;
const MAX_RISE = 320;

export type Side = -1 | 1;

export interface Satellite {
  card: Card;
  ring: number;
  side: Side;
  /** The card that it depends on. */
  parent?: string;
}

export interface Orbit {
  above: Card[];
  middle: Card[];
  below: Card[];
  satellites: Satellite[];
  /** One for each ring. */
  labels: string[];
}

function placeColumn({ above, middle, below }: Orbit): PlacedCard[] {
  const edge = centred(middle.length - 1, middle.length, ROW) + ROW + 40;
  const place = (card: Card, y: number): PlacedCard => ({ ...card, width: CARD.wideWidth, x: 0, y });
  return [
    ...middle.map((card, at) => place(card, centred(at, middle.length, ROW))),
    ...above.map((card, at) => place(card, -edge - at * (CARD.height + 8))),
    ...below.map((card, at) => place(card, edge + at * (CARD.height + 8))),
  ];
}

export function ringLayout(orbit: Orbit): Pick<Scene, 'cards' | 'rings' | 'labels'> {
  const placed = new Map(placeColumn(orbit).map((card) => [card.id, card]));
  const labels: Label[] = [];
  let inner: PlacedCard[] = [...placed.values()];
  const rings = orbit.labels.map((text, ring): Ring => {
    const radius = FIRST_RING + ring * RING_STEP;
    const halfWidth = radius + RING_STEP / 2;
    const xAt = (y: number): number => radius * Math.sqrt(Math.max(0, 1 - (y / (halfWidth * TALLNESS)) ** 2));
    for (const side of [-1, 1]) {
      const members = orbit.satellites.filter((other) => other.ring === ring && other.side === side);
      const wanted = ({ parent = '' }: Satellite): number => (placed.get(parent)?.y ?? 0) * 1.15;
      members.sort((a, b) => wanted(a) - wanted(b));
      const gap = ring === 0 ? Math.min(ROW * 1.7, (ROW * 6.5) / members.length) : ROW;
      const column = spread(
        members.map((member) => ({ at: wanted(member), size: Math.max(ROW, gap) })),
        MAX_RISE,
      ).map((y, at): PlacedCard => {
        const { card, parent } = members[at] as Satellite;
        const inTheWay = inner.filter((other) => other.id === parent || Math.abs(other.y - y) < ROW);
        const least = inTheWay.map((other) => other.x * side + (widthOf(other) + CARD.width) / 2 + WIRE_ROOM);
        return { ...card, x: side * Math.max(xAt(y), ...least), y };
      });
      for (const card of column) placed.set(card.id, card);
      labels.push(...column.slice(0, 1).map(({ x, y }) => ({ text, x, y: y - CARD.height })));
    }
    inner = [...placed.values()];
    return { halfWidth, halfHeight: halfWidth * TALLNESS };
  });
  return { cards: [...placed.values()], rings, labels };
}
