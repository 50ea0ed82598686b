import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { connectHttp, startCommand } from '#test/mcp.js';
import { makeUser, read, readConfig, SOURCE } from './user.js';

const DESKTOP = { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config';
const NAMES = ['blastradius', 'contextgraph'];
const isWindows = process.platform === 'win32';

/** Each editor's servers, read from where that editor reads them. */
const SERVERS_OF = {
  'claude-code': ({ home, root }) => readConfig(home, '.claude.json').projects[root.replaceAll('\\', '/')].mcpServers,
  'claude-desktop': ({ home }) => readConfig(home, DESKTOP, 'Claude/claude_desktop_config.json').mcpServers,
  cursor: ({ root }) => readConfig(root, '.cursor/mcp.json').mcpServers,
  vscode: ({ root }) => readConfig(root, '.vscode/mcp.json').servers,
  windsurf: ({ home }) => readConfig(home, '.codeium/windsurf/mcp_config.json').mcpServers,
  antigravity: ({ home }) => readConfig(home, '.gemini/config/mcp_config.json').mcpServers,
  codex: ({ root }) => readConfig(root, '.codex/config.toml').mcp_servers,
  gemini: ({ root }) => readConfig(root, '.gemini/settings.json').mcpServers,
};

describe('entries', () => {
  test.each(Object.keys(SERVERS_OF))("%s's start as written, from the home folder and with no PATH", async (client) => {
    const user = await makeUser();
    expect((await user.run(['register', '--client', client])).status).toBe(0);
    const entries = SERVERS_OF[client](user);
    expect(Object.keys(entries).sort()).toEqual(NAMES);
    expect(entries.contextgraph.env).toEqual({ EMBEDDING_BACKEND: 'local' });

    const [blast, context] = await Promise.all(
      NAMES.map((name) => entries[name]).map(({ command, args, env }) =>
        startCommand(command, args, { cwd: user.home, env: { ...user.env, PATH: '', ...env } }),
      ),
    );
    expect([blast, context].map(({ client }) => client.getServerVersion()?.name)).toEqual(NAMES);
    expect(await blast.text('impact', { target: 'src/price.ts' })).toContain('src/cart.ts');
  });

  test('that exist keep their tools, and the instructions name the tools that are served', async () => {
    const user = await makeUser();
    const write = async () => {
      await user.run(['register', '--client', 'cursor']);
      await user.run(['instructions', '--write', '--client', 'cursor']);
      return read(user.root, 'AGENTS.md');
    };
    expect(await write()).toContain('call callers');
    const config = readConfig(user.root, '.cursor/mcp.json');
    for (const entry of Object.values(config.mcpServers)) entry.args.splice(-2);
    writeFiles(user.root, { '.cursor/mcp.json': JSON.stringify(config) });
    expect(await write()).toContain('call find_callers');
    expect(readConfig(user.root, '.cursor/mcp.json')).toEqual(config);
  });

  test('HTTP entries reach the servers that start runs, with the token that they refer to', async () => {
    const user = await makeUser();
    const env = { COGRAPH_TOKEN: 'open-sesame' };
    const { changes } = await user.json(['register', '--http', '--client', 'all'], { env });
    await user.json(['start'], { env });
    const written = {
      'claude-code': SERVERS_OF['claude-code'](user).blastradius,
      cursor: readConfig(user.home, '.cursor/mcp.json').mcpServers.blastradius,
      ...Object.fromEntries(
        ['vscode', 'windsurf', 'antigravity', 'codex', 'gemini'].map((id) => [id, SERVERS_OF[id](user).blastradius]),
      ),
    };
    const url = `http://127.0.0.1:${user.env.PORT_BR}/mcp`;
    const shell = { Authorization: 'Bearer ${COGRAPH_TOKEN}' };
    const prefixed = { Authorization: 'Bearer ${env:COGRAPH_TOKEN}' };
    expect(written).toEqual({
      'claude-code': { type: 'http', url, headers: shell },
      cursor: { url, headers: prefixed },
      vscode: { type: 'http', url, headers: prefixed },
      windsurf: { serverUrl: url, headers: prefixed },
      antigravity: { serverUrl: url },
      codex: { url, bearer_token_env_var: 'COGRAPH_TOKEN' },
      gemini: { type: 'http', url, headers: shell },
    });
    for (const { path } of changes) expect(read(path)).not.toContain('open-sesame');
    const blast = await connectHttp(url, { headers: { Authorization: 'Bearer open-sesame' } });
    expect(await blast.text('analyze_impact', { file: 'src/price.ts' })).toContain('src/cart.ts');
  });

  test('name the backend, and refer to its key without holding it', async () => {
    const user = await makeUser();
    const env = { OPENAI_API_KEY: 'sk-not-a-key', OPENAI_BASE_URL: 'https://llm.example.invalid/v1' };
    const { stdout } = await user.run(['register', '--client', 'all'], { env });
    expect(SERVERS_OF.cursor(user).contextgraph.env).toMatchObject({
      EMBEDDING_BACKEND: 'openai',
      OPENAI_BASE_URL: env.OPENAI_BASE_URL,
      OPENAI_API_KEY: '${env:OPENAI_API_KEY}',
    });
    expect(SERVERS_OF.codex(user).contextgraph.env_vars).toEqual(['OPENAI_API_KEY']);
    expect(JSON.stringify(Object.values(SERVERS_OF).map((servers) => servers(user)))).not.toContain('sk-not-a-key');
    expect(stdout).toContain('OPENAI_API_KEY is not written');
  });

  test("keep the user's own additions when they are written again", async () => {
    const user = await makeUser();
    await user.run(['register', '--client', 'cursor']);
    const config = readConfig(user.root, '.cursor/mcp.json');
    Object.assign(config.mcpServers.contextgraph, { disabled: true, command: '/old/node' });
    config.mcpServers.contextgraph.args.splice(-2, 2, '--toolsets', 'all');
    config.mcpServers.contextgraph.env.MINE = '1';
    writeFiles(user.root, { '.cursor/mcp.json': JSON.stringify(config) });

    await user.run(['register', '--client', 'cursor'], { env: { EMBEDDING_BACKEND: 'ollama' } });
    const { args, ...entry } = SERVERS_OF.cursor(user).contextgraph;
    expect(args.slice(1)).toEqual(['--root', user.root, '--toolsets', 'all']);
    expect(entry).toMatchObject({ disabled: true, env: { MINE: '1', EMBEDDING_BACKEND: 'ollama' } });
    expect(existsSync(entry.command)).toBe(true);
  });
});

describe('the choice of editor', () => {
  const clientsOf = ({ changes }) => changes.map(({ client }) => client);

  test('is Claude Code, or over HTTP Cursor and an installed Windsurf', async () => {
    const user = await makeUser();
    expect(clientsOf(await user.json(['register']))).toEqual(['claude-code']);
    expect(clientsOf(await user.json(['register', '--http']))).toEqual(['cursor']);
    writeFiles(user.home, { '.codeium/windsurf/mcp_config.json': '' });
    expect(clientsOf(await user.json(['register', '--http']))).toEqual(['cursor', 'windsurf']);
  });

  test('refuses an unknown name, and HTTP for Claude Desktop', async () => {
    const user = await makeUser();
    expect(await user.run(['register', '--client', 'emacs'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cursor, vscode'),
    });
    const desktop = await user.run(['register', '--http', '--client', 'Claude Desktop']);
    expect([desktop.status, desktop.stderr]).toEqual([1, expect.stringContaining('without --http')]);
    expect(readdirSync(user.home)).toEqual([]);
  });

  test("follows CLAUDE_CONFIG_DIR and Antigravity's older file", async () => {
    const user = await makeUser({ '.gemini/antigravity/mcp_config.json': '' });
    await user.run(['register', '--client', 'claude,antigravity'], {
      env: { CLAUDE_CONFIG_DIR: join(user.home, 'c') },
    });
    expect(read(user.home, 'c/.claude.json')).toContain('blastradius');
    expect(read(user.home, '.gemini/antigravity/mcp_config.json')).toContain('blastradius');
  });

  test("a change to HTTP removes the project's entries that would hide it", async () => {
    const user = await makeUser();
    await user.run(['register', '--client', 'cursor']);
    await user.run(['register', '--http']);
    expect(existsSync(join(user.root, '.cursor/mcp.json'))).toBe(false);
  });
});

describe("other people's files", () => {
  const ORIGINALS = {
    '.vscode/mcp.json':
      '\uFEFF// mine\r\n{\r\n\t"inputs": [ ],\r\n\t"servers": { // é\r\n\t\t/* a */ "db": {"command":"db",   "args":[1.0]}, // b\r\n\t},\r\n}',
    '.gemini/settings.json': '{"theme":"x","mcpServers":{"db":{"command":"db"}}}',
    '.codex/config.toml':
      "# mine\r\nmodel = 'x'  # why\r\n\r\n[mcp_servers.db]\r\nargs = [\r\n  'a',\r\n]\r\n# end\r\n",
  };

  test('keep every byte through register and unregister, and a second run changes nothing', async () => {
    const user = await makeUser({}, ORIGINALS);
    const clients = ['--client', 'vscode,gemini,codex'];
    await user.json(['register', ...clients]);
    for (const id of ['vscode', 'gemini', 'codex']) {
      expect(Object.keys(SERVERS_OF[id](user)).sort()).toEqual([...NAMES, 'db']);
    }
    expect(read(user.root, '.vscode/mcp.json')).not.toMatch(/[^\r]\n/);
    const again = await user.json(['register', ...clients]);
    expect(again.changes.map(({ outcome }) => outcome)).toEqual(['unchanged', 'unchanged', 'unchanged']);

    await user.json(['unregister']);
    for (const [path, text] of Object.entries(ORIGINALS)) expect(read(user.root, path)).toBe(text);
  });

  test.each([
    ['cursor', '.cursor/mcp.json', '{\n"mcpServers": {\n', 'line 3'],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": []}', 'not an object'],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": {}, "mcpServers": {"a": {}}}', 'cannot be edited safely'],
    ['cursor', '.cursor/mcp.json', Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-8'],
    ['codex', '.codex/config.toml', 'a = 1\n[broken', 'line 2'],
    ['codex', '.codex/config.toml', 'mcp_servers = { db = { command = "db" } }\n', 'cannot be edited safely'],
  ])(
    'are left alone when they cannot be edited, and the rest go ahead: %s %#',
    async (client, path, content, cause) => {
      const user = await makeUser({}, { [path]: content });
      const { status, stderr } = await user.run(['register', '--client', client, '--client', 'vscode']);
      expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
      expect(readFileSync(join(user.root, path))).toEqual(Buffer.from(content));
      expect(Object.keys(SERVERS_OF.vscode(user))).toHaveLength(2);
    },
  );

  test.skipIf(isWindows)('keep their permissions and their links', async () => {
    const user = await makeUser({ 'dotfiles/claude.json': '{}' });
    chmodSync(join(user.home, 'dotfiles/claude.json'), 0o600);
    symlinkSync('dotfiles/claude.json', join(user.home, '.claude.json'));
    await user.json(['register']);
    expect(lstatSync(join(user.home, '.claude.json')).isSymbolicLink()).toBe(true);
    expect(statSync(join(user.home, '.claude.json')).mode & 0o777).toBe(0o600);
    expect(readdirSync(join(user.home, 'dotfiles'))).toEqual(['claude.json']);
    expect(read(user.home, 'dotfiles/claude.json')).toContain('contextgraph');
  });

  test('a dry run shows the entries and writes nothing', async () => {
    const user = await makeUser();
    const { stdout } = await user.run(['register', '--client', 'all', '--hooks', '--dry-run']);
    expect(stdout).toMatch(/would write .*mcp\.json[\s\S]*"EMBEDDING_BACKEND"/);
    expect([readdirSync(user.home), readdirSync(user.root).sort()]).toEqual([[], ['.git', 'src']]);
  });

  test("unregister spares another project's entries and another program's", async () => {
    const foreign = '{"mcpServers": {"contextgraph": {"command": "something-else"}}}';
    const user = await makeUser({}, { '.cursor/mcp.json': foreign });
    const other = makeRepo(SOURCE);
    await user.json(['register', '--client', 'claude-code,claude-desktop'], { cwd: other });
    await user.json(['register']);
    expect((await user.run(['unregister'])).stdout).toContain(`serve ${other}, and stay`);
    expect(SERVERS_OF['claude-code'](user)).toEqual({});
    expect(Object.keys(SERVERS_OF['claude-code']({ ...user, root: other }))).toHaveLength(2);
    expect(Object.keys(SERVERS_OF['claude-desktop'](user))).toHaveLength(2);
    expect(read(user.root, '.cursor/mcp.json')).toBe(foreign);
  });
});

describe('instructions', () => {
  test('are added once, between markers, to what each editor reads', async () => {
    const user = await makeUser({}, { 'AGENTS.md': '# Ours\r\n' });
    const snippet = (await user.run(['instructions'])).stdout.trim();
    for (const _ of [1, 2]) await user.json(['instructions', '--write', '--client', 'all']);
    const block = `<!-- cograph:start -->\n${snippet}\n<!-- cograph:end -->\n`;
    expect(read(user.root, 'AGENTS.md')).toBe(`# Ours\n\n${block}`.replaceAll('\n', '\r\n'));
    expect(read(user.root, 'CLAUDE.md')).toBe('@AGENTS.md\n');
    expect(read(user.root, 'GEMINI.md')).toBe(block);
    expect(read(user.root, '.agents/rules/cograph.md')).toBe(`---\ntrigger: always_on\n---\n\n${block}`);
  });

  test('replace an older snippet where it stands', async () => {
    const user = await makeUser({}, { 'CLAUDE.md': 'a\n<!-- cograph:start -->\nstale\n<!-- cograph:end -->\nb' });
    await user.json(['instructions', '--write', '--client', 'claude-code']);
    expect(read(user.root, 'CLAUDE.md')).toMatch(/^a\n<!-- cograph:start -->\n## cograph\n[\s\S]*end -->\nb$/);
  });
});
