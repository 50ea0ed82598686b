// Stand-ins for embedding models, which know a few topics.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { makeFolder } from '#test/folders.js';

const TOPICS = [
  ['payment', 'invoice', 'debit'],
  ['picture', 'photo', 'thumbnail'],
  ['weather', 'rain', 'cloud'],
];

export const FILES = {
  'a.ts': 'export function shrink() {\n  return thumbnail(photo);\n}\n',
  'b.ts': 'export function settle() {\n  return debit(invoice);\n}\n',
  'c.ts': 'export function predict() {\n  return rain(cloud);\n}\n',
};

export const topicVector = (text) => [
  ...TOPICS.map((words) => words.filter((word) => text.includes(word)).length),
  0.1,
];

/** Sets variables for one test, which also gets a state folder of its own. */
export function useEnvironment(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  if (!process.env.XDG_STATE_HOME) vi.stubEnv('XDG_STATE_HOME', makeFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}

/** Speaks both protocols. `intercept` may answer a request in its place with `[status, body, headers]`. */
export async function embeddingServer() {
  const mock = {
    requests: [],
    vectorOf: topicVector,
    intercept: undefined,
    sent: () => mock.requests.flatMap(({ input }) => input),
  };
  const server = await listen(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    mock.requests.push({ ...body, url: request.url, authorization: request.headers.authorization });
    const vectors = body.input.map(mock.vectorOf);
    const data = vectors.map((embedding, index) => ({ embedding, index })).reverse();
    const usual = [200, request.url === '/api/embed' ? { embeddings: vectors } : { data }];
    const [status, reply, headers] = (await mock.intercept?.(body)) ?? usual;
    response.writeHead(status, headers).end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  });
  return Object.assign(mock, server);
}

function safetensors(tensors) {
  let offset = 0;
  const entries = Object.entries(tensors).map(([name, [dtype, shape, { byteLength }]]) => {
    offset += byteLength;
    return [name, { dtype, shape, data_offsets: [offset - byteLength, offset] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return Buffer.concat([length, header, ...Object.values(tensors).map(([, , values]) => Buffer.from(values.buffer))]);
}

/** A model2vec model with float16 rows, a mapping and weights. `debit` weighs 3. */
export function staticModelFiles() {
  const tokens = ['[UNK]', ...TOPICS.flat()];
  const [one, half] = [0x3c00, 0x3800];
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]));
  return {
    'config.json': '{"normalize": true}',
    'tokenizer.json': JSON.stringify({
      added_tokens: [],
      normalizer: { type: 'Lowercase' },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: null,
      decoder: null,
      model: { type: 'WordPiece', vocab, unk_token: '[UNK]', continuing_subword_prefix: '##' },
    }),
    'model.safetensors': safetensors({
      embeddings: ['F16', [3, 3], Uint16Array.of(one, 0, 0, 0, half, 0, 0, 0, one)],
      mapping: ['I64', [tokens.length], BigInt64Array.of(2n, 0n, 0n, 0n, 1n, 1n, 1n, 2n, 2n, 2n)],
      weights: ['F32', [tokens.length], Float32Array.from(tokens, (token) => (token === 'debit' ? 3 : 1))],
    }),
  };
}
