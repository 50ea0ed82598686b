// The whole query, word after word: an error message, a route, a line of code.
import type { Snapshot } from '../../index/snapshot.js';

import { chunksWithPhrase, corpusOf } from '../corpus.js';

import type { Query } from './query.js';

/** A phrase in more chunks than this singles none out. */
const MAX_HOLDERS = 300;
/** Fewer terms may stand in a row by chance. */
const CONCLUSIVE_TERMS = 4;

/** By chunk, from 0 to 1. Case, inflection and punctuation make no difference, since the index knows terms alone. */
export function findPhrase(snapshot: Snapshot, { phrase }: Query): Float32Array {
  const strengths = new Float32Array(corpusOf(snapshot).chunkCount);
  const holders = phrase.length > 0 ? chunksWithPhrase(snapshot, phrase, MAX_HOLDERS + 1) : [];
  const strength = Math.min(1, (phrase.length - 1) / (CONCLUSIVE_TERMS - 1));
  if (holders.length <= MAX_HOLDERS) for (const chunk of holders) strengths[chunk] = strength;
  return strengths;
}
