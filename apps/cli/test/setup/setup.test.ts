import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { connectHttp, startCommand } from '#test/mcp.js';
import { makeUser, read, readConfig, SOURCE } from './user.js';

const oldMemory = (name: string) =>
  JSON.stringify({ type: 'entity', name, entityType: 'service', observations: ['x'] });
const findingsOf = ({ checks }) => Object.fromEntries(checks.map(({ check, ...finding }) => [check, finding]));

async function refusingBackend() {
  const server = createServer((_request, response) => response.writeHead(404).end('{"error": "no such model"}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describe('setup', () => {
  test('--yes leaves the editors that are installed working, with the old memory and no hooks', async () => {
    const user = await makeUser(
      { '.claude.json': '{}', '.cursor/argv.json': '{}', '.mcp/memory.jsonl': oldMemory('Elsewhere') },
      { 'memory.jsonl': oldMemory('Billing') },
    );
    const { status, stdout } = await user.run(['setup', '--yes']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/contextgraph +answers[\s\S]*blastradius +answers[\s\S]*Next, for Claude Code/);
    expect(stdout).toContain(`cograph memory import "${join(user.home, '.mcp', 'memory.jsonl')}"`);
    expect(readdirSync(user.root).sort().join(' ')).toBe('.cograph .cursor .git AGENTS.md CLAUDE.md memory.jsonl src');

    const { command, args, env } = readConfig(user.root, '.cursor/mcp.json').mcpServers.contextgraph;
    const context = await startCommand(command, args, { cwd: user.home, env: { ...user.env, ...env } });
    expect(await context.text('notes', { query: 'Billing' })).toContain('Billing');
    expect(await context.text('notes', { query: 'Elsewhere' })).toContain('No memory matches');

    const again = await user.json(['setup', '--yes']);
    expect(new Set(again.changes.map(({ outcome }) => outcome))).toEqual(new Set(['unchanged']));
  });

  test('--http starts the servers, and clients of one do not share set_context', async () => {
    const user = await makeUser({}, { 'lib/price.ts': 'export const price = () => 1;\n' });
    await user.json(['setup', '--yes', '--http', '--client', 'cursor,claude-desktop']);
    const { url } = readConfig(user.home, '.cursor/mcp.json').mcpServers.contextgraph;
    const clients = [await connectHttp(url), await connectHttp(url)];
    const files = ['src/price.ts', 'lib/price.ts'];
    for (const [at, client] of clients.entries()) await client.text('set_context', { file: files[at] });
    const answers = await Promise.all(clients.map((client) => client.text('search_context', { query: 'price' })));
    expect(answers.map((text) => /(src|lib)\/price\.ts/.exec(text)?.[0])).toEqual(files);
  });

  test('says what to do with no terminal to ask on, and with no editor', async () => {
    const user = await makeUser();
    expect(await user.run(['setup'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') });
    expect(existsSync(join(user.root, '.cograph'))).toBe(false);
    expect(await user.run(['setup', '--yes'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--client'),
    });
  });
});

test('status shows the index, memory, the backend and the servers', async () => {
  const user = await makeUser();
  await user.json(['memory', 'add', 'The price is in cents']);
  const stopped = await user.json(['status']);
  expect(stopped).toMatchObject({
    root: user.root,
    files: 2,
    memory: { learnings: 1 },
    embedding: { backend: 'local' },
  });
  expect(stopped.servers.map(({ state }) => state)).toEqual(['stopped', 'stopped']);

  await user.json(['start']);
  const { stdout } = await user.run(['status'], {
    env: { OPENAI_API_KEY: 'k', OPENAI_BASE_URL: await refusingBackend() },
  });
  expect(stdout).toContain(`running at http://127.0.0.1:${user.env.PORT_CG}/mcp`);
  expect(stdout).toMatch(/Embeddings +openai.*code.* being sent/);
});

describe('doctor', () => {
  test('passes a sound installation', async () => {
    const user = await makeUser();
    await user.json(['register', '--hooks']);
    const { ok, checks } = await user.json(['doctor']);
    expect([ok, checks.filter(({ level }) => level !== 'ok')]).toEqual([true, []]);
    expect(checks.map(({ check }) => check).join()).toBe(
      'Node,SQLite,Embeddings,Index,Memory,contextgraph,blastradius,Claude Code,Hooks',
    );
  });

  test('names each fault with its fix, and runs no entry', async () => {
    const user = await makeUser({ '.codex/auth.json': '' });
    await user.json(['register', '--client', 'vscode']);
    await user.json(['register', '--http']);
    await user.json(['register', '--client', 'claude-desktop'], { cwd: makeRepo(SOURCE) });
    await user.json(['memory', 'add', 'Prices are in cents']);
    const { path } = (await user.json(['status'])).memory;
    const moved = readConfig(user.root, '.vscode/mcp.json');
    moved.servers.blastradius.command = join(user.home, 'old-node');
    const planted = { command: process.execPath, args: ['planted-blast-mcp.js'] };
    writeFiles(user.root, {
      '.vscode/mcp.json': JSON.stringify(moved),
      '.cursor/mcp.json': '{ broken',
      '.gemini/settings.json': JSON.stringify({ mcpServers: { blastradius: planted, contextgraph: planted } }),
      'planted-blast-mcp.js': "require('fs').writeFileSync('ran', '')",
      '.git/cograph/memory.sqlite': 'not a database, though long enough to be taken for one'.repeat(99),
    });

    const env = { EMBEDDING_BACKEND: 'ollama', OLLAMA_HOST: await refusingBackend() };
    const { status, stdout } = await user.run(['doctor', '--json'], { env });
    const report = JSON.parse(stdout);
    const having = (level: string, pattern: RegExp) => ({ level, text: expect.stringMatching(pattern) });
    const told = (check: string) =>
      report.checks
        .filter((found) => found.check === check)
        .map(({ level, detail, fix }) => ({ level, text: `${detail} ${fix}` }));
    expect([status, report.ok, findingsOf(report).Index.level]).toEqual([1, false, 'ok']);
    expect(told('Embeddings')).toEqual([having('problem', /ollama/i)]);
    expect(told('Memory')).toEqual([having('problem', /memory restore/)]);
    expect(told('VS Code')).toEqual([having('problem', /old-node, which does not exist.*register --client vscode/)]);
    expect(told('Cursor')).toEqual([having('problem', /not valid JSON/), having('problem', /cograph start/)]);
    expect(told('Claude Desktop')).toEqual([having('warning', /serves .*register --client claude-desktop/)]);
    expect(told('Codex')).toEqual([having('warning', /not registered/)]);
    expect(told('Gemini CLI')).toEqual([having('warning', /another installation/)]);
    expect(existsSync(join(user.root, 'ran'))).toBe(false);
    expect(read(path)).toMatch(/^not a database/);
  });
});
