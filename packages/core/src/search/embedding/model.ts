// A model that has answered once, with its cache.
import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallOptions } from '../../api/types/calls.js';
import type { EmbeddingSettings, Environment } from '../../api/types/embedding.js';
import { throwIfAborted } from '../../support/errors.js';
import { cacheKey, type VectorCache } from './cache.js';
import { type Encoder, type Purpose, unavailable } from './encoder.js';
import { cosine, quantize, type Vector } from './vectors.js';

/** The vectors of each file's chunks, by path. `hash` is that of the text that they were made from. */
export type CodeVectors = Map<string, { hash: string; vectors: Vector[]; lengths: number[] }>;

export interface Model {
  /** Part of every cache key, so that two models' vectors never meet. */
  space: string;
  dimensions: number;
  batchSize: number;
  cache: VectorCache;
  /** The part of the cache that is in memory. */
  loaded: CodeVectors;
  embedQuery(text: string, signal?: AbortSignal): Promise<Vector>;
  /** From the cache where it can. Each batch is stored as it arrives. */
  embedDocuments(texts: readonly string[], signal?: AbortSignal): Promise<Vector[]>;
}

const PROBE = 'The function reads a file and returns its lines.';
/** Two runs of one model differ by rounding alone. */
const SAME_MODEL = 0.995;
const SPACE_BYTES = 8;

export const asVector = (bytes: Uint8Array): Vector => new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
const asBytes = (vector: Vector): Uint8Array => new Uint8Array(vector.buffer, vector.byteOffset, vector.length);

export const documentKey = ({ space }: Pick<Model, 'space'>, text: string): Uint8Array => cacheKey(space, 'text', text);

async function loadEncoder(settings: EmbeddingSettings, env: Environment, call: CallOptions): Promise<Encoder> {
  if (settings.remote) return (await import('./remote.js')).remoteEncoder(settings, env);
  const [{ modelFolder }, { staticEncoder }] = await Promise.all([import('./download.js'), import('./static.js')]);
  return staticEncoder(await modelFolder(settings.model, env, call));
}

/** A name may come to mean another model, so a model is also known by its vector for a fixed sentence. */
function spaceOf({ backend, model }: EmbeddingSettings, probe: Vector, cache: VectorCache): string {
  for (let namesake = 0; ; namesake++) {
    const key = cacheKey('model', backend, model, namesake);
    const fresh = Buffer.concat([randomBytes(SPACE_BYTES), asBytes(probe)]);
    cache.put([[key, fresh]]);
    const stored = Buffer.from(cache.get([key])[0] ?? fresh);
    const known = asVector(stored.subarray(SPACE_BYTES));
    const isSame =
      known.length === probe.length &&
      (stored.subarray(SPACE_BYTES).equals(asBytes(probe)) || cosine(known, probe) >= SAME_MODEL);
    if (isSame) return stored.toString('hex', 0, SPACE_BYTES);
  }
}

export async function connectModel(
  settings: EmbeddingSettings,
  env: Environment,
  cache: VectorCache,
  call: CallOptions,
): Promise<Model> {
  const encoder = await loadEncoder(settings, env, call);
  const probe = quantize((await encoder.encode([PROBE], 'document', call.signal))[0] ?? []);
  const space = spaceOf(settings, probe, cache);

  async function encode(texts: readonly string[], purpose: Purpose, signal?: AbortSignal): Promise<Vector[]> {
    const vectors = (await encoder.encode(texts, purpose, signal)).map(quantize);
    const odd = vectors.find(({ length }) => length !== probe.length);
    if (odd) throw unavailable(`${settings.model} gave ${odd.length} dimensions, after ${probe.length} before.`);
    return vectors;
  }

  async function embedDocuments(texts: readonly string[], signal?: AbortSignal): Promise<Vector[]> {
    const distinct = [...new Set(texts)];
    const stored = cache.get(distinct.map((text) => documentKey({ space }, text)));
    const vectors = new Map(distinct.map((text, at) => [text, stored[at] && asVector(stored[at])]));
    const missing = distinct.filter((text) => !vectors.get(text));
    for (let start = 0; start < missing.length; start += encoder.batchSize) {
      await nextTurn();
      throwIfAborted(signal);
      const batch = missing.slice(start, start + encoder.batchSize);
      const fresh = await encode(batch, 'document', signal);
      for (const [at, text] of batch.entries()) vectors.set(text, fresh[at]);
      cache.put(batch.map((text, at) => [documentKey({ space }, text), asBytes(fresh[at] as Vector)]));
    }
    return texts.map((text) => vectors.get(text) as Vector);
  }

  return {
    space,
    dimensions: probe.length,
    batchSize: encoder.batchSize,
    cache,
    loaded: new Map(),
    embedQuery: async (text, signal) => (await encode([text], 'query', signal))[0] as Vector,
    embedDocuments,
  };
}
