import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CographError, findRoot } from '@cograph/core';
import type { Host } from '../host.js';
import { log, logFault } from '../log.js';
import { namedRoot } from '../roots.js';
import { shutDownWith } from '../shutdown.js';
import { VERSION } from '../version.js';
import { checkCaller, checkToken, Refusal } from './guards.js';
import { createSessions } from './sessions.js';

const ADDRESS = '127.0.0.1';

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function refuse(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  if (!(error instanceof Refusal)) logFault(error);
  if (response.headersSent) return void response.end();
  const { status, rpcCode, message } = error instanceof Refusal ? error : new Refusal(500, 'Internal error.', -32603);
  if (status === 401) response.setHeader('www-authenticate', 'Bearer');
  // A client that is still sending would see a reset in place of the refusal. The rest is read and not kept.
  request.resume();
  sendJson(response, status, { jsonrpc: '2.0', id: null, error: { code: rpcCode, message } });
}

/** The project of clients that list no roots. A root that was named and is wrong stops the server from starting. */
function defaultRoot(host: Host): string | null {
  try {
    return findRoot({ root: host.root });
  } catch (error) {
    if (namedRoot(host.root) || !(error instanceof CographError)) throw error;
    return null;
  }
}

export async function serveHttp(host: Host, port: number): Promise<void> {
  const { COGRAPH_TOKEN: token, COGRAPH_INSTANCE: instance } = process.env;
  const projectRoot = defaultRoot(host);
  // `cograph stop` signals a process only when it answers with the instance that `cograph start` gave it.
  const identity = { server: host.config.name, version: VERSION, pid: process.pid, instance };
  const health = { status: 'ok', ...identity, projectRoot, ...(host.followWorktree && { followsWorktree: true }) };
  const sessions = createSessions(host);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkCaller(request);
    const path = request.url?.split('?')[0];
    if (path === '/health') return sendJson(response, 200, health);
    if (path !== '/mcp') throw new Refusal(404, 'This server has /mcp and /health.');
    checkToken(request, token);
    return sessions.handle(request, response);
  }

  const server = createServer((request, response) => {
    route(request, response).catch((error) => refuse(request, response, error));
  });
  await once(server.listen(port, ADDRESS), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${error.code})`;
    throw new CographError('CONFLICT', `Port ${port} ${cause}. Choose another with --port.`, { cause: error });
  });
  shutDownWith([
    () => {
      server.close();
      return sessions.close();
    },
    host.close,
  ]);
  log(`${host.config.name} listens at http://${ADDRESS}:${(server.address() as AddressInfo).port}/mcp`);
}
