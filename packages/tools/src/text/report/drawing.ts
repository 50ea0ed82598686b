// What Mermaid and DOT both draw, and how a large drawing is made small enough to read.
import { plural } from '@cograph/core/internal';

export type ShapeKind = 'target' | 'file' | 'test' | 'table';

export interface Shape {
  id: string;
  kind: ShapeKind;
  /** A path, for a shape that may be folded into its folder. */
  name: string;
  caption?: string;
}

/** From the code that depends to what it depends on. */
export interface Arrow {
  from: string;
  to: string;
  /** Only possible, or only for types. */
  weak: boolean;
  label?: string;
}

export interface Drawing {
  direction: 'RL' | 'LR';
  shapes: Shape[];
  arrows: Arrow[];
  /** What was left out. */
  note?: string;
}

export interface Limits {
  shapes: number;
  arrows: number;
}

interface Bundle {
  folder: string;
  shapes: Shape[];
}

const NOUNS: Record<ShapeKind, string> = { target: 'changed file', file: 'file', test: 'test', table: 'table' };

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function bundleOf(shapes: Shape[]): Bundle {
  let folder = shapes[0]?.name ?? '';
  do folder = folder.slice(0, folder.slice(0, -1).lastIndexOf('/') + 1);
  while (folder && !shapes.every(({ name }) => name.startsWith(folder)));
  return { folder, shapes };
}

/** Its subfolders and one bundle of its own files; or those files, if it has nothing else. */
function open({ folder, shapes }: Bundle): Bundle[] {
  const parts = groupBy(shapes, ({ name }) => name.slice(folder.length, name.indexOf('/', folder.length) + 1));
  return (parts.length > 1 ? parts : shapes.map((shape) => [shape])).map(bundleOf);
}

/** Opens what changed first, then the largest folders, for as long as there is room. */
function bundlesWithin(shapes: Shape[], limit: number): Bundle[] {
  if (shapes.length <= limit) return shapes.map((shape) => bundleOf([shape]));
  const waiting = groupBy(shapes, ({ kind }) => kind).map(bundleOf);
  const done: Bundle[] = [];
  const claim = ({ shapes }: Bundle): number => {
    if (shapes[0]?.kind === 'target' && shapes.length <= limit / 3) return Number.MAX_SAFE_INTEGER;
    return shapes[0]?.kind === 'test' ? shapes.length / 8 : shapes.length;
  };
  for (;;) {
    const next = waiting.sort((a, b) => claim(a) - claim(b)).pop();
    if (!next) return done;
    const parts = open(next);
    if (parts.length > 1 && done.length + waiting.length + parts.length <= limit) waiting.push(...parts);
    else done.push(next);
  }
}

function shapeOf({ folder, shapes }: Bundle): Shape {
  const first = shapes[0] as Shape;
  if (shapes.length === 1) return first;
  const size = plural(shapes.length, NOUNS[first.kind]);
  return { ...first, name: folder || size, caption: folder ? size : undefined };
}

/** Folds files into folders, merges their arrows, and keeps the heaviest, each shape's own heaviest first. */
export function fit({ direction, shapes, arrows }: Drawing, limits: Limits): Drawing {
  const bundles = bundlesWithin(shapes, limits.shapes);
  const homes = new Map(bundles.flatMap(({ shapes }) => shapes.map(({ id }) => [id, shapes[0]?.id])));
  const moved = arrows.flatMap((arrow) => {
    const [from, to] = [homes.get(arrow.from), homes.get(arrow.to)];
    return from === undefined || to === undefined || from === to ? [] : [{ ...arrow, from, to }];
  });
  const merged = groupBy(moved, ({ from, to, label }) => `${from}\0${to}\0${label}`)
    .sort((a, b) => b.length - a.length)
    .map((same): Arrow => ({ ...(same[0] as Arrow), weak: same.every(({ weak }) => weak) }));
  const heaviest = groupBy(merged, ({ from }) => from).flatMap((own) => own.slice(0, 1));
  const kept = new Set([...new Set([...heaviest, ...merged])].slice(0, limits.arrows));
  const note = kept.size < merged.length ? `The ${kept.size} heaviest of ${merged.length} links` : undefined;
  return { direction, shapes: bundles.map(shapeOf), arrows: merged.filter((arrow) => kept.has(arrow)), note };
}
