import { expect, test } from 'vitest';
import { type Files, makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { openDatabase } from '../../src/support/sqlite.js';

const many = (word: string): Files =>
  Object.fromEntries(
    Array.from({ length: 160 }, (_, at) => [
      `many/${at}.ts`,
      `/** Counts a ${word}. */\nexport class Shelf${at} {\n  get size() { return ${at}; }\n  set size(${word}) {}\n}`,
    ]),
  );
const FILES = {
  ...many('walrus'),
  'notes.md': '# Walrus\n\nIt swims.',
  'empty.txt': '',
  'gone.ts': 'const walrus = 1;',
};

async function found(project, query: string) {
  const { results, total } = await project.search(query, { limit: 30 });
  return { total, results: results.map(({ id, score, startLine, endLine }) => [id, score, startLine, endLine]) };
}

test('an impact answer leaves the chunks to the first search, which finds what a whole index does', async () => {
  const edits = { 'gone.ts': null, 'many/1.ts': 'export const walrus = 2;', 'many/2.ts': '\0\0\0\0' };
  const [lazy, whole] = [await openAt(makeFolder(FILES)), await openAt(makeFolder({ ...FILES, ...edits }))];
  await lazy.blast('many/0.ts');
  const { indexPath, chunks } = await whole.index();
  const db = openDatabase(indexPath.replace(whole.root, lazy.root));
  expect(db.sql('SELECT * FROM chunk_files').all()).toEqual([]);
  db.close();
  writeFiles(lazy.root, edits);
  expect(await found(lazy, 'walrus size')).toEqual(await found(whole, 'walrus size'));
  expect(await lazy.index()).toMatchObject({ chunks, changed: 0 });
});

test('a server that has searched sees the text of a large update that another made for the graph alone', async () => {
  const root = makeFolder(FILES);
  const [searching, other] = [await openAt(root, { watch: true }), await openAt(root)];
  expect((await found(searching, 'narwhal')).total).toBe(0);
  writeFiles(root, many('narwhal'));
  await other.blast('many/0.ts');
  const whole = await openAt(makeFolder({ ...FILES, ...many('narwhal') }));
  for (const query of ['narwhal', 'walrus']) expect(await found(searching, query)).toEqual(await found(whole, query));
});
