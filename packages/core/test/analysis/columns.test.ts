// Columns, relations and cascades, tried with an ORM that exists only here.
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';
import { openProject } from '../../src/index.js';

vi.mock('../../src/frameworks/list.js', async (original) => {
  const readModel = (file, decorator) => {
    const own = file.decorators.filter(({ from }) => from.startsWith(`${decorator.from}.`));
    const nameOf = ({ from }) => from.split('.')[1];
    const fields = own
      .filter(({ name }) => name === 'Column')
      .map((one) => ({ name: nameOf(one), column: file.text(one.args[0]), symbol: one.from, line: one.line }));
    const relations = own
      .filter(({ name }) => name === 'Parent')
      .map((one) => ({
        name: nameOf(one),
        to: file.text(one.args[0]),
        column: `${nameOf(one)}_id`,
        onDelete: 'delete',
      }));
    file.model(decorator, { table: file.text(decorator.args[0]), fields, relations });
  };
  const orm = {
    name: 'Tiny ORM',
    languages: ['TypeScript'],
    imports: /^tiny-orm$/,
    read(file) {
      for (const decorator of file.decorators) {
        file.explain(decorator);
        if (decorator.name === 'Table') readModel(file, decorator);
      }
      for (const call of file.calls) {
        const access = { find: 'read', pick: 'read', set: 'write', remove: 'delete', insert: 'write' }[call.name];
        if (!access) continue;
        const [subject, names] = call.args;
        const on =
          call.name === 'insert'
            ? { table: subject }
            : subject.kind === 'symbol'
              ? { model: subject }
              : { guess: subject.name };
        file.query(call, {
          on,
          access,
          [access === 'write' ? 'writes' : 'reads']: file.texts(names),
          isNarrow: call.name !== 'find',
        });
      }
    },
  };
  return { FRAMEWORKS: [...(await original()).FRAMEWORKS, orm] };
});

const using = (code: string) =>
  `import { find, insert, pick, remove, set } from 'tiny-orm';\nimport { Post, User } from './models';\n${code}`;

const FILES = {
  'package.json': '{ "main": "main.ts", "dependencies": { "tiny-orm": "1" } }',
  'models.ts': `import { Column, Parent, Table } from 'tiny-orm';
@Table('users') export class User {
  @Column() id: number;
  @Column('nick_name') nickName: string;
  @Column() age: number;
}
@Table('posts') export class Post {
  @Column() id: number;
  @Parent('User') author: User;
}`,
  'filters.ts': using("export const byNick = () => find(User, ['nickName', 'noSuchField']);"),
  'joins.ts': using("export const byAuthor = () => pick(Post, ['author.nickName']);"),
  'renames.ts': using("export const rename = (user) => set(user, ['nickName']);"),
  'ages.ts': using("export const older = () => set(User, ['age']);"),
  'whole.ts': using('export const everyone = () => find(User);'),
  'purge.ts': using('export const purge = () => remove(User);'),
  'typed.ts': "import type { User } from './models';\nexport const greet = (user: User) => user.nickName;",
  'form.ts': "export const form = { nick_name: '' };",
  'page.ts': "import { byNick } from './filters';\nexport const page = () => byNick();",
  'report.ts': "import { everyone } from './whole';\nexport const report = () => everyone();",
  'report.test.ts': "import { report } from './report';\ntest('a', () => report());",
};

async function open(files = FILES) {
  const root = makeRepo(files);
  const project = await openProject({ root });
  onTestFinished(() => project.close());
  return { root, project };
}

const listed = ({ dependents }) =>
  dependents.map(({ path, confidence }) => `${path}${confidence === 'possible' ? '?' : ''}`).sort();

const USERS_OF_NICK = ['filters.ts', 'form.ts?', 'joins.ts', 'page.ts', 'renames.ts?', 'typed.ts', 'whole.ts?'];

test.each(['column:users.nick_name', 'column:User.nickName', 'users.NICK_NAME'])(
  '%s reaches the code that names it',
  async (target) => {
    const { project } = await open();
    const blast = await project.blast(target);
    expect(listed(blast)).toEqual([...USERS_OF_NICK, 'models.ts'].sort());
    expect(blast.target).toBe('column:users.nick_name');
    expect(blast.tests).toEqual(['report.test.ts']);
    expect(blast.tables).toMatchObject([{ name: 'users', relation: 'is', columns: [{ name: 'nick_name' }] }]);
  },
);

test('so does its field', async () => {
  const { project } = await open();
  expect(listed(await project.blast('User.nickName'))).toEqual(USERS_OF_NICK);
});

test.each([
  ['another type', 'nickName: string', 'nickName: number'],
  ['another column', "'nick_name'", "'alias'"],
  ['another field', 'nickName: string', 'alias: string'],
  ['nothing', "  @Column('nick_name') nickName: string;\n", ''],
])('a diff that makes a column into %s reaches its users and not the table’s', async (_, before, after) => {
  const { root, project } = await open();
  writeFiles(root, { 'models.ts': FILES['models.ts'].replace(before, after) });
  const paths = (await project.diff()).dependents.map(({ path }) => path);
  expect(paths.sort()).toEqual(USERS_OF_NICK.map((path) => path.replace('?', '')));
});

test('a table lists its columns, and a delete writes what hangs on the row', async () => {
  const { project } = await open();
  const { tables } = await project.tables();
  const [posts, users] = ['posts', 'users'].map((wanted) => tables.find(({ name }) => name === wanted));
  const symbols = (sites) => sites.map(({ symbol }) => symbol);
  expect(users.columns.map(({ name, readers, writers }) => [name, symbols(readers), symbols(writers)])).toEqual([
    ['age', [], ['older']],
    ['id', [], []],
    ['nick_name', ['byNick', 'byAuthor'], ['rename']],
  ]);
  expect(posts.writers).toMatchObject([{ symbol: 'purge', cascade: true }]);
});

test("a table's name is followed through the project's own wrapper", async () => {
  const { project } = await open({
    ...FILES,
    'store.ts': using('export const put = (table) => insert(table, []);'),
    'track.ts': "import { put } from './store';\nexport const track = () => put('events');",
  });
  expect(await project.tables('events')).toMatchObject({
    complete: true,
    tables: [{ writers: [{ symbol: 'track' }] }],
  });
});

test.each([
  ['column:users.nick', 'nick_name'],
  ['column:user.age', 'users'],
  ['column:users', 'column:users.email'],
])('%s is refused with a hint', async (target, hint) => {
  const { project } = await open();
  await expect(project.blast(target)).rejects.toThrow(hint);
});

test('after any edits the tables and their columns equal a fresh build', async () => {
  const edits = [
    ['models.ts', "'users'", "'people'"],
    ['models.ts', "'nick_name'", "'alias'"],
    ['models.ts', 'age: number', 'years: number'],
    ['models.ts', "@Parent('User')", "@Parent('Post')"],
    ['models.ts', '@Table', '\n\n@Table'],
    ['models.ts', FILES['models.ts'], ''],
    ['ages.ts', "'age'", "'id'"],
    ['purge.ts', 'remove(User)', 'remove(Post)'],
  ];
  const { root, project } = await open();
  await fc.assert(
    fc.asyncProperty(fc.subarray(edits, { maxLength: 4 }), async (some) => {
      const edited = { ...FILES };
      for (const [path, before, after] of some) edited[path] = edited[path].replace(before, after);
      writeFiles(root, edited);
      expect(await project.tables()).toEqual(await (await open(edited)).project.tables());
    }),
    { seed: seedOf(17), numRuns: 15 },
  );
});

test("a column that its model's constructor names does not reach all the model's users", async () => {
  const models = FILES['models.ts'].replace('age: number;', "age: number;\n  constructor() { this.nickName = ''; }");
  const { project } = await open({ ...FILES, 'models.ts': models });
  expect(listed(await project.blast('User.nickName'))).toEqual(USERS_OF_NICK);
});

test('an edit to the whole model takes none of a column’s users away', async () => {
  const { root, project } = await open();
  const models = FILES['models.ts']
    .replace('nickName: string', 'nickName: number')
    .replace('class User', 'class User extends Object');
  writeFiles(root, { 'models.ts': models });
  const paths = (await project.diff()).dependents.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining([...USERS_OF_NICK.map((path) => path.replace('?', '')), 'ages.ts']));
});
