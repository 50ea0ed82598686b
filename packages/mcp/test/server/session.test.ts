import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ResourceUpdatedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { makeFolder, makeRepo } from '#test/folders.js';
import { connectHttp, startHttpServer, startServer } from '#test/mcp.js';

const SAMPLE = fileURLToPath(new URL('./sample-server.mjs', import.meta.url));
const TRANSPORTS = {
  stdio: (args = [], options = {}) => startServer(SAMPLE, args, options),
  http: async (args = [], options = {}) => connectHttp((await startHttpServer(SAMPLE, args, options)).url, options),
};

describe.each(Object.entries(TRANSPORTS))('over %s', (_name, start) => {
  test('progress only rises, across phases', async () => {
    const server = await start();
    const notices = [];
    await server.call('phases', {}, { onprogress: (notice) => notices.push(notice) });
    expect(notices).toEqual([
      { progress: 1, message: 'waiting' },
      { progress: 41, total: 51, message: 'parsing 40/50' },
      { progress: 42, total: 51, message: 'linking 0/10' },
    ]);
  });

  test('a cancellation reaches the tool', async () => {
    const server = await start();
    const cancel = new AbortController();
    await expect(
      server.call('wait', {}, { signal: cancel.signal, onprogress: () => cancel.abort() }),
    ).rejects.toThrow();
    await expect.poll(() => server.text('cancellations'), { timeout: 20_000 }).toBe('1');
  });

  test("the client's first usable root is the project, and a change is followed", async () => {
    const [first, second] = [makeFolder(), join(makeFolder({ '项目 é/a.ts': '' }), '项目 é')];
    let roots = [homedir(), first];
    const server = await start(['--root', '${workspaceFolder}'], { roots: () => roots, cwd: makeRepo() });
    expect(await server.text('root')).toBe(first);
    roots = [second];
    await server.client.sendRootsListChanged();
    expect(await server.text('root')).toBe(second);
  });
});

describe('the root', () => {
  test('is --root, else PROJECT_ROOT, whatever the client lists', async () => {
    const [flag, variable, listed] = [makeFolder(), makeFolder(), makeFolder()];
    const options = { env: { PROJECT_ROOT: variable }, roots: () => [listed] };
    expect(await (await startServer(SAMPLE, ['--root', flag], options)).text('root')).toBe(flag);
    expect(await (await startServer(SAMPLE, [], options)).text('root')).toBe(variable);
  });

  test('is the repository around the working directory when the client refuses to list any', async () => {
    const root = makeRepo({ 'src/a.ts': '' });
    const roots = () => {
      throw new Error('Method not found');
    };
    expect(await (await startServer(SAMPLE, [], { cwd: join(root, 'src'), roots })).text('root')).toBe(root);
  });

  test('is never the home folder, the top of the disk or wherever an unexpanded variable leaves it', async () => {
    const elsewhere = makeFolder();
    for (const [cwd, args] of [
      [homedir(), []],
      [parse(elsewhere).root, []],
      [elsewhere, ['--root', '${workspaceFolder}']],
    ]) {
      const server = await startServer(SAMPLE, args, { cwd });
      expect(await server.call('root')).toMatchObject({
        isError: true,
        text: expect.stringContaining('--root <folder>'),
      });
      expect(readdirSync(cwd)).not.toContain('.cograph');
    }
  });
});

test('a subscriber hears of writes, not of reads, until it unsubscribes', async () => {
  const server = await startServer(SAMPLE);
  const updates = [];
  server.client.setNotificationHandler(
    ResourceUpdatedNotificationSchema,
    ({ params }) => void updates.push(params.uri),
  );
  await server.client.subscribeResource({ uri: 'sample://one' });
  for (const name of ['write', 'current']) await server.text(name);
  await server.client.unsubscribeResource({ uri: 'sample://one' });
  await server.text('write');
  expect((await server.client.readResource({ uri: 'sample://one' })).contents[0].text).toBe('1');
  expect(updates).toEqual(['sample://one']);
});

test('stdout holds only JSON-RPC, whatever prints, and the end of stdin ends a server in mid-call', () => {
  const handshake = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '0' } };
  const input = [
    { id: 1, method: 'initialize', params: handshake },
    { id: 2, method: 'tools/call', params: { name: 'noisy' } },
    { id: 3, method: 'tools/call', params: { name: 'wait' } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\nnot JSON\n`);
  const { status, stdout, stderr } = spawnSync(process.execPath, [SAMPLE], { input: input.join(''), encoding: 'utf8' });
  expect(status).toBe(0);
  for (const line of stdout.trim().split('\n')) expect(JSON.parse(line).jsonrpc).toBe('2.0');
  expect(stderr).toMatch(/from the console\nfrom stdout/);
});

test("a worker's printing goes to stderr", async () => {
  const server = await startServer(SAMPLE);
  await server.text('noisy');
  await expect.poll(server.stderr, { timeout: 20_000 }).toContain('from a worker');
});

test('flags configure the server, and a wrong one is one line', async () => {
  const server = await startServer(SAMPLE, ['--name', 'other', '--read-only']);
  expect(server.client.getServerVersion()?.name).toBe('other');
  expect(server.tools.map(({ name }) => name)).not.toContain('write');
  for (const args of [
    ['--colour'],
    ['--toolsets', 'x'],
    ['--http', '--port', '99999'],
    ['--http', '--root', 'nowhere'],
  ]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [SAMPLE, ...args], { encoding: 'utf8' });
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(`^sample: .*${args.at(-1)}.*\n$`)]);
  }
});
