import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { git, makeFolder, writeFiles } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, connectHttp, startCommand } from '#test/mcp.js';
import { makeUser, readConfig } from './user.js';

const SETTINGS = '.claude/settings.local.json';
const keyOf = (folder: string) => folder.replaceAll('\\', '/');

/** Only the worktree has `src/refund.ts`, so an answer shows which checkout it is about. */
async function userWithWorktree() {
  const user = await makeUser();
  const worktree = join(makeFolder(), 'fix');
  git(user.root, 'worktree', 'add', '-q', worktree);
  writeFiles(worktree, {
    'src/refund.ts': "import { price } from './price';\nexport const refund = () => -price();\n",
  });
  /** Claude Code looks under the main checkout's top folder, wherever it is started. */
  const claudeServers = (folder = user.root) =>
    readConfig(user.home, '.claude.json').projects[keyOf(folder)].mcpServers;
  const start = ({ command, args }, options) => startCommand(command, args, { env: user.env, ...options });
  const findings = async (cwd: string) =>
    JSON.parse((await user.run(['doctor', '--json'], { cwd })).stdout).checks.filter(({ level }) => level !== 'ok');
  return { ...user, worktree, claudeServers, start, findings };
}

const seesWorktree = async (server, target = 'src/price.ts') =>
  (await server.text('impact', { target })).includes('refund.ts');

test('a server answers for the checkout that Claude Code is in, and follows it without being told', async () => {
  const user = await userWithWorktree();
  await user.json(['register']);
  const entry = user.claudeServers().blastradius;
  const withoutRoots = await user.start(entry, { cwd: join(user.worktree, 'src') });
  expect(await withoutRoots.text('diff')).toContain('src/refund.ts');

  let folder = user.root;
  const server = await user.start(entry, { cwd: user.root, roots: () => [folder] });
  expect(await seesWorktree(server)).toBe(false);
  folder = user.worktree;
  expect(await seesWorktree(server)).toBe(true);
  folder = user.root;
  expect(await seesWorktree(server)).toBe(false);
});

test('a subfolder registered in a worktree is served in every checkout, even once that worktree has gone', async () => {
  const user = await userWithWorktree();
  const project = join(user.worktree, 'src');
  await user.json(['register', '--hooks', '--root', project]);
  expect(existsSync(join(user.root, SETTINGS))).toBe(true);
  const entry = user.claudeServers().blastradius;
  expect(await seesWorktree(await user.start(entry, { cwd: user.worktree }), 'price.ts')).toBe(true);
  expect(await user.findings(project)).toEqual([]);

  writeFiles(user.worktree, { '.git': null });
  expect(await seesWorktree(await user.start(entry, { cwd: user.root }), 'price.ts')).toBe(false);
  expect((await user.run(['unregister', '--client', 'claude-code'])).stdout).toContain('and stay');
  await user.json(['unregister', '--root', join(user.root, 'src')]);
  expect(user.claudeServers()).toEqual({});
});

test("Codex's and Gemini's entries follow when their file is copied into a worktree; doctor names Cursor's", async () => {
  const user = await userWithWorktree();
  await user.json(['register', '--client', 'codex,gemini,cursor']);
  const entries = [
    readConfig(user.root, '.codex/config.toml').mcp_servers.blastradius,
    readConfig(user.root, '.gemini/settings.json').mcpServers.blastradius,
  ];
  for (const entry of entries) expect(await seesWorktree(await user.start(entry, { cwd: user.worktree }))).toBe(true);
  writeFiles(user.worktree, { '.cursor/mcp.json': JSON.stringify(readConfig(user.root, '.cursor/mcp.json')) });
  expect(await user.findings(user.worktree)).toMatchObject([
    { check: 'Cursor', detail: expect.stringContaining(`serves ${user.root}`) },
  ]);
});

test("one HTTP server answers for each client's own checkout", async () => {
  const user = await userWithWorktree();
  await user.json(['register', '--http', '--client', 'claude-code'], { cwd: user.worktree });
  await user.json(['start']);
  const { url } = user.claudeServers().blastradius;
  const clients = [{ roots: () => [user.worktree] }, { roots: () => [user.root] }, {}];
  const ask = async (options) => (await connectHttp(url, options)).text('analyze_impact', { file: 'src/price.ts' });
  const answers = await Promise.all(clients.map(ask));
  expect(answers.map((text) => text.includes('refund.ts'))).toEqual([true, false, false]);
  expect(await user.findings(user.worktree)).toEqual([]);
});

test("the hook tells of a worktree's file", async () => {
  const user = await userWithWorktree();
  await user.json(['register', '--hooks']);
  await user.json(['memory', 'add', 'Refunds are negative', '--anchor', 'src/refund.ts'], { cwd: user.worktree });
  const { command, args } = readConfig(user.root, SETTINGS).hooks.PostToolUse[0].hooks[0];
  const tool_input = { file_path: join(user.worktree, 'src/refund.ts') };
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', session_id: 'one', cwd: user.root, tool_input });
  const options = { input, cwd: user.root, env: { ...process.env, ...user.env }, encoding: 'utf8' } as const;
  expect(spawnSync(command, args, options).stdout).toMatch(/cograph on src\/refund\.ts.*Refunds are negative/);
});

/** What version 0.1.0 wrote for `register --hooks` in `root`, with a flag that the user added. */
function registerAsBefore(home: string, root: string) {
  const entry = (script: string) => ({
    type: 'stdio',
    command: process.execPath,
    args: [script, '--root', root, '--read-only'],
    env: { EMBEDDING_BACKEND: 'local' },
  });
  const mcpServers = { contextgraph: entry(CONTEXT_SERVER), blastradius: entry(BLAST_SERVER) };
  writeFiles(home, { '.claude.json': JSON.stringify({ projects: { [keyOf(root)]: { mcpServers } } }) });
  const hooks = [{ type: 'command', command: process.execPath, args: [CLI, 'hook', '--root', root], timeout: 10 }];
  const PostToolUse = [{ matcher: 'Read|Edit|MultiEdit|Write', hooks }];
  writeFiles(root, { [SETTINGS]: JSON.stringify({ hooks: { SessionStart: [{ hooks }], PostToolUse } }) });
}

test('an older entry of the main checkout is named by doctor and mended by register', async () => {
  const user = await userWithWorktree();
  registerAsBefore(user.home, user.root);
  const finding = { detail: expect.stringContaining('in every worktree'), fix: expect.stringContaining('register') };
  expect(await user.findings(user.root)).toMatchObject([{ level: 'warning', ...finding }]);
  expect(await user.findings(user.worktree)).toMatchObject([{ level: 'problem', ...finding }]);
  await user.json(['register']);
  expect(await user.findings(user.worktree)).toEqual([]);
});

test.each(['worktree', 'subfolder'])('older entries and hooks of a %s are named, then moved', async (kind) => {
  const user = await userWithWorktree();
  const root = kind === 'worktree' ? user.worktree : join(user.root, 'src');
  registerAsBefore(user.home, root);
  writeFiles(root, { '.cograph/.gitignore': '*' });
  expect(await user.findings(root)).toMatchObject([
    { check: 'Claude Code', level: 'problem', detail: expect.stringContaining('does not look') },
    { check: 'Hooks', level: 'warning' },
  ]);
  await user.json(['register'], { cwd: root });
  expect(await user.findings(root)).toEqual([]);
  expect([user.claudeServers(root), user.claudeServers().contextgraph.args.at(-1)]).toEqual([{}, '--read-only']);
  expect([root, user.root].map((folder) => existsSync(join(folder, SETTINGS)))).toEqual([false, true]);
});
