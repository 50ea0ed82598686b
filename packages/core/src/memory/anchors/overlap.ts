import type { Place } from '../../api/types/notes.js';
import { foldersAbove } from '../../files/paths.js';
import { fromRoot } from './tree.js';

/** A place, then each that holds it: its class, its file, its folders. */
function chainOf({ path, symbol, table }: Place): string[] {
  if (table)
    return [...(symbol ? [`column:${table}.${symbol}`] : []), `table:${table}`].map((key) => key.toLowerCase());
  const file = !path || path === '.' ? '' : path;
  const parts = symbol?.split('.') ?? [];
  const symbols = parts.map((_, index) => `${file}#${parts.slice(0, parts.length - index).join('.')}`);
  return [...symbols, file, ...foldersAbove(file)];
}

/**
 * For places given from the root: finds the index of the first that is, holds or lies in a stored place. It is
 * infinite when there is none.
 */
export function overlapFinder(places: readonly Place[], prefix: string): (stored: Place) => number {
  const firstAt = new Map<string, number>();
  const firstWithin = new Map<string, number>();
  for (const [index, place] of places.entries()) {
    const chain = chainOf({ ...place, path: fromRoot(prefix, place.path ?? '') });
    if (!firstAt.has(chain[0] ?? '')) firstAt.set(chain[0] ?? '', index);
    for (const holder of chain) if (!firstWithin.has(holder)) firstWithin.set(holder, index);
  }
  return (stored) => {
    const chain = chainOf(stored);
    return Math.min(
      firstWithin.get(chain[0] ?? '') ?? Infinity,
      ...chain.map((holder) => firstAt.get(holder) ?? Infinity),
    );
  };
}
