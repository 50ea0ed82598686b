import { lazyModule } from '../../support/lazy.js';

const levenshtein = lazyModule<typeof import('fastest-levenshtein')>('fastest-levenshtein');

/** One less the edit distance as a share of the longer text. */
export function editSimilarity(a: string, b: string): number {
  if (a === b) return 1;
  const longer = Math.max(a.length, b.length);
  return (longer - levenshtein().distance(a, b)) / longer;
}

/** The most that `editSimilarity` can be for texts of these lengths. */
export const lengthSimilarity = (a: number, b: number): number => (a === b ? 1 : Math.min(a, b) / Math.max(a, b));

export function jaccard<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}
