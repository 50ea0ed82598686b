import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { argumentsToRun, runtimePath, type ServerKind, serverScript } from './installation.js';

const LIMIT_MS = 30_000;
const HANDSHAKE = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'cograph', version: '0' } };
const MESSAGES = [
  { id: 1, method: 'initialize', params: HANDSHAKE },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

/** Starts a server of this installation as an editor would, and counts the tools that it lists. */
export async function countTools(server: ServerKind, root: string): Promise<number> {
  const child = spawn(runtimePath(), [...argumentsToRun(serverScript(server)), '--root', root], {
    timeout: LIMIT_MS,
    windowsHide: true,
  });
  const stderr = text(child.stderr);
  const closed = once(child, 'close');
  // A server that fails at once closes its input, and its stderr tells why.
  child.stdin.on('error', () => child.kill());
  child.stdin.write(MESSAGES.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''));
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      const { id, result, error } = JSON.parse(line);
      if (error) throw new Error(error.message);
      if (id === 2) return result.tools.length;
    }
    throw new Error((await stderr).trim() || 'it ended without an answer');
  } finally {
    child.stdin.end();
    child.stdout.resume();
    await closed;
  }
}
