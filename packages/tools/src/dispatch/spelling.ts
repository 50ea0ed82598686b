import { distance } from 'fastest-levenshtein';

const LONGEST_NAME = 64;

const fold = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

/** The name that was probably meant: the same apart from case and separators, or a slip or two away. */
export function likelyName(given: string, names: string[]): string | undefined {
  if (given.length > LONGEST_NAME) return undefined;
  const folded = fold(given);
  const slipsAllowed = folded.length > 4 ? 2 : 1;
  return names
    .map((name) => ({ name, slips: distance(folded, fold(name)) }))
    .filter(({ slips }) => slips <= slipsAllowed)
    .sort((a, b) => a.slips - b.slips)[0]?.name;
}

/** A caller's name for something, short enough to repeat in a message. */
export function quoteName(given: string): string {
  return JSON.stringify(given.length > LONGEST_NAME ? `${given.slice(0, LONGEST_NAME)}…` : given);
}
