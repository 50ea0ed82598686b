import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const NAMES = ['total', 'subtotal', 'total_price', 'totalPrice', 'Total', 'totals', 'größe', 'the', 'x2', '_total'];

test('finds just the lines that a plain scan finds, after any edit', async () => {
  const root = makeRepo({ 'a.ts': '' });
  const project = await openAt(root);
  const lines = fc.array(fc.subarray(NAMES, { maxLength: 3 }), { maxLength: 6 });
  const paths = ['a.ts', 'b.py', 'c.html', 'd.md'];
  const property = fc.asyncProperty(fc.tuple(...paths.map(() => lines)), async (texts) => {
    const textOf = (rows, at) => rows.map((words) => words.join(' + ')).join(at % 2 ? '\r\n' : '\n');
    writeFiles(root, Object.fromEntries(paths.map((path, at) => [path, textOf(texts[at], at)])));
    for (const name of NAMES) {
      const expected = paths.flatMap((path, at) =>
        texts[at].flatMap((words, row) =>
          words.includes(name) ? { path, line: row + 1, source: words.join(' + ') } : [],
        ),
      );
      expect(await project.occurrences(name)).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: seedOf(1), numRuns: 12 });
});

test('takes a phrase, signs alone and a folder, cuts a long line around the text, and shows no secret', async () => {
  const project = await projectOf({
    'web/a.ts': `const key = ['ghp_${'a1B2c3D4e5F6'.repeat(3)}', 'Not found (a+b)'];`,
    'api/b.ts': `const text = '${'pad '.repeat(100)}Not found (a+b)';\nconst c = a ?? b;`,
  });
  const [long, secret] = await project.occurrences('Not found (a+b)');
  expect(long.source).toMatch(/^….{0,60}Not found/);
  expect(secret.source).toBe("const key = ['[secret]', 'Not found (a+b)'];");
  expect(await project.occurrences('Not found', { path: 'web' })).toMatchObject([{ path: 'web/a.ts' }]);
  expect(await project.occurrences('??')).toMatchObject([{ path: 'api/b.ts', line: 2 }]);
  await expect(project.occurrences(' ')).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});
