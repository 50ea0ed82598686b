import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { makeUser, read, readConfig, SOURCE } from './user.js';

const SETTINGS = '.claude/settings.local.json';
const SILENCE = { status: 0, context: undefined, stderr: '' };

async function userWithHooks(files = {}) {
  const user = await makeUser({}, files);
  await user.json(['register', '--hooks']);

  /** Runs the hook exactly as the settings have it. */
  function fire(
    event: string,
    fields = {},
    input = JSON.stringify({ hook_event_name: event, session_id: 'one', ...fields }),
  ) {
    const { command, args } = readConfig(user.root, SETTINGS).hooks[event][0].hooks[0];
    const options = { input, cwd: user.home, env: { ...process.env, ...user.env }, encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(command, args, options);
    const output = stdout ? JSON.parse(stdout) : undefined;
    if (output)
      expect(output).toEqual({ hookSpecificOutput: { hookEventName: event, additionalContext: expect.any(String) } });
    return { status, context: output?.hookSpecificOutput.additionalContext, stderr };
  }

  const touch = (path: string, session_id = 'one') =>
    fire('PostToolUse', { session_id, tool_name: 'Read', tool_input: { file_path: join(user.root, path) } });
  return { ...user, fire, touch };
}

test('a conversation starts with the last checkpoint, or in silence', async () => {
  const user = await userWithHooks();
  expect(user.fire('SessionStart')).toEqual(SILENCE);
  expect(existsSync(join(user.root, '.git/cograph/memory.sqlite'))).toBe(false);
  await user.json(['checkpoint', 'save', 'Halfway through refunds']);
  expect(user.fire('SessionStart').context).toContain('Halfway through refunds');
});

test("a file's memories are told once in a conversation, and again after a compaction", async () => {
  const user = await userWithHooks();
  await user.json(['memory', 'add', 'Prices are\nin cents', '--anchor', 'src/price.ts']);
  expect(user.touch('src/price.ts').context).toMatch(
    /^cograph on src\/price\.ts:\n- learning: Prices are \| in cents .*$/,
  );
  expect(user.touch('src/price.ts')).toEqual(SILENCE);
  expect(user.touch('src/price.ts', 'two').context).toContain('in cents');
  user.fire('SessionStart', { source: 'compact' });
  expect(user.touch('src/price.ts').context).toContain('in cents');
});

test("a subagent's read leaves the notice due for the main agent and for other subagents", async () => {
  const user = await userWithHooks();
  await user.json(['memory', 'add', 'Prices are in cents', '--anchor', 'src/price.ts']);
  const readBy = (agent_id?: string) =>
    user.fire('PostToolUse', { agent_id, tool_input: { file_path: join(user.root, 'src/price.ts') } }).context;
  const told = expect.stringContaining('in cents');
  expect(['a', 'a', undefined, 'b', undefined].map(readBy)).toEqual([told, undefined, told, told, undefined]);
});

test('a high risk is told, and a low one is not', async () => {
  const users = Array.from({ length: 60 }, (_, at) => [
    `src/u${at}.ts`,
    "import { price } from './price';\nexport const u = () => price();",
  ]);
  const user = await userWithHooks({ ...Object.fromEntries(users), 'notes.md': '# Notes' });
  expect(user.touch('src/price.ts').context).toMatch(
    /^cograph on src\/price\.ts:\n- (high|critical) risk \(\d+\/100\): \S/,
  );
  for (const path of ['src/u1.ts', 'notes.md', 'missing.ts', '..']) expect(user.touch(path)).toEqual(SILENCE);
});

test('a hook exits 0 and adds nothing, whatever goes wrong', async () => {
  const user = await userWithHooks();
  for (const input of ['', 'not JSON', 'null', '{"tool_input": {"file_path": 7}}']) {
    expect(user.fire('PostToolUse', {}, input)).toMatchObject({ status: 0, context: undefined });
  }
  writeFiles(user.root, { 'cograph.json': '{' });
  expect(user.touch('src/price.ts')).toMatchObject({ status: 0, context: undefined });
});

test("the user's own hooks stay, byte for byte", async () => {
  const original =
    '{"permissions":{}, "hooks": {"PostToolUse": [ {"matcher":"Write","hooks":[{"type":"command","command":"fmt"}]} ]}}';
  const user = await userWithHooks({ [SETTINGS]: original });
  await user.json(['register', '--hooks']);
  expect(readConfig(user.root, SETTINGS).hooks.PostToolUse).toHaveLength(2);
  await user.json(['unregister', '--hooks']);
  expect(read(user.root, SETTINGS)).toBe(original);
  expect(read(user.home, '.claude.json')).toContain('blastradius');
});

test('breakage is told straight after the edit, once, and again if it comes back', async () => {
  const user = await userWithHooks();
  const edit = (path: string, text: string) => {
    writeFiles(user.root, { [path]: text });
    return user.fire('PostToolUse', { tool_name: 'Edit', tool_input: { file_path: join(user.root, path) } });
  };
  const news =
    'cograph: after this edit, 1 place is newly broken:\n- src/cart.ts:2 in total: `price` needs 1 more argument: `a`';
  const wider = 'export const price = (a: number) => a;';
  expect(edit('src/price.ts', 'export const price = () => 2;')).toEqual(SILENCE);
  expect(edit('src/price.ts', wider).context).toBe(news);
  expect(edit('src/cart.ts', `// A line above\n${SOURCE['src/cart.ts']}`)).toEqual(SILENCE);
  expect(edit('src/cart.ts', SOURCE['src/cart.ts'].replace('price()', 'price(1)'))).toEqual(SILENCE);
  expect(edit('src/cart.ts', SOURCE['src/cart.ts']).context).toBe(news);
});

test('what was broken before the conversation began is no news', async () => {
  const user = await userWithHooks();
  writeFiles(user.root, { 'src/price.ts': 'export const cost = () => 1;' });
  expect(user.fire('SessionStart', { source: 'startup' })).toEqual(SILENCE);
  const edited = { tool_name: 'Write', tool_input: { file_path: join(user.root, 'src/price.ts') } };
  expect(user.fire('PostToolUse', edited)).toEqual(SILENCE);
  expect(user.fire('PostToolUse', { ...edited, session_id: 'two' }).context).toContain('src/cart.ts:2');
});
