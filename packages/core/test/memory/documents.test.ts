import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { MemoryItem } from '@cograph/core';
import { expect, test } from 'vitest';
import { commitAll, type Files, makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { sharedText, TOTAL } from './team.js';

const CODE = {
  'src/cart.ts': `${TOTAL}\nexport function emptyCart() { return []; }`,
  'src/auth/token.ts': 'export function parseToken(text: string) { return text.trim(); }',
  'web/Page.tsx': 'export const Page = () => null;',
};
const sources = (memories: MemoryItem[]) => memories.map(({ source }) => source && `${source.path}:${source.line}`);

async function beside(files: Files, path: string) {
  const { memory } = await projectOf({ ...CODE, ...files });
  return memory.anchoredAt([{ path }]);
}

test('a statement turns up beside the code that it names, after notes, and follows the working tree', async () => {
  const root = makeRepo({
    ...CODE,
    'AGENTS.md': '# Rules\n\n- Be kind.\n- `cartTotal` is in cents,\n  never euros.\n',
  });
  const project = await openAt(root);
  const { memory } = project;
  expect((await project.blast('src/cart.ts')).memories).toMatchObject([
    { content: '`cartTotal` is in cents, never euros.', anchors: [{ path: 'src/cart.ts', symbol: 'cartTotal' }] },
  ]);
  expect((await project.blast('src/cart.ts#emptyCart')).memories).toEqual([]);
  expect(sources((await memory.recall('kind')).memories)).toEqual(['AGENTS.md:3']);
  expect(memory.exists()).toBe(false);

  await memory.add({ content: 'cartTotal is slow for many cents' });
  writeFiles(root, { 'src/cart.ts': CODE['src/cart.ts'].replace(', 0', ', 1') });
  for (const { memories } of [
    await project.blast('src/cart.ts'),
    await project.diff(),
    await project.search('cartTotal'),
    await project.startTask('cartTotal cents'),
    await memory.recall('cents'),
  ])
    expect(sources(memories)).toEqual([undefined, 'AGENTS.md:4']);
  await memory.sync();
  expect(sharedText({ root, memory }) + (await memory.export('json'))).not.toContain('euros');

  writeFiles(root, { 'AGENTS.md': '`parseToken` trims.' });
  expect(sources((await project.blast('src/cart.ts')).memories)).toEqual([undefined]);
  expect(sources(await memory.anchoredAt([{ path: 'src/auth' }]))).toEqual(['AGENTS.md:1']);
  rmSync(join(root, 'AGENTS.md'));
  expect(await memory.anchoredAt([{ path: 'src/auth' }])).toEqual([]);
});

test.each([
  ['web/CLAUDE.md', 'Use hooks.'],
  ['web/.cursorrules', 'Use hooks.'],
  ['GEMINI.md', 'Use hooks in `web/`.'],
  ['.clinerules/ui.md', '## web/Page.tsx\nUse hooks.'],
  ['.github/copilot-instructions.md', 'Use hooks in [the page](../web/Page.tsx).'],
  ['.cursor/rules/ui.mdc', '---\ndescription: UI\nglobs: *.{tsx,jsx}, lib/**\n---\nUse hooks.'],
  ['.windsurf/rules/ui.md', '---\ntrigger: glob\nglobs: ["web/**"]\n---\nUse hooks.'],
  ['.claude/rules/ui.md', '\ufeff---\r\npaths:\r\n  - "web/*.tsx"\r\n---\r\nUse hooks.\r\n'],
  ['.github/instructions/ui.instructions.md', '---\napplyTo: "**/*.tsx"\n---\nUse hooks.'],
  ['doc/decisions/0001-ui.rst', 'UI\n==\n\nUse hooks in ``Page``.\n\n.. code-block:: js\n\n   cartTotal()\n'],
  ['docs/adr/0001-ui.adoc', '= UI\n\n== Decision\n\nUse hooks in `Page`.\n\n----\ncartTotal()\n----\n'],
])('%s speaks of its own code and of no other', async (path, text) => {
  const { memory } = await projectOf({ ...CODE, [path]: text });
  expect(await memory.anchoredAt([{ path: 'web/Page.tsx' }])).toMatchObject([
    { content: expect.stringMatching(/^Use hooks/), source: { path } },
  ]);
  expect(await memory.anchoredAt([{ path: 'src/cart.ts' }])).toEqual([]);
});

test('tables and routes are anchors', async () => {
  const project = await projectOf({
    'schema.sql': 'CREATE TABLE orders (id int, total int);',
    'app.ts':
      "import express from 'express';\nconst app = express();\nfunction show() {}\napp.get('/orders/:id', show);",
    'AGENTS.md': '- Never delete from the `orders` table.\n- `GET /orders/{id}` is cached.',
  });
  expect(sources((await project.blast('table:orders')).memories)).toEqual(['AGENTS.md:1']);
  expect(sources((await project.blast('app.ts#show')).memories)).toEqual(['AGENTS.md:2']);
});

test("setup's block, comments, code and copies are no memories, and an item keeps the words that lead into it", async () => {
  const text = [
    '<!-- cograph:start -->\nAsk about `cartTotal`.\n<!-- cograph:end -->',
    '<!-- `cartTotal` -->\n```\ncartTotal()\n```',
    'Never:\n- round in `cartTotal`',
  ].join('\n');
  const root = makeRepo({ ...CODE, 'CLAUDE.md': text, '.windsurfrules': '@CLAUDE.md', 'GEMINI.md': text });
  symlinkSync('CLAUDE.md', join(root, 'AGENTS.md'));
  const { memories } = await (await openAt(root)).blast('src/cart.ts');
  expect(memories).toMatchObject([{ name: 'CLAUDE.md:9', content: 'Never: round in `cartTotal`' }]);
});

test.each([
  ['superseded', '# Money\n\n## Status\n\nAccepted\n\nSuperseded by [2](0002-b.md)\n'],
  ['superseded', '# Money\n\n- Status: superseded by ADR-2\n'],
  ['superseded', '# Money\n\n> This record is superseded by ADR-2.\n'],
  ['superseded', '# Money\n\n| Key | Value |\n|---|---|\n| Status | Superseded |\n'],
  ['rejected', '---\nstatus: "rejected"\n---\n# Money\n'],
  ['rejected', '# Money\n\nDate: 2020-01-01\n**Status:** Rejected\n'],
  ['deprecated', 'Money\n=====\n\nStatus\n------\n\n**Deprecated** 2021\n'],
])('a %s record is only recalled, and says so: %j', async (status, head) => {
  const { memory } = await projectOf({
    ...CODE,
    'docs/adr/0001-a.md': `${head}\n## Decision\n\n\`cartTotal\` uses floats.`,
  });
  expect(await memory.anchoredAt([{ path: 'src/cart.ts' }])).toEqual([]);
  expect((await memory.recall('floats')).memories).toMatchObject([
    { content: `[${status}] \`cartTotal\` uses floats.`, source: { status } },
  ]);
});

test('a record that a later one supersedes, and an option that was not chosen, do not turn up', async () => {
  const found = await beside(
    {
      'docs/adr/0001-a.md': '# A\n\nStatus: Accepted\n\n## Decision\n\n`cartTotal` uses floats.',
      'docs/adr/0002-b.md':
        '# B\n\n- Status: Accepted\n- Supersedes: ADR-0001\n- Superseded by: none\n\n## Considered options\n\n- Strings in `cartTotal`\n\n## Decision\n\n`cartTotal` uses cents.',
    },
    'src/cart.ts',
  );
  expect(found).toMatchObject([
    { kind: 'decision', content: '`cartTotal` uses cents.', source: { status: 'accepted' } },
  ]);
});

test('many statements do not flood an answer, and the closest come first', async () => {
  const rules = (about: string) => Array.from({ length: 30 }, (_, n) => `- Rule ${n} ${about}`).join('\n');
  expect(await beside({ 'src/AGENTS.md': rules('holds') }, 'src/cart.ts')).toHaveLength(3);
  const found = await beside(
    { 'AGENTS.md': rules('for `src/`'), 'CLAUDE.md': rules('for `cartTotal`') },
    'src/cart.ts',
  );
  expect(sources(found)).toEqual([1, 2, 3, 4, 5].map((line) => `CLAUDE.md:${line}`));
});

test('a statement cannot be changed, and the error names its file', async () => {
  const { memory } = await projectOf({ ...CODE, 'AGENTS.md': '\n`cartTotal` is in cents.' });
  const { id } = await memory.get('AGENTS.md:2');
  const refusal = /read from AGENTS.md:2.*Edit AGENTS.md/;
  await expect(memory.update(id, { content: 'x' })).rejects.toThrow(refusal);
  await expect(memory.forget(id.slice(0, 8))).rejects.toThrow(refusal);
  await expect(memory.add({ content: 'x', supersedes: id })).rejects.toThrow(refusal);
  expect(memory.exists()).toBe(false);
});

test('without documents, asking memory builds no index', async () => {
  const root = makeRepo(CODE);
  const { memory } = await openAt(root);
  await Promise.all([memory.recall('cents'), memory.anchoredAt([{ path: 'src/cart.ts' }]), memory.audit()]);
  expect(existsSync(join(root, '.cograph'))).toBe(false);
});

test('the audit names what is gone, and no example, command, ignored path or dependency', async () => {
  const gone = ['Tokens live in `src/auth/token.ts`.', 'Call `emptyCart()` first.', '`GET /refunds` is slow.'];
  const fine = [
    '`cartTotal` is in cents.',
    'Name a file after its subject, e.g. `src/invoice.ts`.',
    'Run `node src/seed.ts --all`.',
    'Settings are in `src/local.ts`, and bundles in `dist/main.js`.',
    'Cache with `useMemo` from `react/compat`, or `lodash/fp.js`.',
    '`src/old.ts` was removed.',
    'Create a page:\n  - Add it as `src/page.ts`.',
    'Each one is `src/<name>.ts`.',
  ];
  const app = "import express from 'express';\nconst app = express();\napp.get('/orders', () => 1);\n";
  const root = makeRepo({
    ...CODE,
    '.gitignore': 'local.ts',
    'app.ts': `${app}app.get('/refunds', () => 2);`,
    'AGENTS.md': [...gone, ...fine].map((line) => `- ${line}`).join('\n'),
    'docs/adr/0001-a.md': '# A\n\n## Context\n\n`emptyCart` is a burden.',
  });
  const project = await openAt(root);
  expect((await project.memory.audit()).memories).toEqual([]);
  rmSync(join(root, 'src/auth'), { recursive: true });
  writeFiles(root, { 'src/cart.ts': TOTAL, 'app.ts': app });
  const stale = (await project.diff()).memories.filter(({ status }) => status === 'missing');
  expect(sources(stale)).toEqual(expect.arrayContaining(['AGENTS.md:1', 'AGENTS.md:2']));
  for (const settle of [() => undefined, () => commitAll(root)]) {
    settle();
    const { memories } = await project.memory.audit();
    expect(memories.map(({ content, status }) => [content, status])).toEqual(gone.map((text) => [text, 'missing']));
  }
});

test('without git, the audit names only what a statement places exactly', async () => {
  const { memory } = await projectOf({
    ...CODE,
    'AGENTS.md':
      '- See `src/prices.ts`.\n- `sumCart` in `src/cart.ts` adds.\n- Use `useMemo` in components.\n- `src/cart.ts#addTax` rounds.',
  });
  expect(sources((await memory.audit()).memories)).toEqual(['AGENTS.md:1', 'AGENTS.md:2', 'AGENTS.md:4']);
});
