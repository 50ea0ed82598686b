// The `ollama` and `openai` backends.
import type { EmbeddingSettings, Environment } from '../../api/types/embedding.js';
import { isRecord } from '../../support/collections.js';
import { type Encoder, type Purpose, unavailable } from './encoder.js';
import { postJson, type Reply } from './http.js';
import { maskForEmbedding } from './secrets.js';
import { settingOf } from './settings.js';

/** A character takes at most three tokens, so an input stays under OpenAI's 8,192 and a batch under its 300,000. */
const MAX_CHARACTERS = 2000;
const BATCH_SIZES = { ollama: 16, openai: 48 };
/** An input that is refused at this length is not refused for its length. */
const MIN_CHARACTERS = 200;

const PREFIXES: [RegExp, Record<Purpose, string>][] = [
  [/nomic-embed-text/, { query: 'search_query: ', document: 'search_document: ' }],
  [/(^|[/-])e5-/, { query: 'query: ', document: 'passage: ' }],
];

const isVector = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);

function vectorsIn(body: unknown): unknown[] {
  if (!isRecord(body)) return [];
  if (Array.isArray(body.embeddings)) return body.embeddings;
  const items = Array.isArray(body.data) ? body.data.filter(isRecord) : [];
  return items.sort((a, b) => Number(a.index) - Number(b.index)).map((item) => item.embedding);
}

function adviceFor({ backend, model }: EmbeddingSettings, { status }: Reply): string {
  if (backend === 'ollama') return status === 404 ? ` Run \`ollama pull ${model}\`, or set OLLAMA_MODEL.` : '';
  if (status === 401 || status === 403) return ' Check OPENAI_API_KEY.';
  return status === 404 ? ' Check EMBEDDING_MODEL and OPENAI_BASE_URL.' : '';
}

export function remoteEncoder(settings: EmbeddingSettings, env: Environment): Encoder {
  const { model, host } = settings;
  const apiKey = settingOf(env, 'OPENAI_API_KEY');
  const isOllama = settings.backend === 'ollama';
  const url = isOllama ? `${host}/api/embed` : `${host}/embeddings`;
  const headers: Record<string, string> = !isOllama && apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  const prefixes = PREFIXES.find(([name]) => name.test(model))?.[1];

  async function request(input: string[], signal?: AbortSignal): Promise<number[][]> {
    const options = isOllama ? { truncate: true } : { encoding_format: 'float' };
    const reply = await postJson(url, { model, input, ...options }, headers, env, signal);
    if (reply.status === 400 || reply.status === 413) {
      // One bad input fails its whole batch, so find it and shorten it.
      const half = input.length >> 1;
      if (half > 0)
        return [...(await request(input.slice(0, half), signal)), ...(await request(input.slice(half), signal))];
      const [only = ''] = input;
      if (only.length > MIN_CHARACTERS) return request([cut(only, only.length >> 1)], signal);
    }
    if (reply.status !== 200) {
      throw unavailable(`${url} answered ${reply.status} (${reply.problem}).${adviceFor(settings, reply)}`);
    }
    const vectors = vectorsIn(reply.body).filter(isVector);
    if (vectors.length !== input.length) {
      throw unavailable(
        `${url} returned ${vectors.length} vectors for ${input.length} texts. Is ${model} an embedding model?`,
      );
    }
    return vectors;
  }

  return {
    batchSize: BATCH_SIZES[isOllama ? 'ollama' : 'openai'],
    encode(texts, purpose, signal) {
      // Masked before it is cut, since half a key would not be recognised. Neither server takes an empty text.
      const prepare = (text: string): string =>
        cut(maskForEmbedding(text.slice(0, 2 * MAX_CHARACTERS)), MAX_CHARACTERS).trim() || '.';
      return request(
        texts.map((text) => (prefixes?.[purpose] ?? '') + prepare(text)),
        signal,
      );
    },
  };
}

/** Never between the halves of a surrogate pair. */
function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}
