// Cytoscape, behind the few things that the shell asks of it.
import type Cytoscape from 'cytoscape';
import { elementsOf, MAX_TEXT_SIZE, STYLE } from './elements.js';
import { CARD, type Point, type Scene, widthOf } from './scene.js';

/** The library is a script of its own in the page. */
declare const cytoscape: typeof Cytoscape;

const MARGIN = 32;
const MAX_FIT_ZOOM = 1.15;
/** On the screen. A picture that is shrunk to fit gets larger, shorter words. */
const MIN_TEXT_PIXELS = 10.1;
const MIN_READABLE_ZOOM = MIN_TEXT_PIXELS / MAX_TEXT_SIZE;
/** Around a card, for its marks and its outline. */
const HALO = 8;

export interface Canvas {
  show(scene: Scene, selected: string | undefined): void;
  /** Shows all of it, however small. */
  fit(): void;
  zoom(factor: number): void;
}

export interface CanvasEvents {
  select(id: string | undefined): void;
  open(id: string): void;
}

/** The nearest card in a direction, preferring those that lie straight ahead. With no start, the most central. */
export function cardToward({ cards }: Scene, start: string | undefined, direction: Point): string | undefined {
  const from = cards.find(({ id }) => id === start);
  const costOf = ({ x, y }: Point): number => {
    if (!from) return Math.hypot(x, y);
    const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const aside = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
    const least = (direction.x ? CARD.width : CARD.height) / 2;
    return ahead > least ? ahead + aside * 2 : Number.POSITIVE_INFINITY;
  };
  return cards.filter((card) => Number.isFinite(costOf(card))).sort((a, b) => costOf(a) - costOf(b))[0]?.id;
}

const arrangementOf = ({ cards }: Scene): string => cards.map(({ id, x, y }) => `${id} ${x} ${y}`).join();

function boundsOf({ cards, labels = [] }: Scene): Point & { width: number; height: number } {
  const xs = cards.flatMap((card) => [-1, 1].map((side) => card.x + side * (widthOf(card) / 2 + HALO)));
  const ys = [
    ...cards.flatMap(({ y }) => [-1, 1].map((side) => y + side * (CARD.height / 2 + HALO))),
    ...labels.map(({ y }) => y - HALO),
  ];
  if (cards.length === 0) return { x: 0, y: 0, width: 1, height: 1 };
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function createCanvas(container: HTMLElement, events: CanvasEvents): Canvas {
  const cy = cytoscape({
    container,
    style: STYLE,
    minZoom: 0.15,
    maxZoom: 2.5,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    // Text on a canvas is blurred at one pixel a point.
    pixelRatio: Math.max(2, devicePixelRatio),
  });
  let shown: { scene: Scene; selected?: string } = { scene: { cards: [], wires: [], empty: '' } };
  let leastSize = 0;

  /** What does not fit at the least zoom is left to be panned to. */
  function frame(leastZoom: number): void {
    cy.resize();
    const { x, y, width, height } = boundsOf(shown.scene);
    const fitting = Math.min(MAX_FIT_ZOOM, (cy.width() - MARGIN) / width, (cy.height() - MARGIN) / height);
    cy.zoom(Math.max(leastZoom, fitting));
    cy.pan({ x: cy.width() / 2 - x * cy.zoom(), y: cy.height() / 2 - y * cy.zoom() });
    leastSize = Math.min(MAX_TEXT_SIZE, MIN_TEXT_PIXELS / cy.zoom());
  }

  function draw(): void {
    const { scene, selected } = shown;
    cy.batch(() => {
      cy.elements().remove();
      for (const element of cy.add(elementsOf(scene, selected, leastSize))) element.style(element.data('style'));
    });
    if (selected) bringIntoView(selected);
  }

  function bringIntoView(id: string): void {
    const card = cy.getElementById(id);
    if (card.empty()) return;
    const { x, y } = card.renderedPosition();
    if (x < 0 || y < 0 || x > cy.width() || y > cy.height()) cy.center(card);
  }

  const cardIn = ({ target }: Cytoscape.EventObject): string | undefined => (target === cy ? undefined : target.id());
  cy.on('tap', (event) => events.select(cardIn(event)));
  cy.on('dbltap', '.card', ({ target }) => events.open(target.id()));
  cy.on('mousemove', ({ target }) => {
    container.title = target === cy ? '' : target.data('hint');
    container.classList.toggle('pointing', target !== cy);
  });
  new ResizeObserver(() => {
    frame(MIN_READABLE_ZOOM);
    draw();
  }).observe(container);

  return {
    fit: () => frame(0),
    show(scene, selected) {
      // Selecting a card must not undo the reader's zoom.
      const hasMoved = arrangementOf(scene) !== arrangementOf(shown.scene);
      shown = { scene, selected };
      if (hasMoved) frame(MIN_READABLE_ZOOM);
      draw();
    },
    zoom(factor) {
      cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
    },
  };
}
