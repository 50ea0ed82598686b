import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Host } from './host.js';
import { createSession } from './session.js';
import { shutDownWith } from './shutdown.js';

/** Returns the only way left to stdout. Whatever else prints, a dependency or a worker, goes to stderr. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // Bun's console does not go through process.stdout.
  if (process.versions.bun) Object.assign(console, new Console(process.stderr));
  return new Writable({ write: (chunk, _encoding, done) => void write(chunk, () => done()) }).setMaxListeners(0);
}

export async function serveStdio(host: Host): Promise<void> {
  const output = claimStdout();
  const { server, idle } = createSession(host);
  const shutDown = shutDownWith([
    // Requests that were piped in just before the end still get their answers.
    async () => {
      await nextTurn();
      await idle();
      await nextTurn();
      await new Promise((flushed) => output.write('', flushed));
    },
    () => server.close().then(host.close),
  ]);
  process.stdin.on('end', shutDown).on('close', shutDown);
  process.stdout.on('error', shutDown);
  process.stderr.on('error', shutDown);
  const transport = new StdioServerTransport(process.stdin, output);
  transport.onclose = shutDown;
  await server.connect(transport);
}
