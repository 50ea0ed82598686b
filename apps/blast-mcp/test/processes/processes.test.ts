import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';

const USERS = 900;
const BASE = { file: 'src/base.ts' };
const PAIR = {
  'src/base.ts': 'export const base = 1;',
  'src/a.ts': "import { base } from './base';\nexport const a = base;",
};

/** Large enough for worker threads, and for something to happen in mid-index. */
function largeProject() {
  const body = Array.from({ length: 25 }, (_, at) => `export const f${at} = (n: number) => n * base + ${at};`).join(
    '\n',
  );
  const users = Array.from({ length: USERS }, (_, at) => [
    `src/p${at % 30}/u${at}.ts`,
    `import { base } from '../base';\n${body}`,
  ]);
  return makeFolder({ 'src/base.ts': 'export const base = 1;', ...Object.fromEntries(users) });
}

test('four servers start together, the one that indexes is killed, and another takes over', async () => {
  const root = largeProject();
  const servers = await Promise.all([1, 2, 3, 4].map(() => startServer(BLAST_SERVER, ['--root', root])));
  let killed: unknown;
  const outcomes = await Promise.allSettled(
    servers.map((server) => {
      const onprogress = ({ message }) => {
        if (killed || !message.startsWith('parsing')) return;
        killed = server;
        process.kill(server.pid, 'SIGKILL');
      };
      return server.call('safe_to_change', BASE, { onprogress, timeout: 110_000 });
    }),
  );
  const answers = outcomes.flatMap((outcome) =>
    outcome.status === 'fulfilled' ? [JSON.parse(outcome.value.text).direct] : [],
  );
  expect(answers).toEqual([USERS, USERS, USERS]);
  for (const server of servers) expect(server.stderr()).toBe('');

  const survivor = servers.find((server) => server !== killed);
  writeFiles(root, { 'src/p0/u0.ts': '' });
  expect((await survivor.json('safe_to_change', BASE)).direct).toBe(USERS - 1);
  const log = readdirSync(join(root, '.cograph')).find((name) => name.endsWith('.sqlite-wal'));
  expect(statSync(join(root, '.cograph', log)).size).toBeLessThanOrEqual(4 * 1024 * 1024);
});

test('the handshake needs no index, an early query waits with progress, and a cancelled one spoils nothing', async () => {
  const root = largeProject();
  const [server] = await Promise.all(
    [BLAST_SERVER, CONTEXT_SERVER].map((script) => startServer(script, ['--root', root])),
  );
  expect(existsSync(join(root, '.cograph'))).toBe(false);

  const cancel = new AbortController();
  await expect(
    server.call('safe_to_change', BASE, { signal: cancel.signal, onprogress: () => cancel.abort() }),
  ).rejects.toThrow();

  const progress: number[] = [];
  const answer = await server.call('safe_to_change', BASE, {
    onprogress: (notice) => progress.push(notice.progress),
    timeout: 110_000,
  });
  expect(JSON.parse(answer.text).direct).toBe(USERS);
  expect(progress.length).toBeGreaterThan(0);
  expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
});

test('the end of stdin in mid-index ends the server, whose stdout was all JSON-RPC', async () => {
  const child = spawn(process.execPath, [BLAST_SERVER, '--root', largeProject()], {
    env: { ...process.env, COGRAPH_DEBUG: '1' },
  });
  onTestFinished(() => void child.kill());
  const exited = once(child, 'exit');
  const handshake = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
  for (const message of [
    { id: 1, method: 'initialize', params: handshake },
    { id: 2, method: 'tools/call', params: { name: 'safe_to_change', arguments: BASE, _meta: { progressToken: 1 } } },
  ]) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
  for await (const line of createInterface({ input: child.stdout })) {
    const { jsonrpc, method } = JSON.parse(line);
    expect(jsonrpc).toBe('2.0');
    if (method === 'notifications/progress') child.stdin.end();
  }
  expect(await exited).toEqual([0, null]);
});

test('a large answer comes whole through a pipe, and a pipe closed early is a quiet exit', async () => {
  const args = [CLI, 'graph', '--json', '--root', largeProject()];
  const whole = spawn(process.execPath, args);
  await once(whole.stdout, 'readable');
  const answer = await text(whole.stdout);
  expect(answer.length).toBeGreaterThan(65_536);
  expect(JSON.parse(answer).imports).toHaveLength(USERS);

  const cut = spawn(process.execPath, args);
  cut.stdout.destroy();
  expect(await Promise.all([text(cut.stderr), once(cut, 'exit')])).toEqual(['', [0, null]]);
});

test('started in the home folder, neither a server nor the CLI crawls it', async () => {
  writeFiles(homedir(), PAIR);
  const server = await startServer(BLAST_SERVER, ['--root', '${workspaceFolder}'], { cwd: homedir() });
  expect(await server.call('graph_stats')).toMatchObject({ isError: true, text: expect.stringContaining('--root') });
  const cli = spawnSync(process.execPath, [CLI, 'index'], { cwd: homedir(), encoding: 'utf8' });
  expect([cli.status, cli.stderr]).toEqual([1, expect.stringContaining('--root')]);
  expect(existsSync(join(homedir(), '.cograph'))).toBe(false);
});

test('a root with spaces, accents and Chinese gives each file one identity', async () => {
  const root = join(makeFolder(), "my 项目 café $(x) '");
  writeFiles(root, {
    '源 码/é.ts': 'export const e = 1;',
    'a.ts': "import { e } from './源 码/é';\nexport const a = e;",
  });
  git(root, 'init', '-q');
  const server = await startServer(BLAST_SERVER, [], { roots: () => [root] });
  for (const file of ['源 码/é.ts', '源 码\\é.ts', './源 码/../源 码/é.ts', join(root, '源 码', 'é.ts')]) {
    expect(await server.json('safe_to_change', { file })).toMatchObject({ file: '源 码/é.ts', direct: 1 });
  }
});

test.each(['EMFILE', 'ENOSPC'])(
  'when watching fails with %s there is one warning, and scanning takes over',
  async (code) => {
    const preload = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    fs.watch = () => { throw Object.assign(new Error('${code}: no more watches'), { code: '${code}' }); };
    syncBuiltinESMExports();`;
    const NODE_OPTIONS = `--import=${pathToFileURL(join(makeFolder({ 'fail.mjs': preload }), 'fail.mjs'))}`;
    const root = makeRepo(PAIR);
    const server = await startServer(BLAST_SERVER, ['--root', root], { env: { NODE_OPTIONS } });
    await server.text('graph_stats');
    await expect.poll(server.stderr, { timeout: 30_000 }).toContain(code);
    for (const direct of [2, 3]) {
      writeFiles(root, { [`src/more${direct}.ts`]: PAIR['src/a.ts'] });
      expect((await server.json('safe_to_change', BASE)).direct).toBe(direct);
    }
    expect(server.stderr().trim().split('\n')).toEqual([expect.stringContaining('queries scan it instead')]);
  },
);
