import { checkEmbedding, embeddingSettings } from '@cograph/core';
import { describe, expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { embedLocally } from '../../src/search/embedding/local.js';
import { maskForEmbedding } from '../../src/search/embedding/secrets.js';
import { staticEncoder } from '../../src/search/embedding/static.js';
import { cosine } from '../../src/search/embedding/vectors.js';
import { embeddingServer, FILES, listen, staticModelFiles, topicVector, useEnvironment } from './models.js';

const best = async (project, query) => {
  const { results, notices } = await project.search(query);
  return [results[0]?.symbol, ...notices];
};

async function serve(backend) {
  const mock = await embeddingServer();
  useEnvironment({
    EMBEDDING_BACKEND: backend,
    OLLAMA_HOST: mock.url,
    OPENAI_BASE_URL: `${mock.url}/v1/`,
    OPENAI_API_KEY: 'test',
  });
  return mock;
}

describe('settings', () => {
  test('the embedding option wins over the environment, for code and for memories', async () => {
    const [ignored, chosen] = [await serve('openai'), await embeddingServer()];
    const embedding = { backend: 'openai', host: `${chosen.url}/v1`, model: 'mine', apiKey: 'own' };
    const project = await projectOf(FILES, { embedding });
    expect(await best(project, 'payment')).toEqual(['settle']);
    await project.memory.add({ content: 'rain delays the van' });
    expect((await project.memory.recall('weather')).memories).toHaveLength(1);
    expect(chosen.requests[0]).toMatchObject({ model: 'mine', authorization: 'Bearer own' });

    const local = await projectOf(FILES, { embedding: { backend: 'local' } });
    expect((await local.searchStatus()).embedding.backend).toBe('local');
    expect(ignored.requests).toEqual([]);
  });

  test('an embedding option that cannot be used is named', async () => {
    await expect(projectOf(FILES, { embedding: { backend: 'olama' } })).rejects.toThrow('embedding.backend is "olama"');
    await expect(projectOf(FILES, { embedding: { backend: 'local', host: 'x' } })).rejects.toThrow('no embedding.host');
  });

  test('local is the default; a key chooses openai, and says that code is sent out', () => {
    expect(embeddingSettings({})).toMatchObject({ backend: 'local', remote: false });
    expect(embeddingSettings({ OPENAI_API_KEY: 'k', EMBEDDING_BACKEND: ' Local' }).backend).toBe('local');
    expect(embeddingSettings({ OPENAI_API_KEY: 'k' }).summary).toMatch(/code.* sent out to .*OPENAI_API_KEY is set/);
    expect(() => embeddingSettings({ EMBEDDING_BACKEND: 'olama' })).toThrow('local, static, ollama, openai');
    expect(() => embeddingSettings({ OPENAI_API_KEY: 'k', OPENAI_BASE_URL: 'nowhere' })).toThrow('OPENAI_BASE_URL');
  });

  test.each([
    ['', 'http://127.0.0.1:11434'],
    [' "box.invalid" ', 'http://box.invalid:11434'],
    [':80', 'http://127.0.0.1'],
    ['0.0.0.0:99999', 'http://127.0.0.1:11434'],
    ['::', 'http://[::1]:11434'],
    ['[::1]:8', 'http://[::1]:8'],
    ['https://box.invalid/ollama/', 'https://box.invalid/ollama'],
  ])('OLLAMA_HOST=%s means %s', (OLLAMA_HOST, host) => {
    expect(embeddingSettings({ EMBEDDING_BACKEND: 'ollama', OLLAMA_HOST }).host).toBe(host);
  });
});

test('the built-in embedder keeps unrelated sentences apart, and related ones together', () => {
  const vectors = [
    'The cat sleeps on a warm windowsill.',
    'Quarterly revenue exceeded analyst forecasts.',
    'Rotate database credentials every month.',
    'Volcanoes form where tectonic plates meet.',
    'She practises violin scales before breakfast.',
  ].map(embedLocally);
  const pairs = vectors.flatMap((a, at) => vectors.slice(at + 1).map((b) => Math.abs(cosine(a, b))));
  expect(Math.max(...pairs)).toBeLessThan(0.2);
  expect(cosine(vectors[2], embedLocally('rotating a database credential'))).toBeGreaterThan(0.6);
});

describe.each(['ollama', 'openai'])('%s', (backend) => {
  test('finds code and memories by meaning, and says where it sends them', async () => {
    const mock = await serve(backend);
    const warnings = [];
    const project = await projectOf(FILES, { onWarning: (message) => warnings.push(message) });
    await project.memory.add({ content: 'An invoice is final.' });
    await project.memory.add({ content: 'Each photo is resized.' });
    expect(await best(project, 'payment')).toEqual(['settle']);
    expect((await project.memory.recall('picture')).memories.map(({ content }) => content)).toEqual([
      'Each photo is resized.',
    ]);
    expect(warnings).toEqual([expect.stringContaining(`being sent to ${mock.url}`)]);
    expect(mock.requests.at(-1).authorization).toBe(backend === 'openai' ? 'Bearer test' : undefined);
    expect(mock.sent()).toContain(backend === 'ollama' ? 'search_query: payment' : 'payment');
  });

  test('when it is down, search and recall answer from the text index and say so', async () => {
    await (await serve(backend)).stop();
    const project = await projectOf(FILES);
    await project.memory.add({ content: 'An invoice is final.' });
    const notice = expect.stringMatching(/text index alone.*ECONNREFUSED/);
    expect(await best(project, 'invoice')).toEqual(['settle', notice]);
    expect(await project.memory.recall('invoice')).toMatchObject({ memories: [{}], notices: [notice] });
    expect((await project.searchStatus()).embedding).toMatchObject({ embedded: 0, problem: expect.any(String) });
    await expect(project.embed()).rejects.toMatchObject({ code: 'BACKEND_UNAVAILABLE' });
  });

  test.each([
    [
      'a short reply',
      { embeddings: [[1, 0, 0, 0]], data: [{ index: 0, embedding: [1, 0, 0, 0] }] },
      '1 vectors for 3 texts',
    ],
    ['a page that is no JSON', '<html>', '0 vectors for 3 texts'],
    ['vectors of another size', { embeddings: [[1], [1], [1]] }, '1 dimensions'],
  ])('%s is refused, and nothing of it is kept', async (_, reply, message) => {
    const mock = await serve(backend);
    mock.intercept = ({ input }) => (input.length > 1 ? [200, reply] : undefined);
    const project = await projectOf(FILES);
    expect(await best(project, 'invoice')).toEqual(['settle', expect.stringContaining(message)]);
    mock.intercept = undefined;
    await project.embed();
    expect(await best(project, 'payment')).toEqual(['settle']);
  });
});

describe('requests', () => {
  test.each([
    [429, { error: { type: 'rate_limit' } }, 3],
    [503, { error: 'busy' }, 3],
    [429, { error: { type: 'insufficient_quota' } }, 1],
    [401, { error: { message: 'bad key' } }, 1],
    [307, '', 1],
  ])('%i %j is tried %i times', async (status, body, tries) => {
    const mock = await serve('openai');
    mock.intercept = () => [status, body, { 'retry-after-ms': '1', location: '/elsewhere' }];
    await expect(checkEmbedding()).rejects.toThrow(`answered ${status}`);
    expect(mock.requests).toHaveLength(tries);
  });

  test('a passing 429 is waited out', async () => {
    const mock = await serve('openai');
    mock.intercept = () => (mock.requests.length < 3 ? [429, {}, { 'retry-after': '0' }] : undefined);
    expect(await checkEmbedding()).toMatchObject({ dimensions: 4 });
  });

  test('an input that is too long is shortened, and its batch goes on', async () => {
    const mock = await serve('openai');
    mock.intercept = ({ input }) =>
      input.some((text) => text.length > 600) ? [400, { error: 'too long' }] : undefined;
    const project = await projectOf({ ...FILES, 'long.txt': 'word '.repeat(500) });
    expect(await project.embed()).toMatchObject({ chunks: 4, embedded: 4 });
  });

  test('only text that was never embedded is sent, by any process', async () => {
    const mock = await serve('openai');
    const project = await projectOf(FILES);
    await project.embed();
    mock.requests.length = 0;
    writeFiles(project.root, {
      'a.ts': null,
      'moved/a.ts': FILES['a.ts'],
      'b.ts': `export const added = 1;\n${FILES['b.ts']}`,
    });
    await (await openAt(project.root)).embed();
    expect(mock.sent().filter((text) => text.includes('export'))).toEqual([expect.stringContaining('added')]);
  });

  test('two models never mix, even under one name, and both go on working', async () => {
    await serve('openai');
    const first = await projectOf(FILES);
    await first.embed();
    (await serve('openai')).vectorOf = (text) => topicVector(text).reverse();
    expect(await best(await openAt(first.root), 'payment')).toEqual(['settle']);
    expect(await best(first, 'payment')).toEqual(['settle']);
  });

  test('a slow backend holds up neither the graph nor, for long, a search', async () => {
    const mock = await serve('openai');
    let release = () => undefined;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    mock.intercept = ({ input }) => (input.length > 1 ? released : undefined);
    const project = await projectOf(FILES);
    await project.index();
    expect(mock.requests).toEqual([]);
    expect(await best(project, 'invoice')).toEqual(['settle', expect.stringContaining('still being embedded')]);
    expect((await project.graph()).files).toHaveLength(3);
    release();
    await project.embed();
    expect(await best(project, 'payment')).toEqual(['settle']);
  });

  test('secrets in code, memories and queries are masked', async () => {
    const mock = await serve('openai');
    const project = await projectOf({ 'a.ts': "export const password = 'swordfish';\n" });
    await project.memory.add({ content: 'Staging is at postgres://app:swordfish@db.invalid/app' });
    await project.startTask('why does password: "swordfish" fail');
    expect(mock.sent().filter((text) => text.includes('[secret]'))).toHaveLength(4);
    expect(mock.sent().join()).not.toContain('swordfish');
  });
});

describe('masking', () => {
  const random = 'a1B2c3D4e5F6g7H8i9J0';
  test.each([
    `connect("${['ghp', random].join('_')}")`,
    `Authorization: Bearer ${random}`,
    `const apiKey: string = "${random}"`,
    `DB_PASSWORD=${random}`,
    `hash('${random}${random}')`,
    `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${random}\n`,
  ])('hides %s', (text) => expect(maskForEmbedding(text)).not.toContain('c3D4'));

  test.each([
    'const token = await readToken(request);',
    "import x from './some/long/folder/and/another/file_name';",
    'password: string;',
  ])('leaves %s', (text) => expect(maskForEmbedding(text)).toBe(text));
});

describe('static', () => {
  test('a vector is the weighted mean of known tokens’ rows, normalised', async () => {
    const encoder = await staticEncoder(makeFolder(staticModelFiles()));
    const [vector, empty] = await encoder.encode(['Debit unheard photo', 'unheard'], 'document');
    expect([...vector]).toEqual([3, 0.5, 0].map((value) => expect.closeTo(value / Math.hypot(3, 0.5))));
    expect([...empty]).toEqual([0, 0, 0]);
  });

  test('a named model is downloaded once, with progress; a cut-off download is not kept', async () => {
    const files = staticModelFiles();
    const asked = [];
    const hub = await listen((request, response) => {
      const content = Buffer.from(files[request.url.replace('/some/model/resolve/main/', '')]);
      response.writeHead(200, { 'content-length': content.length });
      if (asked.push(request.url) === 3) response.write(content.subarray(0, 20), () => response.destroy());
      else response.end(content);
    });
    useEnvironment({ EMBEDDING_BACKEND: 'static', EMBEDDING_MODEL: 'some/model', HF_ENDPOINT: hub.url });
    await expect(checkEmbedding()).rejects.toThrow('could not be downloaded');
    const phases = new Set();
    await (await projectOf(FILES)).embed({ onProgress: ({ phase }) => phases.add(phase) });
    expect([...phases]).toEqual(expect.arrayContaining(['downloading the model', 'embedding']));
    expect(await best(await projectOf(FILES), 'weather')).toEqual(['predict']);
    expect(asked).toHaveLength(4);
  });

  test.each([
    [{ 'model.safetensors': staticModelFiles()['model.safetensors'].subarray(0, -8) }, 'cut off'],
    [{ 'model.safetensors': 'a pointer to a large file' }, 'another format'],
    [{ 'tokenizer.json': null }, 'tokenizer.json'],
  ])('a broken folder is named with its cause %#', async (change, cause) => {
    useEnvironment({ EMBEDDING_BACKEND: 'static', EMBEDDING_MODEL: makeFolder({ ...staticModelFiles(), ...change }) });
    expect(await best(await projectOf(FILES), 'invoice')).toEqual(['settle', expect.stringContaining(cause)]);
  });
});
