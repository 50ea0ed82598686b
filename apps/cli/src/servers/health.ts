import { once } from 'node:events';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { isAlive, type ServerRecord } from './records.js';

/** A server in the middle of a large update answers late. */
const PATIENCE_MS = 10_000;

export interface Health {
  server: string;
  projectRoot: string | null;
  followsWorktree?: boolean;
  pid?: number;
  instance?: string;
}

/** What answers at a local port: a server's health, `silent` if the time ran out, or undefined for anything else. */
export async function askHealth(port: number, timeoutMs = PATIENCE_MS): Promise<Health | 'silent' | undefined> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const [response] = await once(get({ host: '127.0.0.1', port, path: '/health', agent: false, signal }), 'response');
    const health = JSON.parse(await text(response));
    return health?.status === 'ok' && typeof health.server === 'string' ? health : undefined;
  } catch {
    return signal.aborted ? 'silent' : undefined;
  }
}

export type ServerState = 'running' | 'stopped' | 'not answering';

/** `running` is proof that the recorded process id is still the process that we started. */
export async function stateOf({ pid, port, instance }: ServerRecord): Promise<ServerState> {
  if (!isAlive(pid)) return 'stopped';
  const health = await askHealth(port);
  if (health === 'silent') return 'not answering';
  return health?.instance === instance && health.pid === pid ? 'running' : 'stopped';
}

export async function isPortFree(port: number): Promise<boolean> {
  const server = createServer();
  const isFree = await once(server.listen(port, '127.0.0.1'), 'listening').then(
    () => true,
    () => false,
  );
  if (isFree) await once(server.close(), 'close');
  return isFree;
}
