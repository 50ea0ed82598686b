// A scene as Cytoscape's elements, in the colours of the current theme.
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { ICONS, type Look } from '../icons.js';
import { curve } from './curve.js';
import { CARD, type Label, type PlacedCard, type Ring, type Scene, type Wire, widthOf } from './scene.js';

const FONT = 'Inter, system-ui, Segoe UI, Helvetica, Arial, sans-serif';
const TITLE = { size: 14, weight: 600 };
const CAPTION = { size: 12, weight: 400 };
const LABEL_SIZE = 11.5;
/** A card has no room for two lines of anything larger. */
export const MAX_TEXT_SIZE = 17;
const TEXT_START = 29;
const MARK_SIZE = 18;
const FADED = 0.6;

/** An element’s own style, which it carries as data. */
type Style = Record<string, string | number | (string | number)[]>;
type Palette = (name: string) => string;

interface Pen {
  color: Palette;
  /** No text is smaller. */
  leastSize: number;
}

const atLeast = (font: typeof TITLE, leastSize: number): typeof TITLE => ({
  ...font,
  size: Math.max(font.size, leastSize),
});

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

function shorten(text: string, { size, weight }: typeof TITLE, room: number): string {
  ruler.font = `${weight} ${size}px ${FONT}`;
  const letters = [...text.slice(0, 200).replace(/\s+/g, ' ')];
  if (ruler.measureText(letters.join('')).width <= room) return letters.join('');
  // No letter is narrower than a quarter of its size.
  letters.splice((room * 4) / size);
  while (letters.length > 1 && ruler.measureText(`${letters.join('')}…`).width > room) letters.pop();
  return `${letters.join('').replace(/[\s.,]+$/, '')}…`;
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
    label: shorten(text, font, width - TEXT_START - 4),
    color,
    'font-size': font.size,
    'font-weight': font.weight,
    'text-margin-x': TEXT_START - width,
    'text-margin-y': offset,
  };
}

/** A node has one label, so a second, invisible node holds the caption. */
function cardElements(
  card: PlacedCard,
  isSelected: boolean,
  opacity: number,
  { color, leastSize }: Pen,
): ElementDefinition[] {
  const { id, x, y, tone, marks = [] } = card;
  const width = widthOf(card);
  const isSolid = tone === 'target';
  const box = { width, height: CARD.height, opacity };
  const [titleFont, captionFont] = [atLeast(TITLE, leastSize), atLeast(CAPTION, leastSize)];
  const sizes = [16, ...marks.map(() => MARK_SIZE)];
  const style: Style = {
    ...box,
    ...words(
      card.title,
      titleFont,
      width,
      card.caption ? -captionFont.size * 0.58 : 0,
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
    'background-position-x': [8, ...marks.map((_, at) => width - 15 - at * (MARK_SIZE + 1))],
    'background-position-y': [(CARD.height - 16) / 2, ...marks.map(() => -MARK_SIZE / 2)],
    'background-clip': sizes.map(() => 'none'),
    'background-image-containment': sizes.map(() => 'over'),
    'outline-width': isSelected ? 2.5 : 0,
    'outline-color': color('target'),
  };
  const caption = {
    ...box,
    ...words(card.caption, captionFont, width, 2 + titleFont.size / 2, isSolid ? '#e0e4ff' : color('soft')),
  };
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

function wireElement(
  wire: Wire,
  from: PlacedCard,
  to: PlacedCard,
  opacity: number,
  { color, leastSize }: Pen,
): ElementDefinition {
  const font = atLeast({ ...CAPTION, size: LABEL_SIZE }, leastSize);
  const stroke = color(wire.tone ?? (wire.lit ? 'target' : 'wire'));
  const style: Style = {
    ...curve(wire, from, to),
    width: Math.min(2.4, 1.1 + Math.log10(wire.weight ?? 1) * 0.5) + (wire.lit ? 0.6 : 0),
    opacity,
    'line-color': stroke,
    'target-arrow-color': stroke,
    'line-style': wire.dashed ? 'dashed' : 'solid',
    'z-index': wire.lit ? 2 : 1,
    label: shorten(wire.label ?? '', font, 120),
    'font-size': font.size,
    color: color('soft'),
    'text-background-color': color('canvas'),
  };
  return { data: { source: wire.from, target: wire.to, style } };
}

function ringElement({ halfWidth, halfHeight }: Ring, color: Palette): ElementDefinition {
  const style: Style = {
    width: halfWidth * 2,
    height: halfHeight * 2,
    'background-color': color('target'),
    'border-color': color('target'),
  };
  return { classes: 'ring', data: { style }, position: { x: 0, y: 0 } };
}

function labelElement({ text, x, y }: Label, { color, leastSize }: Pen): ElementDefinition {
  const style: Style = { label: text, color: color('target'), 'font-size': Math.max(LABEL_SIZE, leastSize) };
  return { classes: 'label', data: { style }, position: { x, y } };
}

export function elementsOf(
  { cards, wires, rings = [], labels = [] }: Scene,
  selected: string | undefined,
  leastSize: number,
): ElementDefinition[] {
  const theme = getComputedStyle(document.documentElement);
  const color: Palette = (name) => theme.getPropertyValue(`--${name}`).trim();
  const pen: Pen = { color, leastSize };
  const byId = new Map(cards.map((card) => [card.id, card]));
  const drawable = wires.filter(({ from, to }) => byId.has(from) && byId.has(to));
  const cardOf = (id: string): PlacedCard => byId.get(id) as PlacedCard;
  const lit = new Set(drawable.flatMap(({ from, to, lit }) => (lit ? [from, to] : [])));
  const opacityOf = (isLit = false): number => (lit.size === 0 || isLit ? 1 : FADED);
  return [
    ...rings.map((ring) => ringElement(ring, color)),
    ...labels.map((label) => labelElement(label, pen)),
    ...cards.flatMap((card) =>
      cardElements(
        card,
        card.id === selected,
        opacityOf(lit.has(card.id) || card.id === selected || card.tone === 'target'),
        pen,
      ),
    ),
    ...drawable.map((wire) => wireElement(wire, cardOf(wire.from), cardOf(wire.to), opacityOf(wire.lit), pen)),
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
    selector: '.label',
    style: {
      'background-opacity': 0,
      'border-width': 0,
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
      'text-background-opacity': 1,
      'text-background-padding': '2px',
      events: 'no',
    },
  },
];
