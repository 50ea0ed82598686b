// What a user may have meant by a name that is not there.
import type * as Levenshtein from 'fastest-levenshtein';
import { compareText } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { lazyModule } from '../support/lazy.js';

export const MAX_LISTED = 12;
const loadLevenshtein = lazyModule<typeof Levenshtein>('fastest-levenshtein');

/** Up to five candidates, by how near `keyOf` each is to what was wanted. */
export function nearMatches(
  wanted: string,
  candidates: Iterable<string>,
  keyOf = (text: string): string => text,
): string[] {
  const { distance } = loadLevenshtein();
  const key = keyOf(wanted).toLowerCase();
  const near: { candidate: string; score: number }[] = [];
  for (const candidate of candidates) {
    const other = keyOf(candidate).toLowerCase();
    const apart = key.length > 2 && other.includes(key) && other !== key ? 2 : distance(key, other);
    if (apart <= Math.max(2, key.length / 3)) near.push({ candidate, score: apart * 3 + distance(wanted, candidate) });
  }
  near.sort((a, b) => a.score - b.score || compareText(a.candidate, b.candidate));
  return near.slice(0, 5).map(({ candidate }) => candidate);
}

export function notFound(message: string, near: string[]): CographError {
  return new CographError('NOT_FOUND', near.length > 0 ? `${message} Did you mean: ${near.join(', ')}?` : message);
}
