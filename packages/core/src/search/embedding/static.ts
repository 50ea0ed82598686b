// The `static` backend: a model2vec model, which is a table with a row for each token.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../files/decode.js';
import { messageOf } from '../../support/errors.js';
import { type Encoder, unavailable } from './encoder.js';
import { readTensor } from './safetensors.js';

const MAX_TOKENS = 512;
/** Spares the tokenizer what lies far past the last token that counts. */
const MAX_CHARACTERS = MAX_TOKENS * 16;

/** Small, since it runs on the thread that answers queries. */
const BATCH_SIZE = 16;

async function readModel(folder: string): Promise<(text: string) => Float32Array> {
  const readJson = (name: string) => JSON.parse(decodeText(readFileSync(join(folder, name))) ?? '');
  const { normalize } = readJson('config.json');
  const definition = readJson('tokenizer.json');
  const file = readFileSync(join(folder, 'model.safetensors'));
  const table = readTensor(file, 'embeddings') ?? readTensor(file, 'embedding.weight');
  const dimensions = table?.shape[1];
  if (!table || !dimensions) throw new Error('it has no table of embeddings, so it is not a model2vec model');
  const mapping = readTensor(file, 'mapping')?.values;
  const weights = readTensor(file, 'weights')?.values;
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const tokenizer = new Tokenizer(definition, {});
  const unknown = definition.model.unk_id ?? tokenizer.token_to_id(definition.model.unk_token);
  const { values } = table;
  return (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS), { add_special_tokens: false });
    const kept = ids.slice(0, MAX_TOKENS).filter((id: number) => id !== unknown);
    const sum = new Float32Array(dimensions);
    for (const id of kept) {
      const start = (mapping?.[id] ?? id) * dimensions;
      const weight = weights?.[id] ?? 1;
      for (let at = 0; at < dimensions; at++) sum[at] = (sum[at] as number) + weight * (values[start + at] ?? 0);
    }
    const divisor = (normalize ? Math.hypot(...sum) : kept.length) || 1;
    return sum.map((value) => value / divisor);
  };
}

export async function staticEncoder(folder: string): Promise<Encoder> {
  try {
    const encode = await readModel(folder);
    return { batchSize: BATCH_SIZE, encode: async (texts) => texts.map(encode) };
  } catch (error) {
    throw unavailable(`The model in ${folder} cannot be read: ${messageOf(error)}. Check EMBEDDING_MODEL.`, error);
  }
}
