import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isInitializeRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Host } from '../host.js';
import { createSession } from '../session.js';
import { Refusal, readJsonBody } from './guards.js';

/** Many clients never end their session. Past this many, the one unused for longest goes. */
const MAX_SESSIONS = 256;

export interface Sessions {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<unknown>;
}

export function createSessions(host: Host): Sessions {
  /** In order of last use. */
  const transports = new Map<string, StreamableHTTPServerTransport>();

  async function begin(): Promise<StreamableHTTPServerTransport> {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        transports.set(id, transport);
        if (transports.size > MAX_SESSIONS) await transports.values().next().value?.close();
      },
    });
    transport.onclose = () => transports.delete(transport.sessionId ?? '');
    await createSession(host).server.connect(transport);
    return transport;
  }

  function resume(id: string): StreamableHTTPServerTransport {
    const transport = transports.get(id);
    if (!transport) throw new Refusal(404, 'This session has ended. Send initialize to begin another.', -32001);
    transports.delete(id);
    transports.set(id, transport);
    return transport;
  }

  return {
    async handle(request, response) {
      const body = request.method === 'POST' ? await readJsonBody(request) : undefined;
      const id = request.headers['mcp-session-id'];
      if (typeof id === 'string') return resume(id).handleRequest(request, response, body);
      if (!isInitializeRequest(body)) throw new Refusal(400, 'Send initialize first, then its Mcp-Session-Id header.');
      const transport = await begin();
      await transport.handleRequest(request, response, body);
      if (transport.sessionId === undefined) await transport.close();
    },
    close: () => Promise.all([...transports.values()].map((transport) => transport.close())),
  };
}
