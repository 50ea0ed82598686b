// A server whose tools show what the package does for any tool.
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { runServer } from '../../dist/index.js';

const tool = (name, run, access = 'read') => ({
  name,
  title: name,
  description: name,
  toolset: 'sample',
  access,
  input: z.object({ value: z.string().optional() }),
  run: async (input, context) => ({ text: String(await run(input, context)) }),
});

let cancellations = 0;

const tools = [
  tool('root', async (_input, { project }) => (await project()).root),
  tool('current', ({ value }, { client }) => Object.assign(client, value && { currentFile: value }).currentFile),
  tool('write', () => 'written', 'write'),
  tool('noisy', async () => {
    console.log('from the console');
    process.stdout.write('from stdout\n');
    await once(new Worker('console.log("from a worker")', { eval: true }), 'exit');
    return 'done';
  }),
  tool('phases', async (_input, { call }) => {
    call.onProgress({ phase: 'waiting', done: 0, total: 0 });
    call.onProgress({ phase: 'parsing', done: 40, total: 50 });
    call.onProgress({ phase: 'linking', done: 0, total: 10 });
    return delay(50, 'done');
  }),
  tool('wait', async (_input, { call }) => {
    call.onProgress({ phase: 'waiting', done: 0, total: 0 });
    await once(call.signal, 'abort');
    return ++cancellations;
  }),
  tool('cancellations', () => cancellations),
];

const resource = {
  uri: 'sample://one',
  name: 'one',
  description: 'one',
  mimeType: 'text/plain',
  read: async () => '1',
};

await runServer({
  command: 'sample',
  description: 'A sample.',
  port: { variable: 'PORT_SAMPLE', fallback: 0 },
  flags: { name: { value: '<name>', description: 'the name to announce' } },
  configure: (flags) => ({ name: flags.name ?? 'sample', tools, resources: [resource] }),
});
