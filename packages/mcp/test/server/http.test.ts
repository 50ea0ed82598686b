import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { connectHttp, startHttpServer } from '#test/mcp.js';

const SAMPLE = fileURLToPath(new URL('./sample-server.mjs', import.meta.url));
const rpc = (method: string, params = {}) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
const INITIALIZE = rpc('initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'test', version: '0' },
});

async function send(url: URL, headers = {}, body = INITIALIZE, method = 'POST') {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const [response] = await once(request(url, { method, headers: { ...usual, ...headers } }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('it listens on loopback and reports its health', async () => {
  const root = makeFolder();
  const { url } = await startHttpServer(SAMPLE, ['--root', root]);
  expect(url.hostname).toBe('127.0.0.1');
  const health = await (await fetch(new URL('/health', url))).json();
  expect(health).toMatchObject({ status: 'ok', server: 'sample', projectRoot: root });
  expect((await fetch(new URL('/other', url))).status).toBe(404);
  await expect(startHttpServer(SAMPLE, ['--port', url.port])).rejects.toThrow(`Port ${url.port} is taken`);
});

test('a foreign Host or Origin is refused, on /health too', async () => {
  const { url } = await startHttpServer(SAMPLE);
  const foreign = ['example.invalid', 'localhost.example.invalid', '127.0.0.1.example.invalid'];
  for (const headers of [...foreign.flatMap((host) => [{ host }, { origin: `http://${host}` }]), { origin: 'null' }]) {
    expect((await send(url, headers)).status).toBe(403);
    expect((await send(new URL('/health', url), headers, '', 'GET')).status).toBe(403);
  }
  expect((await send(url, { host: `localhost:${url.port}`, origin: 'http://localhost:6274' })).status).toBe(200);
});

test('a body that is too large or not JSON is refused, and the server goes on', async () => {
  const { url } = await startHttpServer(SAMPLE);
  const large = rpc('ping', { filler: 'x'.repeat(5 * 1024 * 1024) });
  expect((await send(url, {}, large)).status).toBe(413);
  expect((await send(url, { 'transfer-encoding': 'chunked' }, large)).status).toBe(413);
  expect(JSON.parse((await send(url, {}, '{')).body).error.code).toBe(-32700);
  expect((await send(url)).status).toBe(200);
});

test('with a token, every request to /mcp must carry it', async () => {
  const { url } = await startHttpServer(SAMPLE, [], { env: { COGRAPH_TOKEN: 'right' } });
  expect(await send(url)).toMatchObject({ status: 401, headers: { 'www-authenticate': 'Bearer' } });
  expect((await send(url, { authorization: 'Bearer wrong' })).status).toBe(401);
  const { headers } = await send(url, { authorization: 'Bearer right' });
  expect((await send(url, { 'mcp-session-id': headers['mcp-session-id'] }, rpc('ping'))).status).toBe(401);
});

test('a session is needed, and can be ended', async () => {
  const { url } = await startHttpServer(SAMPLE);
  const session = { 'mcp-session-id': (await send(url)).headers['mcp-session-id'] };
  expect((await send(url, {}, rpc('ping'))).status).toBe(400);
  expect((await send(url, session, rpc('ping'))).status).toBe(200);
  expect((await send(url, session, '', 'DELETE')).status).toBe(200);
  expect((await send(url, session, rpc('ping'))).status).toBe(404);
});

test("clients do not see each other's state", async () => {
  const { url } = await startHttpServer(SAMPLE);
  const [one, two] = [await connectHttp(url), await connectHttp(url)];
  await one.text('current', { value: 'a.ts' });
  expect([await one.text('current'), await two.text('current')]).toEqual(['a.ts', 'undefined']);
});
