import { expect, test } from 'vitest';
import { makeRepo } from '#test/folders.js';
import { BLAST_SERVER, startServer } from '#test/mcp.js';

test('table_usage and graph_get_side_effects answer within budget, and page to the end', {
  timeout: 60_000,
}, async () => {
  const readers = Array.from(
    { length: 600 },
    (_, n) => `export const reader${n} = () => db.query('SELECT * FROM users');`,
  );
  const root = makeRepo({
    'many.ts': readers.join('\n'),
    'save.ts': `export const save = () => knex('users').insert(process.env.ROW);`,
  });
  const server = await startServer(BLAST_SERVER, ['--root', root]);

  const first = await server.text('table_usage', { table: 'users' });
  expect(first.length).toBeLessThan(8000);
  expect(first).toContain('1 write, 600 reads');
  expect(first).toContain('save.ts:1  save');
  const seen: string[] = [];
  for (let text = first; ; ) {
    seen.push(...text.match(/reader\d+/g));
    const offset = /only="readers", offset=(\d+)/.exec(text)?.[1];
    if (!offset) break;
    text = await server.text('table_usage', { table: 'users', only: 'readers', offset: Number(offset) });
  }
  expect(seen).toEqual(readers.map((_, n) => `reader${n}`));

  expect(await server.text('table_usage', {})).toContain('users: 1 write');
  expect((await server.call('table_usage', { table: 'nothing' })).isError).toBe(true);
  expect((await server.call('table_usage', { offset: -1 })).isError).toBe(true);
  expect(await server.text('graph_get_side_effects', { path: 'save.ts' })).toMatch(/writes users[\s\S]*ROW/);
  const own = server.tools.filter(({ name }) => /^(table_usage|graph_get_side_effects)$/.test(name));
  expect(JSON.stringify(own).length).toBeLessThanOrEqual(1200);
});
