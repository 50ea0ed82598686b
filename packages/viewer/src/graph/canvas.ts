// Cytoscape, behind the few things that the shell asks of it.
import type Cytoscape from 'cytoscape';
import { elementsOf, STYLE } from './elements.js';
import { CARD, type Point, type Scene } from './scene.js';

/** The library is a script of its own in the page. */
declare const cytoscape: typeof Cytoscape;

const MARGIN = 22;
const MAX_FIT_ZOOM = 1.15;

export interface Canvas {
  show(scene: Scene, selected: string | undefined): void;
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
  let arrangement = '';

  function fit(): void {
    cy.resize();
    const { x1, y1, w, h } = cy.nodes('.card, .label').boundingBox({ includeLabels: false });
    const zoom = Math.min(MAX_FIT_ZOOM, (cy.width() - MARGIN) / (w || 1), (cy.height() - MARGIN) / (h || 1));
    cy.zoom(zoom);
    cy.pan({ x: cy.width() / 2 - (x1 + w / 2) * cy.zoom(), y: cy.height() / 2 - (y1 + h / 2) * cy.zoom() });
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
  new ResizeObserver(fit).observe(container);

  return {
    fit,
    show(scene, selected) {
      cy.batch(() => {
        cy.elements().remove();
        for (const element of cy.add(elementsOf(scene, selected))) element.style(element.data('style'));
      });
      // Selecting a card must not undo the reader's zoom.
      const next = scene.cards.map(({ id, x, y }) => `${id} ${x} ${y}`).join();
      if (next !== arrangement) fit();
      arrangement = next;
      if (selected) bringIntoView(selected);
    },
    zoom(factor) {
      cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
    },
  };
}
