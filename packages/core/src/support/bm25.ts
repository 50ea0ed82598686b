// The two halves of BM25. A document's score is the sum, over the query's terms, of rarity times frequency.

/** The inverse document frequency of a term that `holders` of `total` documents have. It is never negative. */
export const inverseFrequency = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

/**
 * From 0 towards 1 as a term occurs more often. `relativeLength` is the document's length over the mean; `saturation`
 * and `lengthEffect` are the formula's k1 and b.
 */
export const termFrequency = (
  count: number,
  relativeLength: number,
  saturation: number,
  lengthEffect: number,
): number => count / (count + saturation * (1 + lengthEffect * (relativeLength - 1)));
