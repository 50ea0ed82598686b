import { expect, test } from 'vitest';
import { commitAll, git, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

/** A repository with one commit for each set of files that `edit` gives. */
function withHistory(commits, edit) {
  const root = makeRepo({ 'README.md': 'shop' });
  for (let n = 0; n < commits; n++) {
    writeFiles(root, edit(n));
    commitAll(root);
  }
  return root;
}

const model = (n) => ({ 'src/model.ts': `export const fields = ${n};` });
const withClient = (n) => ({ ...model(n), 'client/api.json': `{"n": ${n}}` });
const EDIT = model(100);

test('names a file that always changes with one in the diff, until it is in the diff too', async () => {
  const root = withHistory(9, withClient);
  const project = await openAt(root);
  writeFiles(root, EDIT);
  expect((await project.diff()).companions).toEqual([
    { path: 'client/api.json', with: 'src/model.ts', together: 9, of: 9 },
  ]);
  writeFiles(root, withClient(100));
  expect((await project.diff()).companions).toEqual([]);
  git(root, 'add', 'src');
  expect((await project.diff({ staged: true })).companions).toHaveLength(1);
});

test.each([
  ['db/migrations/', (n) => `db/migrations/${n}-change.sql`],
  ['prisma/migrations/', (n) => `prisma/migrations/${n}_change/migration.sql`],
])('names the folder %s, which gets a new file each time', async (folder, migration) => {
  const root = withHistory(8, (n) => ({ ...model(n), [migration(n)]: `select ${n};` }));
  const project = await openAt(root);
  writeFiles(root, EDIT);
  expect((await project.diff()).companions.map(({ path }) => path)).toEqual([folder]);
  writeFiles(root, { [migration(100)]: 'select 100;' });
  expect((await project.diff()).companions).toEqual([]);
});

test('a file with no edge to the changed one comes ahead of one that imports it', async () => {
  const user = (n) => ({ 'a/user.ts': `import { fields } from '../src/model'; export const more = fields + ${n};` });
  const root = withHistory(8, (n) => ({ ...withClient(n), ...user(n) }));
  writeFiles(root, EDIT);
  const { companions } = await (await openAt(root)).diff();
  expect(companions.map(({ path }) => path)).toEqual(['client/api.json', 'a/user.ts']);
});

test.each([
  ['too few commits', 7, withClient, EDIT],
  ['a habit that is often broken', 14, (n) => (n % 3 ? withClient(n) : model(n)), EDIT],
  ['a companion that is gone', 11, (n) => ({ ...withClient(n), ...(n === 10 && { client: null }) }), EDIT],
  ['an edit to a comment', 8, withClient, { 'src/model.ts': '// counted\nexport const fields = 7;' }],
  ['a test alone', 8, (n) => ({ ...model(n), 'a.test.ts': `check(${n});` }), { 'a.test.ts': 'check(100);' }],
])('names nothing for %s', async (_, commits, edit, change) => {
  const root = withHistory(commits, edit);
  writeFiles(root, change);
  expect((await (await openAt(root)).diff()).companions).toEqual([]);
});

test('a branch is judged by the history before it, and a project below the top has its own paths', async () => {
  const inApp = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text]));
  const root = withHistory(8, (n) => inApp(withClient(n)));
  git(root, 'switch', '-qc', 'work');
  writeFiles(root, inApp(EDIT));
  commitAll(root);
  expect((await (await openAt(`${root}/app`)).diff({ base: 'main' })).companions).toEqual([
    { path: 'client/api.json', with: 'src/model.ts', together: 8, of: 8 },
  ]);
});
