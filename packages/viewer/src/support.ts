import { formFor } from '@cograph/core/internal-browser';

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const isInside = (path: string, folder: string): boolean => folder === '' || path.startsWith(`${folder}/`);

export const figure = (amount: number): string => amount.toLocaleString('en');
export const count = (amount: number, one: string, many?: string): string =>
  `${figure(amount)} ${formFor(amount, one, many)}`;

export const sum = <T>(items: readonly T[], amountOf: (item: T) => number): number =>
  items.reduce((total, item) => total + amountOf(item), 0);

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Every word of the query must occur, whatever its case and accents. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return (...texts) => {
    const text = folded(texts.join('\n'));
    return words.every((word) => text.includes(word));
  };
}
