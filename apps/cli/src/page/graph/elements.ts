// A scene as Cytoscape's elements, in the colours of the current theme.
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { ICONS, type Look } from '../icons.js';
import { CARD, type PlacedCard, type Point, type Ring, type Scene, type Wire, widthOf } from './scene.js';

const FONT = 'Inter, system-ui, Segoe UI, Helvetica, Arial, sans-serif';
const TITLE = { size: 14, weight: 600 };
const CAPTION = { size: 12, weight: 400 };
const TEXT_START = 31;
const MARK_SIZE = 18;
const FADED = 0.42;

/** An element’s own style, which it carries as data. */
type Style = Record<string, string | number | (string | number)[]>;
type Palette = (name: string) => string;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

function shorten(text: string, { size, weight }: typeof TITLE, room: number): string {
  ruler.font = `${weight} ${size}px ${FONT}`;
  const letters = [...text.slice(0, 200).replace(/\s+/g, ' ')];
  if (ruler.measureText(letters.join('')).width <= room) return letters.join('');
  // No letter is narrower than a quarter of its size.
  letters.splice((room * 4) / size);
  while (letters.length > 1 && ruler.measureText(`${letters.join('')}…`).width > room) letters.pop();
  return `${letters.join('').trimEnd()}…`;
}

function picture(body: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 16 16" fill="none" stroke-linecap="round" stroke-linejoin="round">${body}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

const iconPicture = ({ icon }: Look, color: string): string =>
  picture(`<path d="${ICONS[icon]}" stroke="${color}" stroke-width="1.4"/>`);

const markPicture = ({ icon, tone }: Look, color: Palette): string =>
  picture(
    `<circle cx="8" cy="8" r="7.5" fill="${color(tone)}"/><path d="${ICONS[icon]}" transform="translate(3.2 3.2) scale(.6)" stroke="${color('surface')}" stroke-width="2"/>`,
  );

function words(text: string, font: typeof TITLE, width: number, offset: number, color: string): Style {
  return {
    label: shorten(text, font, width - TEXT_START - 6),
    color,
    'font-size': font.size,
    'font-weight': font.weight,
    'text-margin-x': TEXT_START - width,
    'text-margin-y': offset,
  };
}

/** A node has one label, so a second, invisible node holds the caption. */
function cardElements(card: PlacedCard, isSelected: boolean, opacity: number, color: Palette): ElementDefinition[] {
  const { id, x, y, tone, marks = [] } = card;
  const width = widthOf(card);
  const isSolid = tone === 'target';
  const box = { width, height: CARD.height, opacity };
  const sizes = [16, ...marks.map(() => MARK_SIZE)];
  const style: Style = {
    ...box,
    ...words(
      card.title,
      TITLE,
      width,
      card.caption ? -7 : 0,
      isSolid ? '#ffffff' : color(card.muted ? 'soft' : 'text'),
    ),
    'background-color': color(card.muted ? 'canvas' : `${tone}-fill`),
    'border-color': color(card.muted ? 'file-line' : `${tone}-line`),
    'border-style': card.dashed ? 'dashed' : 'solid',
    'background-image': [
      iconPicture(card, isSolid ? '#ffffff' : color(card.muted ? 'soft' : tone)),
      ...marks.map((mark) => markPicture(mark, color)),
    ],
    'background-width': sizes,
    'background-height': sizes,
    'background-position-x': [9, ...marks.map((_, at) => width - 15 - at * (MARK_SIZE + 1))],
    'background-position-y': [(CARD.height - 16) / 2, ...marks.map(() => -MARK_SIZE / 2)],
    'background-clip': sizes.map(() => 'none'),
    'background-image-containment': sizes.map(() => 'over'),
    'outline-width': isSelected ? 2.5 : 0,
    'outline-color': color('target'),
  };
  const caption = { ...box, ...words(card.caption, CAPTION, width, 9, isSolid ? '#e0e4ff' : color('soft')) };
  const behind: Style = {
    ...box,
    'background-color': color('canvas'),
    'border-color': style['border-color'] as string,
  };
  return [
    ...(card.stacked ? [{ classes: 'behind', data: { style: behind }, position: { x: x + 3.5, y: y + 3.5 } }] : []),
    { classes: 'card', data: { id, style, hint: card.hint }, position: { x, y }, pannable: true },
    { classes: 'caption', data: { style: caption }, position: { x, y } },
  ];
}

/** An S from the side of one card to the facing side of the other, or an arch if no sides face each other. */
function curve({ axis }: Wire, from: PlacedCard, to: PlacedCard): Style {
  const halfOf = (card: PlacedCard): number => (axis === 'x' ? widthOf(card) : CARD.height) / 2;
  const along = (amount: number): Point => (axis === 'x' ? { x: amount, y: 0 } : { x: 0, y: amount });
  const gap = Math.abs(to[axis] - from[axis]) - halfOf(from) - halfOf(to);
  const leaves = gap > 0 ? Math.sign(to[axis] - from[axis]) : Math.sign(axis === 'x' ? from.x : from.x - to.x) || 1;
  const arrives = gap > 0 ? -leaves : leaves;
  const [start, end] = [along(leaves * halfOf(from)), along(arrives * halfOf(to))];
  const chord = { x: to.x + end.x - from.x - start.x, y: to.y + end.y - from.y - start.y };
  const pull = gap > 0 ? gap / 2 : 22;
  const last = along(arrives * pull);
  const controls = [along(leaves * pull), { x: chord.x + last.x, y: chord.y + last.y }];
  const length = Math.hypot(chord.x, chord.y) || 1;
  return {
    'edge-distances': 'endpoints',
    'source-endpoint': `${start.x}px ${start.y}px`,
    'target-endpoint': `${end.x}px ${end.y}px`,
    'control-point-weights': controls.map(({ x, y }) => (x * chord.x + y * chord.y) / length ** 2),
    'control-point-distances': controls.map(({ x, y }) => (y * chord.x - x * chord.y) / length),
  };
}

function wireElement(wire: Wire, from: PlacedCard, to: PlacedCard, opacity: number, color: Palette): ElementDefinition {
  // It passes behind other cards, and must not seem to end at them.
  const isLong = wire.axis === 'y' && Math.abs(from.y - to.y) > CARD.height * 3.5;
  const stroke = color(wire.tone ?? (wire.lit ? 'target' : 'wire'));
  const style: Style = {
    ...curve(wire, from, to),
    width: Math.min(2.4, 1.1 + Math.log10(wire.weight ?? 1) * 0.5) + (wire.lit ? 0.6 : 0),
    opacity: isLong && !wire.lit ? opacity * FADED : opacity,
    'line-color': stroke,
    'target-arrow-color': stroke,
    'line-style': wire.dashed ? 'dashed' : 'solid',
    'z-index': wire.lit ? 2 : 1,
    label: shorten(wire.label ?? '', CAPTION, 120),
    color: color('soft'),
    'text-background-color': color('canvas'),
  };
  return { data: { source: wire.from, target: wire.to, style } };
}

function ringElements({ label, labelPoints, halfWidth, halfHeight }: Ring, color: Palette): ElementDefinition[] {
  const style: Style = {
    width: halfWidth * 2,
    height: halfHeight * 2,
    'background-color': color('target'),
    'border-color': color('target'),
  };
  return [
    { classes: 'ring', data: { style }, position: { x: 0, y: 0 } },
    ...labelPoints.map((point) => ({
      classes: 'depth',
      data: { style: { label, color: color('target') } },
      position: { ...point },
    })),
  ];
}

export function elementsOf({ cards, wires, rings = [] }: Scene, selected: string | undefined): ElementDefinition[] {
  const theme = getComputedStyle(document.documentElement);
  const color: Palette = (name) => theme.getPropertyValue(`--${name}`).trim();
  const byId = new Map(cards.map((card) => [card.id, card]));
  const lit = new Set(wires.flatMap(({ from, to, lit }) => (lit ? [from, to] : [])));
  const opacityOf = (isLit = false): number => (lit.size === 0 || isLit ? 1 : FADED);
  return [
    ...rings.flatMap((ring) => ringElements(ring, color)),
    ...cards.flatMap((card) =>
      cardElements(card, card.id === selected, opacityOf(lit.has(card.id) || card.id === selected), color),
    ),
    ...wires.flatMap((wire) => {
      const [from, to] = [byId.get(wire.from), byId.get(wire.to)];
      return from && to ? [wireElement(wire, from, to, opacityOf(wire.lit), color)] : [];
    }),
  ];
}

/** What all elements of a class share. */
export const STYLE: StylesheetJson = [
  {
    selector: 'node',
    style: {
      shape: 'round-rectangle',
      'font-family': FONT,
      'text-halign': 'right',
      'text-valign': 'center',
      'border-width': 1,
      'overlay-opacity': 0,
    },
  },
  { selector: '.card', style: { 'z-index': 2, 'bounds-expansion': 12, 'outline-offset': 3 } },
  { selector: '.behind', style: { 'z-index': 1, events: 'no' } },
  { selector: '.caption', style: { 'z-index': 3, 'background-opacity': 0, 'border-width': 0, events: 'no' } },
  {
    selector: '.ring',
    style: {
      shape: 'ellipse',
      'z-compound-depth': 'bottom',
      'background-opacity': 0.035,
      'border-opacity': 0.2,
      events: 'no',
    },
  },
  {
    selector: '.depth',
    style: {
      'background-opacity': 0,
      'border-width': 0,
      'font-size': 11.5,
      'font-weight': 600,
      'text-halign': 'center',
      events: 'no',
    },
  },
  {
    selector: 'edge',
    style: {
      'curve-style': 'unbundled-bezier',
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.75,
      'font-family': FONT,
      'font-size': 11,
      'text-background-opacity': 1,
      'text-background-padding': '2px',
      events: 'no',
    },
  },
];
