import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { BLAST_SERVER, startServer } from '#test/mcp.js';

const lines = (amount: number, line: (at: number) => string) =>
  Array.from({ length: amount }, (_, at) => line(at)).join('\n');

test('list_routes fits the budget, and pages to the last route and the last client', async () => {
  const root = makeFolder({
    'app.ts': `import express from 'express';\nconst app = express();\n${lines(400, (at) => `function show${at}() {}\napp.get('/things${at}/:id', show${at});`)}`,
    'client.ts': lines(400, (at) => `export const load${at} = () => fetch('/things0/${at}');`),
  });
  const server = await startServer(BLAST_SERVER, ['--root', root]);
  const countAll = async (first: object, pattern: RegExp) => {
    const seen = new Set<string>();
    for (let next: object | undefined = {}; next; ) {
      const text: string = await server.text('list_routes', { ...first, ...next });
      expect(text.length).toBeLessThan(8000);
      for (const [found] of text.matchAll(pattern)) seen.add(found);
      const [, only, offset] = /only="(\w+)", offset=(\d+)/.exec(text) ?? [];
      next = only ? { only, offset: Number(offset) } : undefined;
    }
    return seen.size;
  };
  expect(await countAll({}, /\/things\d+/g)).toBe(400);
  expect(await server.text('list_routes', { filter: '/things0/7' })).toContain('392 more: ask with only="clients"');
  expect(await countAll({ filter: '/things0/7', only: 'clients' }, /load\d+/g)).toBe(400);
});
