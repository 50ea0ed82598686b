import type { Snapshot } from '../index/snapshot.js';
import { corpusOf, occurrencesOf } from './corpus.js';
import { queryTerms } from './terms.js';

/** The share of a text's words, weighed by rarity, that one file must have. */
const ENOUGH = 0.5;

/** Whether any indexed file has enough of a text's words for the text to be about it. */
export function matchesIndexedCode(snapshot: Snapshot, text: string): boolean {
  const { files, fileIndexes } = corpusOf(snapshot);
  const held = new Float64Array(files.length);
  let whole = 0;
  for (const term of queryTerms(text)) {
    const holders = new Set(occurrencesOf(snapshot, term).map((chunk) => fileIndexes[chunk] as number));
    // Prose is full of words that no code has, so one that is missing counts less than a rare one that is found.
    const weight = holders.size === 0 ? Math.log(1 + files.length) / 2 : Math.log(1 + files.length / holders.size);
    whole += weight;
    for (const file of holders) held[file] = (held[file] as number) + weight;
  }
  return held.some((weight) => weight > 0 && weight >= ENOUGH * whole);
}
