import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { checkEmbedding } from '@cograph/core';
import { expect, onTestFinished, test } from 'vitest';
import { proxyFor } from '../../src/search/embedding/proxy.js';
import { embeddingServer, listen, staticModelFiles, useEnvironment } from './models.js';

/** A proxy behind which every host is `upstream`. It notes each request, and refuses every tunnel. */
async function proxyTo(upstream) {
  const asked = [];
  const note = ({ method, url, headers }) => asked.push({ method, url, credentials: headers['proxy-authorization'] });
  const server = createServer((request, response) => {
    note(request);
    const { method, headers } = request;
    const onward = forward(upstream + new URL(request.url).pathname, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward);
  });
  server.on('connect', (request, socket) => {
    note(request);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `127.0.0.1:${server.address().port}`, asked };
}

test.each(['HTTP_PROXY', 'http_proxy'])('remote embedding goes through %s, with its password', async (variable) => {
  useEnvironment({});
  const { address, asked } = await proxyTo((await embeddingServer()).url);
  const env = { EMBEDDING_BACKEND: 'ollama', OLLAMA_HOST: 'box.invalid', [variable]: `http://me:p%40ss@${address}` };
  await checkEmbedding({ env });
  expect(asked[0]).toEqual({
    method: 'POST',
    url: 'http://box.invalid:11434/api/embed',
    credentials: `Basic ${btoa('me:p@ss')}`,
  });
});

test('a server on this machine is reached directly', async () => {
  useEnvironment({});
  const mock = await embeddingServer();
  const { address, asked } = await proxyTo(mock.url);
  await checkEmbedding({ env: { EMBEDDING_BACKEND: 'ollama', OLLAMA_HOST: mock.url, HTTP_PROXY: address } });
  expect([asked, mock.requests.length > 0]).toEqual([[], true]);
});

test('a download chooses again at each redirect', async () => {
  useEnvironment({});
  const files = staticModelFiles();
  const store = await listen(({ url }, response) => response.end(files[url.split('/').at(-1)]));
  const hub = await listen(({ url }, response) => response.writeHead(302, { location: store.url + url }).end());
  const { address, asked } = await proxyTo(hub.url);
  const env = { EMBEDDING_BACKEND: 'static', EMBEDDING_MODEL: 'a/b', HF_ENDPOINT: 'http://hub.invalid' };
  await checkEmbedding({ env: { ...env, HTTP_PROXY: address } });
  expect(asked.map(({ url }) => url)).toEqual(
    Object.keys(files).map((name) => `http://hub.invalid/a/b/resolve/main/${name}`),
  );
});

test.each([
  { EMBEDDING_BACKEND: 'static', HF_ENDPOINT: 'https://far.invalid' },
  { EMBEDDING_BACKEND: 'openai', OPENAI_BASE_URL: 'https://far.invalid/v1' },
])('$EMBEDDING_BACKEND tunnels HTTPS, and a refusal names the proxy but not its password', async (backend) => {
  useEnvironment({});
  const { address, asked } = await proxyTo();
  const env = { ...backend, HTTPS_PROXY: `http://me:sesame@${address}` };
  const { message } = await checkEmbedding({ env }).catch((error) => error);
  expect(asked).toMatchObject([{ method: 'CONNECT', url: 'far.invalid:443' }]);
  expect(message).toMatch(new RegExp(`403.*through http://${address}, which HTTPS_PROXY names`));
  expect(message).not.toContain('sesame');
});

test.each([
  ['https://a.corp.invalid', '', true],
  ['https://a.corp.invalid', '*', false],
  ['https://a.corp.invalid', 'x, CORP.invalid', false],
  ['https://a.corp.invalid', 'x .corp.invalid', false],
  ['https://corp.invalid', '*.corp.invalid', false],
  ['https://acorp.invalid', 'corp.invalid', true],
  ['https://corp.invalid', 'corp.invalid:443', false],
  ['https://corp.invalid', 'corp.invalid:8443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://192.0.2.7', '192.0.2.70,2.7,192.0.2.0/99,192.0.2.0/', true],
  ['https://[2001:db8::1]:8', '[2001:db8::1]:8', false],
  ['https://[2001:db8::1]', '2001:db8::/32', false],
  ['https://localhost:1', '', false],
  ['https://127.0.0.2', '', false],
  ['https://[::1]', '', false],
  ['http://only-https-has-a-proxy.invalid', '', false],
])('%s with no_proxy=%s uses the proxy: %s', (url, no_proxy, isUsed) => {
  expect(proxyFor(url, { HTTPS_PROXY: 'proxy.invalid:3128', no_proxy })?.url.host).toBe(
    isUsed ? 'proxy.invalid:3128' : undefined,
  );
});

test.each(['socks5://proxy.invalid', 'http://'])('HTTPS_PROXY=%s is an error, not a direct request', (HTTPS_PROXY) => {
  expect(() => proxyFor('https://far.invalid', { HTTPS_PROXY })).toThrow('HTTPS_PROXY must be');
});
