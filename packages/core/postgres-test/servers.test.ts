import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cograph } from '#test/cli.js';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';
import { holding, isCommit } from './relay.js';
import { freePort, PASSWORD, usePostgres } from './server.js';
import { cloneOf, memberAt, newOrigin, notesOf, share, teamOf } from './team.js';

const postgres = usePostgres();

test('servers pass notes on unasked, through an outage and a restore, and one that is read-only sends none', async () => {
  const { url, dump, restore, text } = await postgres.database();
  const [ann, bob, api] = [...(await teamOf(undefined, undefined)), ...(await teamOf(undefined))];
  const env = { COGRAPH_MEMORY_URL: url };
  await bob.memory.add({ content: 'Only Bob knows' });
  await bob.project.link(api.root);
  const reader = await startServer(BLAST_SERVER, ['--root', bob.root, '--read-only'], { env });
  const writer = await startServer(CONTEXT_SERVER, ['--root', ann.root], { env });
  await writer.text('save_learning', { content: 'cartTotal is in cents' });
  await expect.poll(() => notesOf(bob)).toContain('cartTotal is in cents');
  await share(await memberAt(cloneOf(api.root), url), 'Of the linked repository');
  await expect.poll(() => notesOf(api)).toEqual(['Of the linked repository']);
  const older = dump();

  await postgres.kill();
  await writer.text('save_learning', { content: 'Saved while offline' });
  expect(await writer.text('recall', { topic: 'offline' })).toContain('Saved while offline');
  await expect.poll(writer.stderr).toContain('is unavailable');
  await postgres.start();
  await expect.poll(() => notesOf(bob)).toContain('Saved while offline');
  expect(writer.stderr().match(/is unavailable/g)).toHaveLength(1);

  await reader.close();
  restore(older);
  await expect.poll(text, { interval: 500 }).toContain('Saved while offline');
  expect(text()).not.toContain('Only Bob');
});

test('no call waits for a background sync, and closing sends what was saved last', async () => {
  const { urlOf, text } = await postgres.database();
  const slow = await holding(postgres.port, isCommit);
  const ann = await memberAt(newOrigin(), urlOf(slow), { background: true });
  await ann.memory.add({ content: 'First' });
  await slow.reached;
  await ann.memory.add({ content: 'Last' });
  expect(await notesOf(ann)).toEqual(['First', 'Last']);
  slow.release();
  await ann.project.close();
  expect(text()).toContain('Last');
  expect(ann.warnings).toEqual([]);
});

test('status and doctor show what is unsent, and the password is neither shown nor stored', async () => {
  const { url, urlOf } = await postgres.database();
  const { root, memory } = await memberAt(newOrigin(), undefined);
  const ports = { PORT_CG: String(await freePort()), PORT_BR: String(await freePort()) };
  let shown = '';
  const run = (given: string, ...args: string[]) => {
    const { status, stdout, stderr } = cograph(root, args, {
      env: { ...ports, COGRAPH_MEMORY_URL: given, COGRAPH_DEBUG: '1' },
    });
    shown += stdout + stderr;
    return `${status} ${stdout}${stderr}`;
  };
  await memory.add({ content: 'Prices are in cents' });
  expect(run(url, 'doctor')).toMatch(/! Team store .*1 memory unsent/);
  expect(run(url, 'memory', 'sync')).toMatch(/^0 Team store .* Changes sent: 4\./);
  await memory.add({ content: 'Weights are in grams' });
  expect(run(urlOf({ password: `${PASSWORD}!` }), 'memory', 'sync')).toMatch(/^1 .*password authentication failed/);
  await postgres.stop();
  expect(run(url, 'status')).toMatch(/^0 .*Team store .*1 memory unsent\n.*is unavailable/s);
  await postgres.start();
  expect(run(url, 'register', '--client', 'cursor,codex')).toContain('COGRAPH_MEMORY_URL is not written');
  expect([run(url, 'start'), run(url, 'stop')].map((output) => output[0])).toEqual(['0', '0']);

  const files = [root, homedir()].flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const stored = files
    .flatMap((file) => (file.isFile() ? readFileSync(join(file.parentPath, file.name), 'latin1') : []))
    .join();
  expect(stored).toContain('${env:COGRAPH_MEMORY_URL}');
  expect(stored).toMatch(/env_vars = .*"COGRAPH_MEMORY_URL"/);
  expect((shown + stored).includes(PASSWORD.slice(0, 9))).toBe(false);
});
