import { CARD, type PlacedCard, type Point, type Wire, widthOf } from './scene.js';

/** How far along a leg its ends pull it straight. */
const PULL = 0.3;
const ARCH = 24;

/**
 * An S from the side of one card to the facing side of the other, by way of the wire's lanes; or an arch, if no sides
 * face each other. Cytoscape wants each control point as a distance along and off the line between the ends.
 */
export function curve({ axis, via = [] }: Wire, from: PlacedCard, to: PlacedCard): Record<string, string | number[]> {
  const halfOf = (card: PlacedCard): number => (axis === 'x' ? widthOf(card) : CARD.height) / 2;
  const along = ({ x, y }: Point, by: number): Point => (axis === 'x' ? { x: x + by, y } : { x, y: y + by });
  const faces = Math.abs(to[axis] - from[axis]) > halfOf(from) + halfOf(to);
  const leaves = Math.sign(faces ? to[axis] - from[axis] : axis === 'x' ? from.x : from.x - to.x) || 1;
  const arrives = faces ? -leaves : leaves;
  const [start, end] = [along(from, leaves * halfOf(from)), along(to, arrives * halfOf(to))];
  const lanes = via.flatMap((lane) => [-leaves, leaves].map((side) => along(lane, (side * CARD.height) / 2)));
  const points = [start, ...lanes, end];
  const controls = points.flatMap((point, at) => {
    const next = points[at + 1];
    if (!next || at % 2) return [];
    const pull = faces ? Math.abs(next[axis] - point[axis]) * PULL : ARCH;
    return [along(point, leaves * pull), along(next, arrives * pull)];
  });
  const chord = { x: end.x - start.x, y: end.y - start.y };
  const length = Math.hypot(chord.x, chord.y) || 1;
  const offsets = controls.map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  return {
    'edge-distances': 'endpoints',
    'source-endpoint': `${Math.round(start.x - from.x)}px ${Math.round(start.y - from.y)}px`,
    'target-endpoint': `${Math.round(end.x - to.x)}px ${Math.round(end.y - to.y)}px`,
    'control-point-weights': offsets.map(({ x, y }) => (x * chord.x + y * chord.y) / length ** 2),
    'control-point-distances': offsets.map(({ x, y }) => (y * chord.x - x * chord.y) / length),
  };
}
