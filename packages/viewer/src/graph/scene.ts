// A picture as plain data.
import type { Look, Tone } from '../icons.js';

export const CARD = { width: 150, height: 42, wideWidth: 176 };

export interface Card extends Look {
  id: string;
  title: string;
  caption: string;
  /** Its name in full, for the pointer and for a screen reader. */
  hint: string;
  /** It stands for several things. */
  stacked?: boolean;
  /** It is there only for context. */
  muted?: boolean;
  dashed?: boolean;
  marks?: Look[];
  width?: number;
}

export interface Point {
  x: number;
  y: number;
}

export type PlacedCard = Card & Point;

/** From what depends to what it depends on. */
export interface Wire {
  from: string;
  to: string;
  /** The direction in which it leaves and arrives. */
  axis: 'x' | 'y';
  /** How many links it stands for. */
  weight?: number;
  tone?: Tone;
  dashed?: boolean;
  label?: string;
  /** Where it crosses the rows between its ends. */
  via?: Point[];
  /** It explains the selection. */
  lit?: boolean;
}

export interface Ring {
  halfWidth: number;
  halfHeight: number;
}

export type Label = Point & { text: string };

export interface Scene {
  cards: PlacedCard[];
  wires: Wire[];
  rings?: Ring[];
  labels?: Label[];
  /** Said in place of an empty picture. */
  empty: string;
}

export const widthOf = ({ width = CARD.width }: Card): number => width;

/** One wire for each pair of cards, heaviest first, and solid before dashed. */
export function mergeWires(wires: Wire[]): Wire[] {
  const merged = new Map<string, Wire>();
  for (const wire of wires) {
    if (wire.from === wire.to) continue;
    const key = `${wire.from}\0${wire.to}`;
    const same = merged.get(key);
    if (!same) merged.set(key, { weight: 1, ...wire });
    else {
      same.weight = (same.weight ?? 1) + (wire.weight ?? 1);
      same.dashed &&= wire.dashed;
      same.tone ??= wire.tone;
    }
  }
  return [...merged.values()].sort(
    (a, b) => (b.weight ?? 1) - (a.weight ?? 1) || Number(a.dashed ?? 0) - Number(b.dashed ?? 0),
  );
}

/** Lights all the wires of the selected card, adding those that were left out. */
export function lightAround(selected: string | undefined, drawn: Wire[], all: Wire[]): Wire[] {
  const touches = ({ from, to }: Wire): boolean => from === selected || to === selected;
  const isDrawn = ({ from, to }: Wire): boolean => drawn.some((wire) => wire.from === from && wire.to === to);
  return [...drawn, ...all.filter((wire) => touches(wire) && !isDrawn(wire))].map((wire) => ({
    ...wire,
    lit: touches(wire),
  }));
}
