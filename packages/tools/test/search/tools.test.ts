import { join } from 'node:path';
import { DENSITIES, estimateTokens, tokensAllowed } from '@cograph/core/internal';
import { searchText, taskText } from '@cograph/tools/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { CONTEXT_SERVER, startServer } from '#test/mcp.js';
import { projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const RETRY = 'export function retryUpload() {\n  return backoff();\n}\n';
const MAIN = "import { retryUpload as go } from './retry';\ngo();\n";
const TWINS = { 'a/retry.ts': RETRY, 'a/main.ts': MAIN, 'b/retry.ts': RETRY, 'b/main.ts': MAIN };
const longFunction = (name, lines) =>
  `export function ${name}(queue) {\n${'  queue.push(nextPieceOfWork(backoff, 令牌));\n'.repeat(lines)}}\n`;
const MANY = Object.fromEntries(
  Array.from({ length: 30 }, (_, at) => [`jobs/job${at}.ts`, longFunction(`job${at}`, 40)]),
);

const idsIn = (text) => /^chunk_ids: (.*)$/m.exec(text)[1].split(', ');

async function serve(files) {
  const root = makeFolder(files);
  return { root, ...(await startServer(CONTEXT_SERVER, ['--root', root])) };
}

test('search_context gives numbered code, the memories on it and its ids', async () => {
  const { text, tools } = await serve({ 'retry.ts': RETRY });
  await text('save_learning', { content: 'Gave up too early once.', anchors: ['retry.ts#retryUpload'] });
  expect((await text('search_context', { query: 'backoff' })).replace(/id: \w{8}|~\d+/g, '_')).toBe(
    [
      '## Memories',
      '- learning: Gave up too early once. (at retry.ts#retryUpload; _)',
      '## High relevance',
      '### retry.ts:1-3 retryUpload',
      '```ts\n1\texport function retryUpload() {\n2\t  return backoff();\n3\t}\n```',
      '_ tokens; 1 of 1 matching chunks. expand_chunk reads one whole; exclude these for more.',
      'chunk_ids: retry.ts#retryUpload',
    ].join('\n'),
  );
  expect(await text('search_context', { query: 'zebra' })).toContain('No code matches');
  const ours = tools.filter(({ name }) =>
    /^(start_task|search_context|expand_chunk|set_context|index_project)$/.test(name),
  );
  expect(ours).toHaveLength(5);
  expect(JSON.stringify(ours).length).toBeLessThan(3500);
});

test('set_context reorders results until it is cleared or its file goes', async () => {
  const { root, text, call } = await serve(TWINS);
  const search = () => text('search_context', { query: 'backoff' });
  await text('set_context', { file: join(root, 'b', 'main.ts') });
  expect(idsIn(await search())[0]).toBe('b/retry.ts#retryUpload');
  await text('set_context', { file: '' });
  expect(idsIn(await search())[0]).toBe('a/retry.ts#retryUpload');
  await text('set_context', { file: 'b/main.ts' });
  writeFiles(root, { 'b/main.ts': null });
  expect(await search()).toContain('b/main.ts is gone');
  expect(await call('set_context', { file: 'a/retri.ts' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('a/retry.ts'),
  });
});

test('expand_chunk reorders results, pages a long symbol, and takes a stale id calmly', async () => {
  const { text } = await serve({ ...TWINS, 'long.ts': longFunction('long', 300).replaceAll('backoff', 'later') });
  const ids = idsIn(await text('search_context', { query: 'backoff' }));
  await text('expand_chunk', { chunk_id: ids[1] });
  expect(idsIn(await text('search_context', { query: 'backoff' }))).toEqual(ids.toReversed());
  const numbers = [];
  for (let from_line = 1; from_line; ) {
    const page = await text('expand_chunk', { chunk_id: 'long.ts#long', from_line });
    expect(estimateTokens(page)).toBeLessThanOrEqual(2000);
    numbers.push(...page.match(/^\d+(?=\t)/gm).map(Number));
    from_line = Number(/from_line (\d+)/.exec(page)?.[1]);
  }
  expect(numbers).toEqual(Array.from({ length: 302 }, (_, at) => at + 1));
  expect(await text('expand_chunk', { chunk_id: 'long.ts#gone' })).toContain('no chunk long.ts#gone');
});

test('start_task gives memories, open tasks and code, where weaker hits shrink', async () => {
  const { text } = await serve(MANY);
  await text('save_learning', { content: 'The queue must stay ordered.' });
  await text('save_checkpoint', { summary: 'Began the queue', open_tasks: ['Drain on exit'] });
  const answer = await text('start_task', { task: 'speed up the queue', token_budget: 1100 });
  expect(answer).toMatch(/must stay ordered[\s\S]*- Drain on exit[\s\S]*42\t}[\s\S]*\((signature|excerpt)\)/);
  expect(idsIn(answer)).toHaveLength(8);
});

test('index_project reports progress, and stays in its project', async () => {
  const { root, call } = await serve(MANY);
  const progress = [];
  const { text } = await call('index_project', { root }, { onprogress: (step) => progress.push(step) });
  expect(text).toMatch(/30 files.*30 chunks[\s\S]*nothing leaves this machine/);
  expect(progress.length).toBeGreaterThan(0);
  for (const outside of [makeFolder(TWINS), '..']) {
    expect(await call('index_project', { root: outside })).toMatchObject({
      isError: true,
      text: expect.stringContaining('outside'),
    });
  }
});

test('every answer fits its budget, and a larger density shows more', async () => {
  const project = await projectOf(MANY);
  for (let at = 0; at < 12; at++)
    await project.memory.add({ content: `Note ${at}: ${'long '.repeat(80)}`, anchors: ['jobs'] });
  await project.memory.checkpoints.save(
    'Summary '.repeat(100),
    Array.from({ length: 150 }, (_, at) => `Task ${at}`),
  );
  const brief = await project.startTask('queue backoff', { limit: 30 });
  const property = fc.property(fc.integer({ min: 150, max: 9000 }), (tokenBudget) => {
    for (const asText of [searchText, taskText])
      expect(estimateTokens(asText(brief, { tokenBudget }))).toBeLessThanOrEqual(tokenBudget);
  });
  fc.assert(property, { seed: seedOf(6), numRuns: 60 });
  const sizes = DENSITIES.map((density) => estimateTokens(taskText(brief, { density })));
  for (const [at, density] of DENSITIES.entries()) {
    expect(sizes[at]).toBeLessThanOrEqual(tokensAllowed({ density }));
    expect(sizes[at]).toBeGreaterThan(sizes[at - 1] ?? 0);
  }
  expect(taskText(brief)).toMatch(/- \d+ more: raise token_budget[\s\S]*- \d+ more: get_checkpoint/);
});

test('a file’s text cannot close the fence or reach the terminal', async () => {
  const project = await projectOf({ 'notes.txt': 'backoff\n```\n\u001b[2J\n' });
  expect(searchText(await project.search('backoff'))).toContain('```txt\n1\tbackoff\n2\t```\n3\t\ufffd[2J\n```');
});
