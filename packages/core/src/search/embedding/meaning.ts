// How near each chunk and file is to a query, by a model's vectors.
import type { Snapshot } from '../../index/snapshot.js';
import { corpusOf } from '../corpus.js';
import type { Meaning } from '../rank/signals.js';
import type { CodeVectors } from './model.js';
import { dot, type Vector } from './vectors.js';

/** Rescales so that the mean is 0 and the best is 1, since models differ in their range. What has no vector gets 0. */
function spread(values: Float32Array): Float32Array {
  let [sum, count, best] = [0, 0, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (Number.isNaN(value)) continue;
    sum += value;
    count++;
    best = Math.max(best, value);
  }
  const mean = sum / count;
  for (let at = 0; at < values.length; at++)
    values[at] = Math.max(0, ((values[at] as number) - mean) / (best - mean)) || 0;
  return values;
}

/** A file's three nearest chunks speak for it. */
function meanOfBest(values: Float32Array, first: number, count: number): number {
  let a = Number.NEGATIVE_INFINITY;
  let b = a;
  let c = a;
  for (let at = first; at < first + count; at++) {
    const value = values[at] as number;
    c = Math.max(c, Math.min(b, value));
    b = Math.max(b, Math.min(a, value));
    a = Math.max(a, value);
  }
  return count === 1 ? a : count === 2 ? (a + b) / 2 : (a + b + c) / 3;
}

export function meaningOf(snapshot: Snapshot, code: CodeVectors, query: Vector): Meaning {
  const corpus = corpusOf(snapshot);
  const chunks = new Float32Array(corpus.chunkCount).fill(Number.NaN);
  const files = new Float32Array(corpus.files.length).fill(Number.NaN);
  for (const { entry, index, first, count } of corpus.files) {
    const held = code.get(entry.path);
    if (held?.hash !== entry.hash || held.vectors.length !== count) continue;
    for (let at = 0; at < count; at++)
      chunks[first + at] = dot(query, held.vectors[at] as Vector) / (held.lengths[at] as number);
    files[index] = meanOfBest(chunks, first, count);
  }
  return { chunks: spread(chunks), files: spread(files) };
}
