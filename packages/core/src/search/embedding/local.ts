// The built-in embedder: TF-IDF under a sparse random projection. The query alone carries the IDF (SMART's lnc.ltc),
// so a text's vector depends on nothing else and is cheap enough to compute when it is needed.
import { hash32 } from '../../support/hash.js';
import { STOP_WORDS, termsOf } from '../terms.js';
import { quantize, type Vector } from './vectors.js';

export const LOCAL_DIMENSIONS = 256;
const PLACES_PER_FEATURE = 8;
/** A term's first letters are a feature too, which brings `migrate` near `migration`. */
const PREFIX_LENGTH = 5;

function project(values: Float32Array, feature: string, weight: number): void {
  let state = hash32(feature);
  for (let place = 0; place < PLACES_PER_FEATURE; place++) {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    const at = state >>> 24;
    values[at] = (values[at] as number) + (state & 0x800000 ? weight : -weight);
  }
}

export function embedTerms(weights: ReadonlyMap<string, number>): Vector {
  const values = new Float32Array(LOCAL_DIMENSIONS);
  for (const [term, weight] of weights) {
    project(values, term, weight);
    if (term.length >= PREFIX_LENGTH) project(values, `${term.slice(0, PREFIX_LENGTH)}-`, weight / 2);
  }
  return quantize(values);
}

export function embedLocally(text: string): Vector {
  const weights = new Map<string, number>();
  for (const term of termsOf(text)) if (!STOP_WORDS.has(term)) weights.set(term, (weights.get(term) ?? 0) + 1);
  for (const [term, count] of weights) weights.set(term, 1 + Math.log(count));
  return embedTerms(weights);
}
